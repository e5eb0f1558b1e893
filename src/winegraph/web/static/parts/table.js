// One bottle for the table: the other diners' dishes, and the bottles that they could share.

import { capital, html, shortened } from "../html.js";
import { exampleLimit } from "../market.js";
import { ask, here, textOf } from "../state.js";
import { joined, Reasons, Verdict, WineHeading } from "./cards.js";
import { Correction } from "./correction.js";
import { Drink } from "./drinking.js";
import { aboutDish, Field, lines, parted, submitting, typing } from "./fields.js";
import { Notes } from "./outcome.js";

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
      ${here().query.has("others") && html`<button type="button" class="link" onClick=${onAlone}>Just my dish</button>`}
    </form>`;
}

/** What the folded form of the diners holds, since the next dish is asked with it. */
export function FoldedDiners({ onAlone }) {
  const [others, budget] = [lines(textOf("others")).map((dish) => shortened(dish)).join("; "), textOf("budget")];
  return html`
    <p class="quiet diners">
      ${joined([others && `With ${others}`, budget && `budget ${budget}`, textOf("limits")])}${" "}
      <button type="button" class="link" onClick=${onAlone}>Just my dish</button>
    </p>`;
}

/** Asks about a line that was paired as one plate, and may be several. */
export function AreSeveral({ dishes: [first, ...others] }) {
  const part = () => ask({ ...aboutDish(first), others: others.join("\n") });
  return others.length > 0 && html`
    <div class="doubt">
      <p>These wines are for one plate. Is it ${others.length + 1} dishes: ${[first, ...others].join("; ")}?</p>
      <button type="button" class="chip" onClick=${part}>Yes, find a bottle to share</button>
    </div>`;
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

function Share({ title, bottles, extras, plates, total }) {
  const hasTwoWines = new Set(bottles.map(nameOf)).size > 1;
  const pours = [...bottles, ...extras];
  const order = pours.map((each) => (pours.length > 1 ? `${each.amount} of ${nameOf(each)}` : each.amount)).join(", ");
  const servings = plates.map((each) => JSON.stringify(each));
  const plate = (serving) => html`
    <${Plate} ...${JSON.parse(serving)} diners=${servings.filter((each) => each === serving).length} namesWine=${hasTwoWines} />`;
  const lots = bottles.filter(({ bottle }) => bottle);
  const actions = ({ bottle }) => html`
    <div class="foot" key="${bottle.row} ${bottle.called}">
      ${lots.length > 1 && html`<span class="quiet">${bottle.label}</span>`}
      <${Drink} lot=${bottle} /><${Correction} row=${bottle} />
    </div>`;
  return html`
    <article class="card share">
      <div class="words">
        ${title && html`<p class="kicker">${title}</p>`}
        ${bottles.map((each) => html`<${WineHeading} ...${each} />`)}
        <p class="order">${joined([order, total && `${total} in all`])}</p>
        <ul class="rows">${[...new Set(servings)].map(plate)}</ul>
      </div>
      ${lots.map(actions)}
    </article>`;
}

/** A dish and what is drunk with it, for all the diners who have both. */
function Plate({ dish, pairing, shares, instead, note, diners, namesWine }) {
  const drunk = shares ? pairing : instead;
  const name = html`<strong>${diners > 1 && `${diners} × `}${capital(dish)}</strong>`;
  return html`
    <li>
      <div>
        <p>${name} ${shares && namesWine && `with ${nameOf(pairing)}`} <${Verdict} word=${shares && pairing.verdict} /></p>
        ${(note || instead) && html`
          <p class="doubt">
            ${note} ${instead && html`Instead: <strong>${nameOf(instead)}</strong> <${Verdict} word=${instead.verdict} />`}
          </p>`}
        ${drunk && html`<${Reasons} grounds=${drunk.grounds.slice(0, 1)} />`}
      </div>
    </li>`;
}
