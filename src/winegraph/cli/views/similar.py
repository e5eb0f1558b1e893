"""A node and its neighbours, in a terminal."""

from winegraph.answers.similar import NodeAnswer
from winegraph.cli.terminal import indented, joined, line
from winegraph.cli.views import View
from winegraph.graph import spoken


def node_view(node: NodeAnswer) -> View:
    yield joined(line(spoken(node.name), "bold"), line(f" ({node.kind})", "dim"))
    yield from (line(note, "dim") for note in node.notes)
    sections = {f"Nearest {kind}s": [each.name for each in found] for kind, found in node.nearest.items()}
    sections["Goes with" if node.kind != "compound" else "Found in"] = node.goes_with
    if node.other:
        sections[f"Compounds shared with {spoken(node.other)}"] = node.shared_compounds or ["none known"]
    for heading, names in sections.items():
        if names:
            yield ""
            yield line(f"{heading}", "bold")
            yield from indented(*(line(spoken(name)) for name in names))
