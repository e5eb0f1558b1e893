// A person's cellars and wine lists, and their corrections to how these are read.

import { remember } from "./answers.js";
import { post } from "./api.js";
import { asUpload, isPicture, takeIn, textUpload } from "./files.js";
import { keep, kept } from "./kept.js";

export const chosenList = () => kept.lists.find((list) => list.id === kept.chosen);
export const choose = (id) => keep(() => ({ chosen: id }));

/** What a column is known by, so that a choice of its role holds when the columns move. */
export const headingOf = (column) => column.heading || String(column.number);

/** All that an answer from a list depends on, without its bytes. */
export const keyOf = (list, corrections = kept.corrections) => list && [list.stamp, list.roles, corrections];

/** The list as the `cellar` of a question. Photos and PDFs are slow to read, so their reading goes in their place. */
export async function cellarOf(list, signal) {
  if (!list?.reading) return list && uploadOf(list, kept.corrections);
  return textUpload(list.name, JSON.stringify(await read(list, { signal })));
}

function uploadOf(list, corrections) {
  const columns = {};
  for (const [heading, role] of Object.entries(list.roles)) (columns[role] ??= []).push(heading);
  for (const [role, headings] of Object.entries(columns)) columns[role] = headings.length > 1 ? headings : headings[0];
  return asUpload(list, { columns, corrections });
}

/** How each row is read. */
export async function read(list, { corrections = kept.corrections, signal, onSent } = {}) {
  const { reading } = list;
  if (reading && reading.key === readingKey(list, reading.answer, corrections)) return reading.answer;
  const answer = await post("cellar", uploadOf(list, corrections), signal, onSent);
  remember(["cellar", keyOf(list, corrections)], answer);
  if (reading) await update(list, { reading: readingOf(list, answer, corrections) });
  return answer;
}

/** What is kept of an answer about a list that has pages. */
function readingOf(list, answer, corrections = kept.corrections) {
  const hasPages = answer.bottles.some((lot) => lot.page);
  return hasPages ? { answer, key: readingKey(list, answer, corrections) } : null;
}

/** A reading holds until the list changes, or a correction to one of its own rows does. */
function readingKey(list, { bottles, skipped }, corrections) {
  const labels = new Set([...bottles.map((lot) => lot.label), ...skipped.map((row) => row.text)]);
  const own = Object.entries(corrections).filter(([label]) => labels.has(label));
  return JSON.stringify(keyOf(list, own));
}

/** A file takes the place of a list of the same name. `roles` are for one that cannot be read without them. */
export function addList(files, roles = {}) {
  return takeIn("list", files, async (record, signal, onSent) => {
    const namesake = kept.lists.find((list) => list.name === record.name && !files.some(isPicture));
    const list = { ...record, id: namesake?.id ?? record.stamp, roles: { ...namesake?.roles, ...roles } };
    const answer = await read(list, { signal, onSent }).catch((problem) => {
      if (problem.passing || !Object.keys(namesake?.roles ?? {}).length) throw problem;
      list.roles = roles; // The newer export may lack a column that was chosen.
      return read(list, { signal });
    });
    list.reading = readingOf(list, answer);
    list.headings = answer.columns.map((column) => column.heading).filter(Boolean);
    list.roles = { ...inheritedRoles(list.headings), ...list.roles };
    await keep(({ lists }) => ({ lists: [list, ...lists.filter((each) => each.id !== list.id)], chosen: list.id }));
  });
}

/** The roles that were chosen for an earlier export: a list that shares most of its headings with this one. */
function inheritedRoles(headings) {
  const shared = (list) => list.headings.filter((heading) => headings.includes(heading)).length;
  const earlier = kept.lists.find((list) => 2 * shared(list) > Math.max(headings.length, list.headings.length));
  return Object.fromEntries(Object.entries(earlier?.roles ?? {}).filter(([heading]) => headings.includes(heading)));
}

export function addPages(list, pages) {
  const add = async ({ files, stamp }, signal, onSent) => {
    const longer = { ...list, files, stamp, reading: null };
    const answer = await read(longer, { signal, onSent });
    await update(list, { files, stamp, reading: readingOf(longer, answer) });
  };
  return takeIn("list", pages, add, list.files);
}

export const forgetList = (list) => keep(({ lists }) => ({ lists: lists.filter((each) => each.id !== list.id) }));

/** With no `role`, the column's role is guessed again. */
export async function setRole(list, heading, role, signal) {
  const roles = withEntry(list.roles, heading, role);
  await read({ ...list, roles }, { signal });
  await update(list, { roles });
}

export const forgetRole = (list, heading) => update(list, { roles: withEntry(list.roles, heading, undefined) });

/** Says what wine a label is, in this list and any other. */
export async function correct(list, label, wine, signal) {
  await read(list, { corrections: withEntry(kept.corrections, label, wine), signal });
  await keep(({ corrections }) => ({ corrections: withEntry(corrections, label, wine) }));
}

export const correctionOf = (label) => (Object.hasOwn(kept.corrections, label) ? kept.corrections[label] : undefined);

export function forgetCorrection(label) {
  return keep(({ corrections }) => ({ corrections: withEntry(corrections, label, undefined) }));
}

function update(list, values) {
  return keep(({ lists }) => ({ lists: lists.map((each) => (each.id === list.id ? { ...each, ...values } : each)) }));
}

function withEntry(entries, key, value) {
  const changed = { ...entries, [key]: value };
  if (value === undefined) delete changed[key];
  return changed;
}
