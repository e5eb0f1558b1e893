// A file with all that kept.js keeps, and its restore. docs/page.md describes the format.

import { Problem } from "./api.js";
import { unused } from "./files.js";
import { counted } from "./html.js";
import { keepForSure, kept, recall, withOwnCorrections } from "./kept.js";
import { journalOf, labelOf, withEvents } from "./lists.js";

const FORMAT = "winegraph-backup";
const VERSION = 2;
const SIGN_WITHIN = 100; // A file that is cut short is still known by the format's name, this near to its start.

// A shape is a function that says whether a value has it.
const text = (value) => typeof value === "string";
const object = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const base64 = (value) => text(value) && value.length % 4 === 0 && !/[^A-Za-z0-9+/=]/.test(value);
const optional = (shape) => (value) => value === undefined || value === null || shape(value);
const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
const tableOf = (shape) => (value) => object(value) && Object.values(value).every(shape);
const having = (shapes) => (value) => object(value) && Object.keys(shapes).every((name) => shapes[name](value[name]));

const files = listOf(having({ name: text, data: base64 }));
const journal = optional(listOf(having({ id: text, action: text })));
const wine = having({ name: text, guesses: listOf(text), corrections: tableOf(text) });
const listAnswer = having({
  summary: text,
  bottles: listOf(having({ label: text, wine })),
  skipped: listOf(having({ text })),
  columns: listOf(object),
  roles: listOf(text),
  notes: listOf(text),
});
const listReading = optional(having({ key: text, answer: listAnswer }));
const menuReading = optional(listOf(having({ section: text, dish: text, description: text })));
const record = { name: text, stamp: text, files };
const list = { ...record, id: text, headings: listOf(text), roles: tableOf(text), reading: listReading, journal };
const correction = having({ of: (value) => text(value) || having({ label: text })(value) });
const PARTS = {
  lists: listOf(having({ ...list, corrections: listOf(correction) })),
  chosen: text,
  menu: optional(having({ ...record, files: (value) => files(value) && value.length > 0, reading: menuReading })),
  market: optional(text),
};
const PARTS_BY_VERSION = { 1: { ...PARTS, lists: listOf(having(list)), corrections: tableOf(text) }, 2: PARTS };

export async function backupFile() {
  if (!kept.failed) await recall();
  const parts = Object.fromEntries(Object.keys(PARTS).map((name) => [name, kept[name]]));
  parts.lists = parts.lists.map(({ held, counted, byTheGlass, ...list }) => list); // The engine that restores it will tell.
  const name = `${FORMAT}-${new Date().toISOString().slice(0, 10)}.json`;
  return new File([JSON.stringify({ format: FORMAT, version: VERSION, ...parts })], name, { type: "application/json" });
}

/** Adds a backup to what is kept, and gives some sentences on what that did. Where the two differ, nothing kept goes. */
export async function restore(file) {
  const backup = checked(await file.text(), file.name);
  let report;
  await keepForSure((before) => {
    const after = merged(before, backup);
    report = reportOn(before, after, backup);
    return after;
  });
  return report;
}

function checked(contents, name) {
  const refuse = (cause) => new Problem(`${name} ${cause} Nothing was changed.`);
  const foreign = refuse("is not a WineGraph backup.");
  let backup;
  try {
    backup = JSON.parse(contents);
  } catch {
    throw contents.slice(0, SIGN_WITHIN).includes(FORMAT) ? refuse("is damaged: it may have been cut short.") : foreign;
  }
  if (backup?.format !== FORMAT) throw foreign;
  if (!Number.isInteger(backup.version) || backup.version < 1) throw refuse("is damaged: it has no version.");
  if (backup.version > VERSION) throw refuse("is from a newer WineGraph. Update this one first.");
  const parts = PARTS_BY_VERSION[backup.version];
  const damaged = Object.keys(parts).find((part) => !parts[part](backup[part]));
  if (damaged) throw refuse(`is damaged: its “${damaged}” cannot be read.`);
  return backup.version === 1 ? withOwnCorrections(backup) : backup;
}

