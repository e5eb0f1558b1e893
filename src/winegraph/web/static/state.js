// What a tab holds: the question in its address, each view's last question, and drafts, which are typed but not yet asked.
// A field shows its draft if it has one, and else what the address says. So no redrawing can erase it.

const STORED = "winegraph";
const SUBJECTS = ["dish", "recipe", "wine", "dishes", "file", "node"]; // An address with none of these asks nothing yet.
const LONG_TEXTS = ["recipe", "others"]; // These stay in their fields when the question moves on without them.
export const TABLE_FIELDS = ["others", "budget", "limits"]; // These stay together.
const TEXTS = ["typed", "last", "long"];

const tab = { typed: {}, last: {}, long: {}, unfinished: {}, ...stored() };
let listener = () => {};

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED));
  } catch {
    return {}; // The browser's settings forbid storage.
  }
}

export function onChange(draw) {
  listener = draw;
}

/** Draws the page again. Call it after changing anything that a view shows. */
export function changed() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify(tab));
  } catch {
    // Typed text then lasts until a reload.
  }
  listener();
}

/** The view and the question of the address, which is #view?question. */
export function here() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)/s);
  return { view: view || "pair", query: new URLSearchParams(query) };
}

export const queryOf = (view) => new URLSearchParams(view === here().view ? here().query : tab.last[view]);

/** The address of a view's last question with other values for some names. A value may be a list, or empty. */
export function address(view, values = {}) {
  const query = queryOf(view);
  for (const [name, value] of Object.entries(values)) {
    query.delete(name);
    for (const each of [value].flat()) {
      if (String(each ?? "").trim()) query.append(name, each);
    }
  }
  return String(query) ? `#${view}?${query}` : `#${view}`;
}

/** Removes the drafts that some values take the place of, and gives them. */
function takeDrafts(values, view) {
  const names = Object.keys(values).filter((name) => values[name] || !LONG_TEXTS.includes(name));
  const keys = names.map((name) => `${view} ${name}`).filter((key) => key in tab.typed);
  const drafts = Object.fromEntries(keys.map((key) => [key, tab.typed[key]]));
  for (const key of keys) delete tab.typed[key];
  return drafts;
}

/** Goes to that address. If it is the first question, Back leads to the form as it was filled in. */
export function ask(values, view = here().view) {
  const next = address(view, values);
  const drafts = takeDrafts(values, view);
  if (new URL(next, location).hash !== location.hash) {
    const isFirst = view === here().view && !SUBJECTS.some((name) => here().query.has(name));
    if (isFirst) history.replaceState({ drafts }, "");
    history.pushState(null, "", next);
  }
  arrived();
}

/** Asks with another value for one name. A run of such steps, as of a slider, is one entry in the history. */
export function adjust(name, value) {
  const record = history.state?.adjusted === name ? "replaceState" : "pushState";
  history[record]({ adjusted: name }, "", address(here().view, { [name]: value }));
  arrived();
}

/** Like `ask`, but a view that has been left in the meantime only gets the question for when it is next opened. */
export function askWhenShown(values, view) {
  if (view === here().view) return ask(values);
  tab.last[view] = address(view, values).split("?")[1] ?? "";
  takeDrafts(values, view);
  changed();
}

/** After Back, Forward or a plain link. */
export function travelled() {
  tab.typed = { ...history.state?.drafts, ...tab.typed };
  arrived();
}

export function arrived() {
  const { view, query } = here();
  tab.last[view] = String(query);
  for (const [name, value] of query) {
    if (tab.typed[`${view} ${name}`] === value) delete tab.typed[`${view} ${name}`];
    if (LONG_TEXTS.includes(name)) tab.long[`${view} ${name}`] = value;
  }
  if (query.has("others")) for (const name of TABLE_FIELDS) tab.long[`${view} ${name}`] = query.get(name) ?? "";
  changed();
}

export const draftOf = (name, view = here().view) => tab.typed[`${view} ${name}`];

/** What the field of this name shows. */
export function textOf(name, view = here().view) {
  return draftOf(name, view) ?? queryOf(view).get(name) ?? tab.long[`${view} ${name}`] ?? "";
}

/** Of the fields with these names, the text of each that does not show what was asked. */
export function edits(names, view = here().view) {
  const differs = (name) => textOf(name, view).trim() !== (queryOf(view).get(name) ?? "").trim();
  return Object.fromEntries(names.filter(differs).map((name) => [name, textOf(name, view)]));
}

/** With no `text`, the field goes back to what the address says. */
export function type(name, text, view = here().view) {
  if (text === undefined) delete tab.typed[`${view} ${name}`];
  else tab.typed[`${view} ${name}`] = text;
  changed();
}

/** The names of the files that are being read. Any that is there when the page loads was cut short by a reload. */
export const unfinished = () => tab.unfinished;

export function setUnfinished(names) {
  tab.unfinished = names;
  changed();
}

/** The texts that the tab remembers, typed or asked. */
export function remembered() {
  const asked = Object.values(tab.last).map((query) => [...new URLSearchParams(query).values()].join(", "));
  return [...Object.values(tab.typed), ...asked, ...Object.values(tab.long)].filter((text) => text.trim());
}

export function forgetTyping() {
  for (const part of TEXTS) tab[part] = {};
  changed();
}

/** A function that brings back whatever the tab remembers now, if it has been forgotten by then. */
export function typingRestorer() {
  const before = Object.fromEntries(TEXTS.map((part) => [part, tab[part]]));
  return () => {
    for (const part of TEXTS) tab[part] = { ...before[part], ...tab[part] };
    changed();
  };
}
