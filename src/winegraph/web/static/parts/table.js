// One bottle for the table: the other diners' dishes, and the bottles that they could share.

import { capital, html } from "../html.js";
import { exampleLimit } from "../market.js";
import { textOf } from "../state.js";
import { joined, Reasons, Verdict, WineHeading } from "./cards.js";
import { Correction } from "./correction.js";
import { Drink } from "./drinking.js";
import { Field, lines, parted, submitting, typing } from "./fields.js";
import { Notes } from "./outcome.js";

export const TABLE_FIELDS = ["others", "budget", "limits"];

/** What the address says of a table, as the API takes it, or null for one diner. */
export function tableOf(query) {
  const others = lines(query.get("others") ?? "");
  if (!query.has("dish") || !others.length) return null;
  return { dishes: [query.get("dish"), ...others], budget: query.get("budget"), limits: parted(query.get("limits") ?? "") };
}

export function Diners({ onAsk, onAlone }) {
  return html`
    <form class="panel stack" onSubmit=${submitting(onAsk)}>
      <label class="field">
        The others’ dishes, one a line
        <textarea rows="3" required placeholder=${"sea bass\n2 x steak frites"} ...${typing("others")} />
      </label>
      <div class="fields">
        <${Field} name="budget" label="Budget in all" placeholder=${exampleLimit()} waits />
        <${Field} name="limits" label="Guests’ limits" placeholder="1: no red" waits />
      </div>
      <button class="primary">Find a bottle to share</button>
      ${textOf("others") && html`<button type="button" class="link" onClick=${onAlone}>Just my dish</button>`}
    </form>`;
}

export function Shares({ options, red_and_white: redAndWhite, notes }) {
  const [best, ...others] = options.map((each, at) => html`<${Share} key=${at} ...${each} />`);
  return html`
    <h2 class="unseen">Bottles to share</h2>
    <div class="cards ranked">
      ${best}
      <${Notes} notes=${notes} />
      ${redAndWhite && html`<${Share} title="Or two wines" ...${redAndWhite} />`}
      ${others}
    </div>`;
}

const nameOf = ({ wine, bottle }) => bottle?.label ?? wine.ask_for;
const keyOf = ({ wine, bottle }) => (bottle ? `${bottle.row} ${bottle.called}` : wine.id);

function Share({ title, bottles, extras, plates, total }) {
  const hasTwoWines = new Set(bottles.map(nameOf)).size > 1;
  const pour = (each) => html`
    <${WineHeading} key=${keyOf(each)} ...${each} />
    ${each.bottle && html`
      <div class="foot" key="${keyOf(each)} foot"><${Drink} lot=${each.bottle} /><${Correction} row=${each.bottle} /></div>`}`;
  const order = [...bottles, ...extras].map((each) => `${each.amount} of ${nameOf(each)}`).join(", ");
  return html`
    <article class="card share">
      <div class="words">
        ${title && html`<p class="kicker">${title}</p>`}
        ${bottles.map(pour)}
        <ul class="rows">${plates.map((each) => html`<${Plate} ...${each} namesWine=${hasTwoWines} />`)}</ul>
        <p class="order">${joined([order, total && `${total} in all`])}</p>
      </div>
    </article>`;
}

function Plate({ dish, pairing, shares, instead, note, namesWine }) {
  const drunk = shares ? pairing : instead;
  return html`
    <li>
      <div>
        <strong>${capital(dish)}</strong>
        ${note && html`<p class="doubt">${note}</p>`}
        ${drunk && (namesWine || !shares) && html`<p>${shares ? "With" : "Instead:"} ${nameOf(drunk)}</p>`}
        ${drunk && html`<${Reasons} grounds=${drunk.grounds.slice(0, 1)} />`}
      </div>
      <${Verdict} word=${drunk?.verdict} />
    </li>`;
}