function merged(before, backup) {
  const lists = [...before.lists];
  let chosen = before.chosen;
  for (const list of backup.lists) {
    const at = lists.findIndex((each) => haveSameFiles(each, list));
    if (at >= 0) lists[at] = joined(lists[at], list);
    else lists.push(toldApart(list, lists));
    // Two exports of one cellar share all that has happened to it.
    const twin = before.lists.findIndex(({ id, name }) => id === list.id && name === list.name);
    if (twin >= 0) lists[twin] = withEvents(lists[twin], journalOf(list));
    if (twin >= 0 && at < 0) lists.push(withEvents(lists.pop(), journalOf(lists[twin])));
    if (!before.lists.length && list.id === backup.chosen) chosen = lists.at(at).id;
  }
  const market = before.market ?? backup.market;
  return { lists, chosen, menu: before.menu ?? backup.menu ?? null, ...(market && { market }) };
}

function joined(ours, theirs) {
  const further = theirs.corrections.filter((each) => !rivalOf(each, ours));
  const roles = { ...theirs.roles, ...ours.roles };
  return withEvents({ ...ours, roles, corrections: [...ours.corrections, ...further] }, journalOf(theirs));
}

/** The correction that a list has of the same row. One that has only a label is of every row with that label. */
function rivalOf(correction, { corrections }) {
  const isSameLot = ({ of }) => ["row", "size"].every((key) => of[key] === correction.of[key]);
  const isSameRow = (other) => text(other.of) || text(correction.of) || isSameLot(other);
  return corrections.find((other) => labelOf(other) === labelOf(correction) && isSameRow(other));
}

/** A cellar that was started from nothing has no files, and is known by its id. */
function haveSameFiles(one, other) {
  if (!one.files.length) return !other.files.length && one.id === other.id;
  return one.files.length === other.files.length && one.files.every(({ data }, at) => data === other.files[at].data);
}

/** An older export has the name and the id of the list that took its place, so it is given a number. */
function toldApart(list, others) {
  const own = (key) => unused(list[key], others.map((other) => other[key]));
  return { ...list, id: own("id"), name: own("name"), stamp: own("stamp") };
}

function reportOn(before, after, backup) {
  const roles = ({ lists }) => lists.slice(0, before.lists.length).flatMap((list) => Object.keys(list.roles));
  const gained = (itemsOf, ...noun) => {
    const count = itemsOf(after).length - itemsOf(before).length;
    return count > 0 && counted(count, ...noun);
  };
  const added = [
    gained(({ lists }) => lists, "list"),
    !before.menu && after.menu && "1 menu",
    gained(({ lists }) => lists.flatMap((list) => list.corrections), "correction"),
    gained(({ lists }) => [...new Set(lists.flatMap(journalOf).map(({ id }) => id))], "journal entry", "journal entries"),
    gained(roles, "chosen column"),
    !before.market && after.market && "where you buy",
  ].filter(Boolean);
  const says = ({ of, ...said }) => JSON.stringify(Object.entries(said).sort());
  const differing = (theirs, ours) => [
    ...theirs.corrections.filter((each) => says(each) !== says(rivalOf(each, ours))).map(labelOf),
    ...Object.keys(theirs.roles).filter((heading) => theirs.roles[heading] !== ours.roles[heading]),
  ];
  const overruled = [
    ...(backup.menu && !haveSameFiles(backup.menu, after.menu) ? ["the menu"] : []),
    ...(backup.market && backup.market !== after.market ? ["where you buy"] : []),
    ...backup.lists.flatMap((list) => differing(list, after.lists.find((each) => haveSameFiles(each, list)))),
  ];
  const all = (names) => new Intl.ListFormat("en-GB").format(names);
  const news = added.length ? `Restored ${all(added)}.` : "The backup adds nothing.";
  return overruled.length ? `${news} It differs on ${all(overruled)}, where what you had here stays.` : news;
}
