// Waiting for an answer from within a view.

import { useEffect, useRef, useState } from "./html.js";
import { stopped } from "./problem.js";

const MOST_REMEMBERED = 12;
const answers = new Map();

export function remember(key, value) {
  answers.set(JSON.stringify(key), value);
  if (answers.size > MOST_REMEMBERED) answers.delete(answers.keys().next().value);
}

export const forgetAnswers = () => answers.clear();

/**
 * The answer that `load(signal)` gives. `key` is plain data that tells one question from another, or null for none.
 * It returns { value, problem, busy, stop, retry }. While it is busy, `value` is still the answer to the question before.
 */
export function useAnswer(key, load) {
  const id = key ? JSON.stringify(key) : null;
  const [settled, settle] = useState({});
  const [tries, setTries] = useState(0);
  const before = useRef();
  const underWay = useRef();

  useEffect(() => {
    if (!id) return;
    if (answers.has(id)) return settle({ id, tries, value: answers.get(id) });
    const asking = new AbortController();
    underWay.current = asking;
    load(asking.signal).then(
      (value) => {
        if (asking.signal.aborted) return;
        remember(key, value);
        settle({ id, tries, value });
      },
      (problem) => asking.signal.aborted || settle({ id, tries, problem }),
    );
    return () => {
      asking.abort();
      settle({});
    };
  }, [id, tries]);

  function stop() {
    underWay.current?.abort();
    settle({ id, tries, problem: stopped() });
  }

  const isSettled = settled.id === id && settled.tries === tries;
  const { value, problem } = isSettled ? settled : { value: answers.get(id) };
  const busy = Boolean(id) && !value && !problem;
  if (!busy) before.current = value;
  return { value: before.current, problem, busy, stop, retry: () => setTries(tries + 1) };
}

/** For what a button sets off. It returns { run, problem, busy, stop, retry }. `run` takes `async (signal) => …`. */
export function useTask() {
  const [state, setState] = useState({});
  async function run(task) {
    const asking = new AbortController();
    setState({ busy: true, stop: () => asking.abort() });
    try {
      await task(asking.signal);
      setState({});
    } catch (problem) {
      setState({ problem, retry: () => run(task) });
    }
  }
  return { ...state, run };
}
