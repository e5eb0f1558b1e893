// The limits on which wines are offered. Only those that a view shows are sent with its question.

import { capital, html } from "../html.js";
import { ask, here } from "../state.js";
import { Field, Select, Toggle } from "./fields.js";

const STYLES = ["red", "white", "rosé", "sparkling"];
const LIKINGS = ["light", "full", "crisp", "soft", "oaky", "unoaked", "low alcohol"];
const OCCASIONS = { "": "Everyday: save the best", special: "Special: open the best" };
const METHODS = { "": "Sommelier (learned)", rules: "Rules (the paper’s)", graph: "Graph (nearest wines)" };
const ALWAYS = ["style", "keep", "leave", "max_price"];

/** The filters in the address as the API takes them. `extras` may name "by_the_glass", "occasion" and "method". */
export function filtersOf(extras) {
  const { query } = here();
  const words = (name) => (query.get(name) ?? "").split(",").map((word) => word.trim()).filter(Boolean);
  const filters = {
    only: [...query.getAll("style"), ...words("keep")],
    leave_out: words("leave"),
    max_price: query.get("max_price"),
  };
  for (const name of extras.filter((each) => query.has(each))) filters[name] = query.get(name);
  if (filters.by_the_glass) filters.by_the_glass = true;
  return filters;
}

export const filterCount = (extras) => [...ALWAYS, ...extras].flatMap((name) => here().query.getAll(name)).length;
export const filtersTitle = (extras) => (filterCount(extras) ? `Filters · ${filterCount(extras)}` : "Filters");

export function ClearFilters({ extras }) {
  const clear = () => ask(Object.fromEntries([...ALWAYS, ...extras].map((name) => [name, ""])));
  return filterCount(extras) > 0 && html`<button type="button" onClick=${clear}>Clear the filters</button>`;
}

export function Filters({ extras }) {
  const toggle = (word) => html`<${Toggle} name="style" value=${word}>${capital(word)}<//>`;
  return html`
    <div class="stack">
      <fieldset class="chips">
        <legend>Only</legend>
        ${STYLES.map(toggle)}
        ${extras.includes("by_the_glass") && html`<${Toggle} name="by_the_glass">By the glass<//>`}
      </fieldset>
      <${Field} name="max_price" label="Highest price" placeholder="30 or £30" />
      <fieldset class="chips"><legend>I like it</legend>${LIKINGS.map(toggle)}</fieldset>
      <${Field} name="keep" label="Grapes or places to keep" placeholder="Italy, Spain" />
      <${Field} name="leave" label="To leave out" placeholder="Chardonnay, sweet" />
      ${extras.includes("occasion") && html`<${Select} name="occasion" label="Occasion" options=${OCCASIONS} />`}
      ${extras.includes("method") && html`<${Select} name="method" label="Method" options=${METHODS} />`}
      <${ClearFilters} extras=${extras} />
    </div>`;
}
