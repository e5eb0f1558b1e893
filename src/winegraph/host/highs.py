"""The default solver of integer linear programs: HiGHS, through its own Python package."""

import highspy
import numpy as np

from winegraph.host import Program, Solution


def solve(program: Program) -> Solution:
    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(program.costs), len(program.lows)
    model.col_cost_, model.col_lower_, model.col_upper_ = program.costs, np.zeros_like(program.most), program.most
    model.row_lower_, model.row_upper_ = program.lows, program.highs
    model.integrality_ = [highspy.HighsVarType(int(is_whole)) for is_whole in program.whole]
    matrix = model.a_matrix_
    matrix.start_, matrix.index_, matrix.value_ = program.starts, program.rows, program.coefficients

    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("mip_rel_gap", 0.0)
    highs.setOptionValue("time_limit", float(program.seconds))
    highs.passModel(model)
    highs.run()

    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return Solution("infeasible", None)
    is_found = highs.getInfo().primal_solution_status == highspy.kSolutionStatusFeasible
    values = np.array(highs.getSolution().col_value) if is_found else None
    return Solution("optimal" if status == highspy.HighsModelStatus.kOptimal else "stopped", values)
