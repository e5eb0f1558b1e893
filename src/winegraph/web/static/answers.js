// Waiting for an answer from within a view.

import { useEffect, useLayoutEffect, useRef, useState } from "./html.js";
import { stopped } from "./problem.js";

const MOST_REMEMBERED = 12;
const answers = new Map();
const retries = new Set();

export function remember(key, value) {
  answers.set(JSON.stringify(key), value);
  if (answers.size > MOST_REMEMBERED) answers.delete(answers.keys().next().value);
}

export const forgetAnswers = () => answers.clear();

/** Tries again all that the page shows to have failed, and `more`. What the person stopped stays stopped. */
export const retryAll = (...more) => new Set([...more, ...retries]).forEach((retry) => retry());

export function useRetry(problem, retry) {
  useLayoutEffect(() => {
    if (!problem?.passing || problem.wasStopped) return;
    retries.add(retry);
    return () => retries.delete(retry);
  }, [problem, retry]);
}

/**
 * The answer that `load(signal)` gives. `key` is plain data that tells one question from another, or null for none.
 * It returns { value, problem, busy, stop, retry }. While it is busy, `value` is still the answer to the question before.
 * `length` is how much of the answer is wanted. If asking for more fails, `value` stays as it was.
 */
export function useAnswer(key, load, length) {
  const wanted = length ? [key, length] : key;
  const id = key ? JSON.stringify(wanted) : null;
  const [settled, settle] = useState({});
  const [tries, setTries] = useState(0);
  const before = useRef({});
  const underWay = useRef();

  useEffect(() => {
    if (!id) return;
    if (answers.has(id)) return settle({ id, tries, value: answers.get(id) });
    const asking = new AbortController();
    underWay.current = asking;
    load(asking.signal).then(
      (value) => {
        if (asking.signal.aborted) return;
        remember(wanted, value);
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
  const question = JSON.stringify(key);
  const lacksOnlyMore = problem && before.current.question === question;
  if (!busy && !lacksOnlyMore) before.current = { question, value };
  const retry = () => setTries(tries + 1);
  useRetry(problem, retry);
  return { value: before.current.value, problem, busy, stop, retry };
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
