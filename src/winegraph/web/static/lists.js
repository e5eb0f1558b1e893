// A person's cellars and wine lists, and their corrections to how these are read.

import { remember } from "./answers.js";
import { post } from "./api.js";
import { asUpload, isPicture, newId, takeIn, textUpload, unused } from "./files.js";
import { keep, kept } from "./kept.js";
import { Problem, stopped } from "./problem.js";
import { remove } from "./removing.js";
import { here } from "./state.js";

const isChosen = (list) => list.id === kept.chosen;
export const journalOf = (list) => list.journal ?? [];

/** A list that an earlier release kept may be the person's own, until the engine has read it again. */
export const mayBeHeld = (list) => list.held !== false && !list.byTheGlass;

const isSure = (list) => list.counted !== false || journalOf(list).length > 0 || list.id === kept.tonight;
const hasGlasses = ({ bottles }) => bottles.some((lot) => lot.glass_price);

/**
 * The bottles that the person holds: the chosen list, or else the one with the longest journal. A list with neither
 * counts nor a journal may be a restaurant's, so it comes last, unless it was chosen under Tonight.
 */
export function ownCellar() {
  const possible = kept.lists.filter(mayBeHeld);
  const cellars = possible.some(isSure) ? possible.filter(isSure) : possible;
  return cellars.find(isChosen) ?? cellars.toSorted((one, two) => journalOf(two).length - journalOf(one).length)[0];
}

/** The list that the view's wines come from. Tonight's are never those of a restaurant. */
export const chosenList = () => (here().view === "tonight" ? ownCellar() : kept.lists.find(isChosen));
export const choose = (id) => keep(() => ({ chosen: id, ...(here().view === "tonight" && { tonight: id }) }));

/** What a column is known by, so that a choice of its role holds when the columns move. */
export const headingOf = (column) => column.heading || String(column.number);

/** A file's name without any date or number, which differ from one export to the next. */
export const lettersOf = (name) => name.toLowerCase().replace(/\P{L}/gu, "");

/** The label of the row that a correction is of. */
export const labelOf = ({ of }) => of.label ?? of;

/** All that the reading of a list's files depends on, without their bytes. */
const readingKeyOf = (list) => [list.stamp, list.roles, list.corrections];

/** All that an answer from a list depends on. A journal only grows, so its end stands for it. */
export const keyOf = (list) => list && [...readingKeyOf(list), journalOf(list).at(-1)?.id];

/** The list as the `cellar` and the `journal` of a question. */
export async function stockOf(list, signal) {
  if (!list) return {};
  if (list.byTheGlass === undefined) await asItStands(list, signal);
  return filesAndJournal(list, signal);
}

async function filesAndJournal(list, signal) {
  return { cellar: list.files.length ? await cellarOf(list, signal) : undefined, journal: journalOf(list) };
}

/** Photos and PDFs are slow to read, so their reading goes in their place. */
async function cellarOf(list, signal) {
  if (!list.reading) return uploadOf(await settled(list, signal));
  const withoutPlaces = (name, value) => (name === "origin" || name === "outlines" ? undefined : value);
  return textUpload(list.name, JSON.stringify(await read(list, { signal }), withoutPlaces));
}

function uploadOf(list) {
  const columns = {};
  for (const [heading, role] of Object.entries(list.roles)) (columns[role] ??= []).push(heading);
  for (const [role, headings] of Object.entries(columns)) columns[role] = headings.length > 1 ? headings : headings[0];
  return asUpload(list, { columns, corrections: list.corrections });
}

/** How each row of a kept list is read, with what its journal has drunk and added. */
export async function asItStands(list, signal) {
  const isAsRead = list.files.length > 0 && !journalOf(list).length && list.held !== undefined;
  const answer = await (isAsRead ? read(list, { signal }) : post("cellar", await filesAndJournal(list, signal), signal));
  const { held = list.held, counted = list.counted } = answer; // The reading that an earlier release kept has neither.
  const kind = { held, counted, byTheGlass: hasGlasses(answer) };
  if (Object.keys(kind).some((key) => kind[key] !== list[key])) await update(list, kind);
  return list.reading ? { ...answer, columns: list.reading.answer.columns } : answer;
}

/** How each row of its files is read. No journal counts here, as one is sent with the reading. */
async function read(list, { signal } = {}) {
  if (!list.reading) return readAnew(await settled(list, signal), signal);
  if (list.reading.key === JSON.stringify(readingKeyOf(list))) return list.reading.answer;
  const answer = await readAnew(list, signal);
  await update(list, { reading: readingOf(list, answer) });
  return answer;
}

