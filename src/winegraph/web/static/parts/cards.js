// How wines and dishes look. Prices come from the engine ready to show.

import { capital, counted, folded, html, shortened, useState } from "../html.js";
import { asRead } from "../lists.js";
import { Correction } from "./correction.js";
import { Drink } from "./drinking.js";
import { aboutDish, Link, Opener } from "./fields.js";
import { Glass } from "./icons.js";
import { Radar } from "./radar.js";
import { Strip } from "./strip.js";

const SIDES = { for: "For", against: "Against", note: "Note" };
const SURE_ENOUGH = 0.6; // The confidence in a label's reading below which it is shown as a doubt.
const UNREADY = ["still young", "past its best"];
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const joined = (parts) => parts.filter(Boolean).join(" · ");
export const Verdict = ({ word }) => Boolean(word) && html`<span class="verdict ${word}">${capital(word)}</span>`;
export const DishLink = ({ name }) => html`<${Link} view="pair" values=${aboutDish(name)}>${capital(name)}<//>`;

export function WineLink({ wine, children }) {
  return html`<${Link} view="wine" values=${{ wine: wine.name }}>${children}<//>`;
}

/** Where a lot is and how it stands. */
export function stock(lot) {
  const readiness = lot.readiness && lot.window_estimated ? `${lot.readiness} (estimated)` : lot.readiness;
  const opened = lot.opened && (lot.opened === "yes" ? "one is open" : `one opened on ${lot.opened}`);
  const place = [lot.location && `in ${lot.location}`, lot.page && `page ${lot.page}`];
  return joined([lot.quantity && `${lot.quantity} left`, opened, ...place, readiness]);
}

export const LastNote = ({ lot }) => Boolean(lot?.last_note) && html`<p class="noted"><strong>Your note: </strong>${lot.last_note}</p>`;

/** Sentences on all that is unsure in the reading of a wine, and of the entry that it came from. */
export function doubtsOf(wine, lot) {
  const doubts = Object.entries(wine.corrections).map(([slip, right]) => `Read “${slip}” as “${right}”.`);
  doubts.push(...wine.guesses);
  const isTold = lot && asRead(lot).corrected;
  if (wine.confidence < SURE_ENOUGH && !wine.guesses.length && !isTold) doubts.push(`A loose match: ${wine.match}.`);
  if (lot?.reading === "doubtful") doubts.push("Its name or price may be misread: check the list.");
  if (isTold?.note) doubts.push(isTold.note);
  return doubts;
}

export function Doubts({ doubts }) {
  return doubts.length > 0 && html`<p class="doubt">${doubts.join(" ")}</p>`;
}

export function Reasons({ grounds }) {
  const reason = ({ side, text }) => html`<li class=${side}><strong>${SIDES[side]}: </strong>${text}</li>`;
  return html`<ul class="reasons">${grounds.map(reason)}</ul>`;
}

/** What to ask for, what it costs and what it is like. `label` is what the person calls it. */
export function WineHeading({ wine, bottle, verdict, label }) {
  const name = bottle?.label ?? wine.ask_for;
  const examples = !bottle && !label && wine.producers.length > 0 && `For example from ${either.format(wine.producers)}.`;
  return html`
    <header class="title lead">
      <${Glass} wine=${wine} />
      <div>
        <h3>${label ?? html`<${WineLink} wine=${wine}>${name}<//>`}</h3>
        <p class="price"><${Verdict} word=${verdict} /><span>${(bottle ?? wine).prices}</span></p>
      </div>
    </header>
    ${bottle && html`<${Strip} lot=${bottle} />`}
    <p class="description">${wine.description} ${examples && html`<span class="quiet">${examples}</span>`}</p>
    <p class="quiet"><span class="place">${wine.name}</span>${bottle && stock(bottle) && ` · ${stock(bottle)}`}</p>
    ${!bottle && html`<${Vintage} ...${wine} />`}
    <${LastNote} lot=${bottle} />
    <${Doubts} doubts=${doubtsOf(wine, bottle)} />`;
}

function Vintage({ readiness, note }) {
  const now = readiness && html`<strong>This year: ${readiness}. </strong>`;
  return Boolean(note) && html`<p class=${UNREADY.includes(readiness) ? "doubt" : "quiet"}>${now}${note}</p>`;
}

function Particulars({ wine, bottle, aromas, aromasTitle }) {
  return html`
    <p>${capital(wine.kind)}, ${wine.strength}.</p>
    <p>Serve at ${wine.serve} °C.</p>
    ${bottle?.note && html`<p>${bottle.note}</p>`}
    ${wine.price_note && html`<p>${wine.price_note}</p>`}
    ${wine.decant && html`<p>${wine.decant}</p>`}
    ${aromas.length > 0 && html`<p>${aromasTitle}: ${aromas.join(", ")}.</p>`}
    ${bottle?.reading === "likely" && html`<p>Its name and price are likely, not sure, to be read rightly.</p>`}`;
}

/** On a phone, `more` waits behind a button. */
function Card({ more, footer, children }) {
  const [isOpen, setOpen] = useState(false);
  return html`
    <article class="card">
      <div class="words">${children}</div>
      <div class="more ${isOpen ? "" : "folded"}">${more}</div>
      <div class="foot">
        <${Opener} class="link narrow" isOpen=${isOpen} onToggle=${setOpen}>${isOpen ? "Less" : "Tastes and more"}<//>
        ${footer}
      </div>
    </article>`;
}

export function PairingCard({ pairing, dish }) {
  const { wine, bottle, lots, aromas, counts = [] } = pairing;
  const more = html`
    <${Radar} wine=${wine} dish=${dish} />
    <div class="quiet">
      <${Particulars} ...${{ wine, bottle, aromas }} aromasTitle="In common" />
      ${counts.map(({ text }) => html`<p>${text}</p>`)}
    </div>`;
  const other = (lot) => html`<p class="quiet">Also ${joined([lot.prices, stock(lot)]) || `in row ${lot.row}`}</p>`;
  return html`
    <${Card} more=${more} footer=${bottle && html`<${Drink} lot=${bottle} dish=${dish.name} /><${Correction} row=${bottle} />`}>
      <${WineHeading} ...${pairing} />
      ${lots.slice(1).map(other)}
      <${Reasons} grounds=${pairing.grounds} />
      ${pairing.placing && html`<p class="quiet">${pairing.placing}</p>`}
    <//>`;
}

/** `asked` may say more than the kind of wine, such as its maker and its year. */
export function WineCard({ wine, asked }) {
  const isKind = [wine.name, wine.ask_for, wine.id].some((name) => folded(name) === folded(asked));
  const more = html`
    <${Radar} wine=${wine} />
    <div class="quiet">
      <${Particulars} wine=${wine} aromas=${wine.aromas} aromasTitle="Aromas" />
      <p>The match is ${wine.match}, with ${counted(wine.reviews, "review")} of such a wine.</p>
    </div>`;
  return html`<${Card} more=${more}><${WineHeading} wine=${wine} label=${isKind ? null : capital(shortened(asked))} /><//>`;
}

export function DishCard({ suggestion: { dish, verdict, grounds, placing }, wine }) {
  return html`
    <${Card} more=${html`<${Radar} wine=${wine} dish=${dish} />`}>
      <header class="lead"><h3><${DishLink} name=${dish.name} /> <${Verdict} word=${verdict} /></h3></header>
      <p class="quiet">${capital(dish.ingredients.slice(0, 7).join(", "))}</p>
      <${Reasons} grounds=${grounds} />
      ${placing && html`<p class="quiet">${placing}</p>`}
    <//>`;
}
