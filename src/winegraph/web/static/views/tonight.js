// What to open tonight, and something to cook with it.

import { useAnswer } from "../answers.js";
import { post } from "../api.js";
import { counted, html, useState } from "../html.js";
import { kept } from "../kept.js";
import { keyOf, mayBeHeld, ownCellar, stockOf } from "../lists.js";
import { DishLink, Reasons, WineHeading } from "../parts/cards.js";
import { Correction } from "../parts/correction.js";
import { Drink } from "../parts/drinking.js";
import { Link, Opener } from "../parts/fields.js";
import { DIET, Diet, dietOf, filterNames, Filters, filtersOf, filtersTitle } from "../parts/filters.js";
import { Source } from "../parts/intake.js";
import { Notes, Outcome } from "../parts/outcome.js";

const EXTRAS = ["occasion"];
const FORM = [...filterNames(EXTRAS), ...DIET];
const NOT_HELD = "is not a cellar of bottles that you hold";
const UNSURE = "has no counts and may not be your own";

export function TonightView() {
  const [isOpen, setOpen] = useState(false);
  const list = ownCellar();
  const passedOver = kept.lists.find((each) => each.id === kept.chosen && each !== list);
  const question = { ...filtersOf(EXTRAS), ...dietOf() };
  const answer = useAnswer(list && ["tonight", question, keyOf(list)], async (signal) =>
    post("tonight", { ...question, ...(await stockOf(list, signal)) }, signal),
  );
  const { openings = [], notes } = answer.value ?? {};

  return html`
    <div class="hero ${list ? "titled" : ""}">
      <h1>What to open tonight</h1>
      ${!list && html`<p class="tagline">Give your cellar, and see which bottles are ready.</p>`}
      <${Source} none=${null} lists=${kept.lists.filter(mayBeHeld)} />
      ${passedOver && html`
        <p class="quiet">
          ${passedOver.name} ${mayBeHeld(passedOver) ? UNSURE : NOT_HELD}${list ? `, so these are from ${list.name}` : ""}.
        </p>`}
      ${!list && html`<${Link} class="link" view="cellar" values=${{}}>Or start a cellar, bottle by bottle<//>`}
      ${list && html`
        <div class="openers narrow">
          <${Opener} isOpen=${isOpen} onToggle=${setOpen}>${filtersTitle(EXTRAS)}<//>
        </div>`}
    </div>
    ${list && html`
      <div class="columns">
        <div class="side">
          <section class="panel stack ${isOpen ? "" : "folded"}">
            <h2>Filters</h2><${Filters} extras=${EXTRAS} /><${Diet} />
          </section>
        </div>
        <${Outcome} answer=${answer} form=${FORM} subject=${list.stamp}
          status="${counted(openings.length, "bottle")} to consider, from ${list.name}.">
          <h2 class="unseen">Bottles</h2>
          <div class="cards">${openings.map((each) => html`<${Opening} key="${each.bottle.row} ${each.bottle.called}" ...${each} />`)}</div>
          <${Notes} notes=${notes} />
        <//>
      </div>`}`;
}

function Opening({ wine, bottle, why, vintage_note: vintage, serving, cook }) {
  return html`
    <article class="card">
      <div class="words">
        <${WineHeading} wine=${wine} bottle=${bottle} />
        <p><strong>${why}</strong> ${vintage}</p>
        <p class="quiet">${serving}</p>
        ${cook && html`
          <p>To cook: <${DishLink} name=${cook.dish.name} /></p>
          <${Reasons} grounds=${cook.grounds.slice(0, 1)} />`}
      </div>
      <div class="foot"><${Drink} lot=${bottle} /><${Correction} row=${bottle} /></div>
    </article>`;
}