async function readAnew(list, signal, onProgress) {
  const answer = await post("cellar", uploadOf(list), signal, onProgress);
  if (!journalOf(list).length) remember(["cellar", keyOf(list)], answer);
  return answer;
}

/** What is kept of an answer about a list that has pages. */
function readingOf(list, answer) {
  const hasPages = rowsOf(answer).some((row) => row.page);
  return hasPages ? { answer, key: JSON.stringify(readingKeyOf(list)) } : null;
}

const rowsOf = ({ bottles, skipped }) => [...bottles, ...skipped];
const originOf = (row) => row.origin ?? { row: row.row, label: row.label ?? row.text };

/** Among the lots of a reading, the one that another answer tells of. */
function sameLot(lot, { bottles }) {
  const isSame = (other) => ["row", "label", "size", "page", "location"].every((key) => other[key] === lot[key]);
  return bottles.find(isSame);
}

/** Gives each correction that an earlier release kept by its label to the rows that have it, if this list has any. */
async function settled(list, signal) {
  const isLoose = ({ of }) => typeof of === "string";
  if (!list.corrections.some(isLoose)) return list;
  const rows = rowsOf(await readAnew(list, signal));
  const corrections = list.corrections.flatMap((correction, number) => {
    const own = rows.filter((row) => row.corrected?.number === number);
    return isLoose(correction) ? own.map((row) => ({ ...correction, of: originOf(row) })) : correction;
  });
  await update(list, { corrections });
  return { ...list, corrections };
}

/**
 * A newer export gets the corrections and the journal of the earlier one, and takes its place if they have one name
 * or are a cellar. Any other list whose name is taken gets a number.
 * `roles` are for a file that cannot be read without them.
 */
export function addList(files, roles = {}) {
  return takeIn("list", files, async (record, signal, onProgress) => {
    const isNamesake = ({ name }) => [name, name.replace(/ \(\d+\)$/, "")].includes(record.name);
    const guessed = kept.lists.find(isNamesake)?.roles ?? {};
    const list = { ...record, id: record.stamp, roles: { ...guessed, ...roles }, corrections: [] };
    const answer = await readAnew(list, signal, onProgress).catch((problem) => {
      if (problem.passing || !Object.keys(guessed).length) throw problem;
      list.roles = roles; // The newer export may lack a column that was chosen.
      return readAnew(list, signal);
    });
    list.reading = readingOf(list, answer);
    Object.assign(list, { held: answer.held, counted: answer.counted, byTheGlass: hasGlasses(answer) });
    list.headings = answer.columns.map((column) => column.heading).filter(Boolean);
    list.roles = { ...inheritedRoles(list.headings), ...list.roles };
    const earlier = files.some(isPicture) ? [] : await earlierExports(list, answer, signal);
    const replaced = earlier.filter((each) => isNamesake(each) || (list.held && each.held !== false && isSure(each)));
    const add = () => keep(({ lists }) => withExport(lists, list, earlier, replaced));
    await (replaced.length ? remove(`the earlier ${replaced.map(({ name }) => name).join(" and ")}`, add) : add());
  });
}

/** What is kept once `list` has inherited from its `earlier` exports, and has taken the place of those `replaced`. */
function withExport(lists, list, earlier, replaced) {
  const exports = earlier.flatMap(({ id }) => lists.filter((each) => each.id === id));
  const others = lists.filter(({ id }) => !replaced.some((each) => each.id === id));
  const place = { id: replaced[0]?.id ?? list.id, name: unused(list.name, others.map(({ name }) => name)) };
  const added = withEvents({ ...list, ...place, corrections: exports[0]?.corrections ?? [] }, exports.flatMap(journalOf));
  return { lists: [added, ...others], chosen: added.id };
}

/** The kept lists that have this one's name, but for a date or a number, and half of the wines of the shorter. */
async function earlierExports(list, answer, signal) {
  const labels = (reading) => new Set(rowsOf(reading).map((row) => row.origin?.label ?? row.label).filter(Boolean));
  const alike = kept.lists.filter((each) => each.files.length && lettersOf(each.name) === lettersOf(list.name));
  const found = [];
  for (const other of alike.toSorted((one, two) => (two.name === list.name) - (one.name === list.name))) {
    if (found.length && !journalOf(other).length) continue; // Only the first gives its corrections.
    const reading = other.reading?.answer ?? (await read(other, { signal }).catch(unlessPassing));
    if (!reading) continue;
    const [ours, theirs] = [labels(answer), labels(reading)];
    const shared = [...ours].filter((label) => theirs.has(label)).length;
    if (2 * shared >= Math.min(ours.size, theirs.size)) found.push(other);
  }
  return found;
}

