// Writing in a list's journal. The engine turns an entry, such as "drink this", into events, and the page keeps them.
//
// An entry is stored as `waiting` before the engine is asked, so a tab that is closed leaves it for the next. Its
// events then take its place in one transaction, and only if no other tab has changed the journal in the meantime.

import { post } from "./api.js";
import { newId, takeIn } from "./files.js";
import { counted } from "./html.js";
import { keep, keepForSure, kept, recall } from "./kept.js";
import { addList, chosenList, emptyCellar, journalOf, keyOf, lettersOf, listWith, stockOf, withEvents } from "./lists.js";
import { Problem } from "./problem.js";
import { changed } from "./state.js";

const JOURNAL_ENDING = /\.journal( ?\(\d+\))?\.csv$/i;

/**
 * How this tab's last entry stands: null, { entry, busy }, { entry, message, event } once it is recorded, or
 * { entry, problem, retry }. If the problem is a passing one, the entry still waits. Other news of a journal is a `message`.
 */
export let receipt = null;

export function setReceipt(next) {
  receipt = next;
  changed();
}

export const isUnsettled = () => Boolean(receipt?.busy || receipt?.problem?.passing);
export const stemOf = ({ name }) => name.replace(/\.[a-z\d]+( \(\d+\))?$/i, "");
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** Records all of the steps or none, and tells which. Each is { route, fields }, as the API takes them. */
export function enter(listId, ...steps) {
  const entry = { id: newId(), listId, steps };
  function addEntry({ lists, waiting }) {
    const isOnlyInThisTab = kept.failed && !listOf(entry, { lists });
    return { waiting: [...waiting, entry], ...(isOnlyInThisTab && { lists: [listOf(entry, kept), ...lists], chosen: kept.chosen }) };
  }
  let isStored = false;
  return settle(entry, async () => {
    if (!isStored) await keepForSure(addEntry);
    isStored = true;
    return record(entry);
  });
}

/** The step that takes an event back. */
export const undoing = ({ id }) => ({ route: "undo", fields: { id } });

/** Records what a closed tab or a failure left waiting. It stops at a problem, so that the person sees it. */
export async function recordWaiting() {
  for (const entry of kept.waiting) if (!(await settle(entry, record))) return;
}

export const listOf = ({ listId }, { lists }) => lists.find(({ id }) => id === listId);
const isWaiting = ({ id }, { waiting }) => waiting.some((each) => each.id === id);
const without = ({ id }, waiting) => waiting.filter((each) => each.id !== id);
export const discard = (entry) => keep(({ waiting }) => ({ waiting: without(entry, waiting) }));

async function settle(entry, act) {
  setReceipt({ entry, busy: true });
  try {
    setReceipt({ entry, ...(await act(entry)) });
    return true;
  } catch (problem) {
    if (!problem.passing && isWaiting(entry, kept)) await discard(entry);
    setReceipt({ entry, problem, retry: () => settle(entry, act) });
    return false;
  }
}

async function record(entry) {
  for (;;) {
    await recall();
    if (!isWaiting(entry, kept)) return { message: "Another tab has dealt with it. See the history, under Cellar." };
    const list = listOf(entry, kept);
    if (!list) throw new Problem("Its cellar has been removed.");
    const stock = await stockOf(list);
    const events = [];
    let answer, isRecorded;
    for (const { route, fields } of entry.steps) {
      answer = await post(route, { ...stock, journal: [...journalOf(list), ...events], ...fields });
      events.push(answer.event);
    }
    await keepForSure((now) => {
      const current = listOf(entry, now);
      isRecorded = isWaiting(entry, now) && JSON.stringify(keyOf(current)) === JSON.stringify(keyOf(list));
      if (isRecorded) return { lists: listWith(now.lists, withEvents(current, events)), waiting: without(entry, now.waiting) };
    });
    if (isRecorded) return answer;
  }
}

/** Takes in a list, or the journal that the command line keeps beside one, or both. */
export async function addListOrJournal(files) {
  const journals = files.filter(({ name }) => JOURNAL_ENDING.test(name));
  const others = files.filter((file) => !journals.includes(file));
  if (others.length && !(await addList(others))) return;
  for (const file of journals) {
    const name = lettersOf(file.name.replace(JOURNAL_ENDING, ""));
    const namesake = [chosenList(), ...kept.lists].find((list) => list && lettersOf(stemOf(list)) === name);
    await addJournal(file, others.length ? chosenList() : namesake);
  }
}

/** Adds the events of a journal's file that the list lacks. With no list, the journal is a cellar by itself. */
export function addJournal(file, list) {
  return takeIn("list", [file], async ({ files: [upload] }, signal) => {
    const { journal } = await post("history", { ...(await stockOf(list, signal)), journal: upload }, signal);
    let message;
    await keepForSure(({ lists }) => {
      const before = lists.find(({ id }) => id === list?.id) ?? emptyCellar(file.name.replace(JOURNAL_ENDING, ""), lists);
      const after = withEvents(before, journal);
      const count = journalOf(after).length - journalOf(before).length;
      message = `${before.name} has ${count ? counted(count, "new entry", "new entries") : "every entry"} from ${file.name}.`;
      return { lists: listWith(lists, after), chosen: after.id };
    });
    setReceipt({ message });
  });
}
