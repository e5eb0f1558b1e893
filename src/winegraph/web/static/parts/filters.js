// The limits on which wines or dishes are offered. Only those that a view shows are sent with its question.

import { capital, html } from "../html.js";
import { chosenList } from "../lists.js";
import { exampleLimit } from "../market.js";
import { ask, here } from "../state.js";
import { Field, Select, Toggle } from "./fields.js";
import { TASTES } from "./radar.js";

const STYLES = ["red", "white", "rosé", "sparkling"];
const LIKINGS = ["light", "full", "crisp", "soft", "oaky", "unoaked", "low alcohol"];
const OCCASIONS = { "": "Everyday: save the best", special: "Special: open the best" };
const DINNER_OCCASIONS = { "": "Any: it may open the best", everyday: OCCASIONS[""], special: OCCASIONS.special };
const METHODS = { "": "Sommelier (learned)", rules: "Rules (the paper’s)", graph: "Graph (nearest wines)" };
const ALWAYS = ["style", "keep", "leave", "max_price"];
export const DIET = ["vegetarian", "vegan", "avoid"];

/** For each value in the address that narrows or sways an answer, how that is said. */
const IN_WORDS = {
  style: (word) => word,
  keep: (text) => `only ${text}`,
  leave: (text) => `leaving out ${text}`,
  max_price: (sum) => `at most ${sum}`,
  currency: (name) => `priced in ${name}`,
  by_the_glass: () => "by the glass",
  occasion: (name) => `${name} occasion`,
  method: (name) => `by the ${name} method`,
  vegetarian: () => "vegetarian",
  vegan: () => "vegan",
  avoid: (text) => `without ${text}`,
  without: (name) => `without ${name}`,
  taste: (level) => level.replace(/(.*)=/, (_, name) => `${TASTES[name]?.toLowerCase()} set to `),
};

/** Only a list can have prices in several currencies. */
const withCurrency = (extras) => (chosenList() ? ["currency", ...extras] : extras);
export const filterNames = (extras) => [...ALWAYS, ...withCurrency(extras)];

/** The filters in the address as the API takes them. `extras` may name "by_the_glass", "occasion" and "method". */
export function filtersOf(extras) {
  const { query } = here();
  const words = (name) => [query.get(name)?.trim()].filter(Boolean);
  const filters = {
    only: [...query.getAll("style"), ...words("keep")],
    leave_out: words("leave"),
    max_price: query.get("max_price"),
  };
  for (const name of withCurrency(extras).filter((each) => query.has(each))) filters[name] = query.get(name);
  if (filters.by_the_glass) filters.by_the_glass = true;
  return filters;
}

const inWords = (names) => names.flatMap((name) => here().query.getAll(name).map((value) => IN_WORDS[name](value)));
const cleared = (names) => Object.fromEntries(names.map((name) => [name, ""]));

export function filtersTitle(extras) {
  const count = inWords(filterNames(extras)).length;
  return count ? `Filters · ${count}` : "Filters";
}

/** Names the filters in force among the fields of a form, since their panel may be closed. */
export function Applied({ form }) {
  const names = form.filter((name) => Object.hasOwn(IN_WORDS, name));
  const words = inWords(names);
  return words.length > 0 && html`
    <p class="applied">
      <span><strong>Filtered: </strong>${words.join(" · ")}</span>
      <button type="button" class="link" onClick=${() => ask(cleared(names))}>Clear the filters</button>
    </p>`;
}

/**
 * `onAsk` gets the values that change. Nothing here comes or goes with a value: a field is asked as a press on
 * something else begins, and the press would be lost if that moved. Only at a dinner is no occasion unlike an everyday one.
 */
export function Filters({ extras, isDinner, onAsk = ask }) {
  const field = (name, label, placeholder) => html`<${Field} ...${{ name, label, placeholder, onAsk }} />`;
  const select = (name, label, options) => html`<${Select} ...${{ name, label, options, onAsk }} />`;
  const toggle = (word) => html`<${Toggle} name="style" value=${word} onAsk=${onAsk}>${capital(word)}<//>`;
  return html`
    <div class="stack">
      <fieldset class="chips">
        <legend>Only</legend>
        ${STYLES.map(toggle)}
        ${extras.includes("by_the_glass") && html`<${Toggle} name="by_the_glass" onAsk=${onAsk}>By the glass<//>`}
      </fieldset>
      ${field("max_price", "Highest price", exampleLimit())}
      <fieldset class="chips"><legend>I like it</legend>${LIKINGS.map(toggle)}</fieldset>
      ${field("keep", "Grapes or places to keep", "Italy, Spain")}
      ${field("leave", "To leave out", "Chardonnay, sweet")}
      ${chosenList() && field("currency", "Currency, if the list has several", "£ or EUR")}
      ${extras.includes("occasion") && select("occasion", "Occasion", isDinner ? DINNER_OCCASIONS : OCCASIONS)}
      ${extras.includes("method") && select("method", "Method", METHODS)}
      <button type="button" onClick=${() => onAsk(cleared(filterNames(extras)))}>Clear all</button>
    </div>`;
}

/** The limits in the address on which dishes are suggested, as the API takes them. */
export function dietOf() {
  const { query } = here();
  const without = query.get("avoid")?.trim();
  return { vegetarian: query.has("vegetarian"), vegan: query.has("vegan"), ...(without && { without: [without] }) };
}

export function Diet({ onAsk }) {
  return html`
    <div class="stack">
      <fieldset class="chips">
        <legend>Dishes</legend>
        <${Toggle} name="vegetarian" onAsk=${onAsk}>Vegetarian dishes only<//>
        <${Toggle} name="vegan" onAsk=${onAsk}>Vegan dishes only<//>
      </fieldset>
      <${Field} name="avoid" label="Foods to leave out" placeholder="pork, mushroom" onAsk=${onAsk} />
      <p class="quiet">This goes by usual ingredients, and is no guide to allergens.</p>
    </div>`;
}