function unlessPassing(problem) {
  if (problem.passing) throw problem;
}

/** The roles that were chosen for an earlier export: a list that shares most of its headings with this one. */
function inheritedRoles(headings) {
  const shared = (list) => list.headings.filter((heading) => headings.includes(heading)).length;
  const earlier = kept.lists.find((list) => 2 * shared(list) > Math.max(headings.length, list.headings.length));
  return Object.fromEntries(Object.entries(earlier?.roles ?? {}).filter(([heading]) => headings.includes(heading)));
}

export function addPages(list, pages) {
  const add = ({ files, stamp }, signal, onProgress) => change(list, { files, stamp }, signal, onProgress);
  return takeIn("list", pages, add, list.files);
}

/** A cellar with no file, which its journal fills. */
export function emptyCellar(name, others) {
  const [id, names] = [newId(), others.map((each) => each.name)];
  return { id, stamp: id, name: unused(name, names), files: [], headings: [], roles: {}, corrections: [], held: true };
}

export function startCellar() {
  return keep(({ lists }) => {
    const cellar = emptyCellar("My cellar", lists);
    return { lists: [cellar, ...lists], chosen: cellar.id };
  });
}

export const forgetList = (list) => keep(({ lists }) => ({ lists: lists.filter(({ id }) => id !== list.id) }));

/** The list, with those of the events that its journal lacks. */
export function withEvents(list, events) {
  const byId = new Map(journalOf(list).map((event) => [event.id, event]));
  for (const event of events) if (!byId.has(event.id)) byId.set(event.id, event);
  return byId.size ? { ...list, journal: [...byId.values()] } : list;
}

/** The lists, with this one in place of that with its id, or else first. */
export function listWith(lists, list) {
  const at = lists.findIndex(({ id }) => id === list.id);
  return at < 0 ? [list, ...lists] : lists.with(at, list);
}

/** With no `role`, the column's role is guessed again. */
export function setRole(list, heading, role, signal) {
  return change(list, { roles: withEntry(list.roles, heading, role) }, signal);
}

export const forgetRole = (list, heading) => update(list, { roles: withEntry(list.roles, heading, undefined) });

/** A lot of any answer, as the list's own reading has it, if that is at hand. A skipped row stays as it is. */
export function asRead(row) {
  const list = chosenList();
  return (row.label && list?.reading && sameLot(row, list.reading.answer)) || row;
}

let saving = Promise.resolve();

/**
 * Adds to what has been said of a lot or a skipped row. `said` has fields of a correction, as the API takes it.
 * Each waits for the one before, which it would otherwise undo.
 */
export function correct(list, shown, said, signal) {
  const current = () => kept.lists.find(({ id }) => id === list.id);
  const done = saving.then(async () => {
    if (signal.aborted) throw stopped();
    const row = shown.label && !shown.origin ? sameLot(shown, await read(list, { signal })) : shown;
    if (!row || !current()) throw new Problem("The list has changed in the meantime. Find the row again under Cellar.");
    const corrections = [...current().corrections];
    // The row that is shown may not yet have the correction that was saved a moment ago.
    const earlier = corrections.findIndex(({ of }) => JSON.stringify(of) === JSON.stringify(originOf(row)));
    const at = row.corrected?.number ?? (earlier < 0 ? corrections.length : earlier);
    corrections[at] = { ...standing(corrections[at], row), ...said, of: originOf(row) };
    await change(current(), { corrections }, signal);
  });
  saving = done.catch(() => {});
  return done;
}

/** What still holds of a row's correction when more is said: not a price that a newer export has overruled. */
function standing(correction = {}, row) {
  const isOverruled = (name) => name.endsWith("price") && row.corrected?.note && row[name] === row.origin[name];
  return Object.fromEntries(Object.entries(correction).filter(([name]) => name !== "leave_out" && !isOverruled(name)));
}

export function forgetCorrection(list, correction) {
  return update(list, { corrections: list.corrections.filter((each) => each !== correction) });
}

/** Nothing is changed unless the list can then be read. */
async function change(list, values, signal, onProgress) {
  const changed = { ...list, ...values };
  const answer = await readAnew(changed, signal, onProgress);
  await update(list, { ...values, reading: readingOf(changed, answer) });
}

function update(list, values) {
  return keep(({ lists }) => ({ lists: lists.map((each) => (each.id === list.id ? { ...each, ...values } : each)) }));
}

function withEntry(entries, key, value) {
  const changed = { ...entries, [key]: value };
  if (value === undefined) delete changed[key];
  return changed;
}
