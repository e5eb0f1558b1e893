// All that the browser keeps between visits. Every tab sees a change at once. backup.js must know each part of it.

import { forgetAnswers } from "./answers.js";
import { askForPersistence } from "./persistence.js";
import { Problem } from "./problem.js";
import { changed, forgetTyping } from "./state.js";

const NOTHING = {
  lists: [], // Each cellar or wine list: { id, name, files, stamp, headings, roles, corrections, reading }.
  // A list may also have a `journal`, and `held`, `counted` and `byTheGlass` as the engine last read it.
  chosen: "", // The id of the list that wines are chosen from.
  tonight: "", // The id of the last that was chosen under Tonight, and so is the person's own.
  menu: null, // { name, files, stamp, reading }
  market: undefined, // The code of the country where they buy, once they have chosen one.
  waiting: [], // Entries that journal.js has yet to record. No backup has them, as they would then be recorded twice.
};
const UNKEPT = "This browser could not store that. Its storage may be full, or switched off.";
const tabs = new BroadcastChannel("winegraph");

export const kept = { ...NOTHING, failed: false };
export const isEmpty = ({ lists, menu }) => !lists.length && !menu;

/** `change` gets what is stored at this moment, so that no tab can bring back what another has removed. */
export async function keepForSure(change) {
  const wasEmpty = isEmpty(kept);
  const after = await transact(change).catch(() => Promise.reject(new Problem(UNKEPT, { passing: true })));
  Object.assign(kept, after, { failed: false });
  tabs.postMessage("changed");
  if (wasEmpty && !isEmpty(kept)) askForPersistence();
  changed();
}

/** The same, but a change that cannot be stored still lasts until a reload. */
export async function keep(change) {
  await keepForSure(change).catch(() => {
    Object.assign(kept, change(kept), { failed: true });
    changed();
  });
}

export async function recall() {
  Object.assign(kept, await transact().catch(() => ({})));
  changed();
}

export function forgetTypingEverywhere() {
  tabs.postMessage("forget typing");
  forgetTyping();
  forgetAnswers();
}

export async function forgetEverything() {
  await keep(() => NOTHING);
  forgetTypingEverywhere();
}

tabs.onmessage = ({ data }) => {
  forgetAnswers();
  if (data === "forget typing") forgetTyping();
  else recall();
};

async function transact(change) {
  const opening = indexedDB.open("winegraph");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  await finished(opening, "success");
  const mode = change ? "readwrite" : "readonly";
  const store = opening.result.transaction("files", mode, { durability: "strict" }).objectStore("files");
  opening.result.close();
  const requests = ["kept", "cellar", "menu"].map((key) => store.get(key));
  await finished(requests.at(-1), "success");
  const [stored, cellar, menu] = requests.map((request) => request.result);
  const before = withOwnCorrections({ ...NOTHING, ...(stored ?? migrated(cellar, menu)) });
  if (!change) return before;
  const after = { ...before, ...change(before) };
  store.put(after, "kept");
  store.delete("cellar");
  store.delete("menu");
  await finished(store.transaction, "complete");
  return after;
}

/** The first release kept one cellar and one menu, each as { name, data, columns } under a key of its own. */
function migrated(cellar, menu) {
  const record = ({ name, data }) => ({ name, files: [{ name, data }], stamp: name });
  const all = { ...NOTHING, menu: menu ? record(menu) : null };
  if (!cellar) return all;
  const roles = Object.fromEntries(Object.entries(cellar.columns ?? {}).map(([role, heading]) => [heading, role]));
  return { ...all, lists: [{ ...record(cellar), id: "cellar", headings: [], roles }], chosen: "cellar" };
}

/**
 * The second release kept one table of `corrections` for all lists, with a wine for each label. Each goes to every list
 * that may have its label. Where only a reading can tell, lists.js settles it at the next one.
 */
export function withOwnCorrections({ corrections: shared = {}, ...parts }) {
  const all = Object.entries(shared).map(([of, wine]) => (wine ? { of, wine } : { of, leave_out: true }));
  function own({ reading }) {
    if (!reading) return all;
    const labels = [...reading.answer.bottles, ...reading.answer.skipped].map((row) => row.label ?? row.text);
    return all.filter(({ of }) => labels.includes(of));
  }
  return { ...parts, lists: parts.lists.map((list) => ({ ...list, corrections: list.corrections ?? own(list) })) };
}

function finished(task, success) {
  return new Promise((resolve, reject) => {
    task.addEventListener(success, resolve);
    task.onerror = task.onabort = reject;
  });
}
