// Undoing the removal of anything that is kept. What was removed waits in this tab's memory, and nowhere else.

import { recordWaiting } from "./journal.js";
import { keep, kept, recall } from "./kept.js";
import { journalOf, withEvents } from "./lists.js";
import { changed, typingRestorer } from "./state.js";

/** Each is { what, undo }, with the latest last. */
export const removals = [];

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const withId = (lists, { id }) => lists.find((list) => list.id === id);

/** Calls `act`, which removes something, and offers to bring that back. `what` names it for the person. */
export async function remove(what, act) {
  if (!kept.failed) await recall();
  const [before, restoreTyping] = [{ ...kept }, typingRestorer()];
  await act();
  const after = { ...kept };
  async function undo() {
    removals.pop();
    await keep((now) => restored(now, before, after));
    restoreTyping();
    recordWaiting();
  }
  removals.push({ what, undo });
  changed();
}

export function dismissRemovals() {
  removals.length = 0;
  changed();
}

/** What is kept now, with all that went between `before` and `after`. Whatever has been set since then stays. */
function restored(now, { lists, failed, ...before }, after) {
  const untouched = Object.entries(before).filter(([name]) => isSame(now[name], after[name]));
  const all = [...now.lists];
  for (const [at, list] of lists.entries()) {
    const [left, current] = [withId(after.lists, list), withId(all, list)];
    if (!left && !current) all.splice(at, 0, list);
    if (!left || !current) continue;
    const wasReplaced = left.stamp !== list.stamp; // By a newer export.
    all[all.indexOf(current)] = wasReplaced ? withEvents(list, journalOf(current)) : withSettings(current, list, left);
  }
  return { ...Object.fromEntries(untouched), lists: all };
}

/** The list, with the corrections and the roles of columns that went between `before` and `after`. */
function withSettings(list, before, after) {
  const has = ({ corrections }, { of }) => corrections.some((each) => isSame(each.of, of));
  const corrections = before.corrections.filter((each) => !has(after, each) && !has(list, each));
  const roles = Object.entries(before.roles).filter(([heading]) => !Object.hasOwn(after.roles, heading));
  return { ...list, corrections: [...list.corrections, ...corrections], roles: { ...Object.fromEntries(roles), ...list.roles } };
}
