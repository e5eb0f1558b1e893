// From a wine to its dishes.

import { useAnswer } from "../answers.js";
import { get } from "../api.js";
import { counted, html } from "../html.js";
import { DishCard, WineCard } from "../parts/cards.js";
import { known } from "../parts/combobox.js";
import { Ask, Link, Toggle } from "../parts/fields.js";
import { Outcome } from "../parts/outcome.js";
import { ask } from "../state.js";

const EXAMPLES = ["Barolo", "Sancerre", "Rioja Reserva", "Tawny Port"];

export function WineView({ query }) {
  const question = { wine: query.get("wine"), vegetarian: query.has("vegetarian") };
  const answer = useAnswer(question.wine && ["dishes", question], (signal) => get("dishes", question, signal));
  const { wine, dishes = [] } = answer.value ?? {};

  function find(label) {
    if (answer.problem) answer.retry();
    ask({ wine: label });
  }

  const example = (name) => html`<${Link} class="chip" values=${{ wine: name }}>${name}<//>`;
  return html`
    <div class="hero ${question.wine ? "asked" : ""}">
      <h1>What are you opening?</h1>
      <p class="tagline">Name the wine, and see what to cook for it.</p>
      <${Ask} name="wine" label="Wine" placeholder="A grape or a label" button="Find" suggest=${known("wine")}
        needs="Name a wine first, such as Barolo." onAsk=${find} />
      <div class="openers"><${Toggle} name="vegetarian">Vegetarian dishes only<//></div>
      ${!question.wine && html`<p class="chips examples"><span>Try</span>${EXAMPLES.map(example)}</p>`}
    </div>
    <${Outcome} answer=${answer} subject=${question.wine} onName=${find}
      status="${counted(dishes.length, "dish", "dishes")}, best first.">
      <div class="columns">
        <div class="side"><h2 class="unseen">The wine</h2><${WineCard} wine=${wine} /></div>
        <div class="cards">
          <h2 class="unseen">Dishes</h2>
          ${dishes.map((each) => html`<${DishCard} key=${each.dish.name} suggestion=${each} wine=${wine} />`)}
        </div>
      </div>
    <//>`;
}
