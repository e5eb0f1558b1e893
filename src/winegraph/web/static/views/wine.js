// From a wine, typed or photographed, to its dishes.

import { useAnswer } from "../answers.js";
import { get } from "../api.js";
import { capital, counted, html, shortened, useState } from "../html.js";
import { kept } from "../kept.js";
import { inMarket } from "../market.js";
import { BottlePhoto } from "../parts/bottle.js";
import { DishCard, WineCard } from "../parts/cards.js";
import { known } from "../parts/combobox.js";
import { Ask, Link, Opener } from "../parts/fields.js";
import { DIET, Diet, dietOf } from "../parts/filters.js";
import { Names, Outcome } from "../parts/outcome.js";
import { ask, askWhenShown, edits } from "../state.js";

const EXAMPLES = ["Barolo", "Sancerre", "Rioja Reserva", "Tawny Port"];
const FORM = ["wine", ...DIET];
const COLOURS = ["Red", "White", "Rosé"];

export function WineView({ query }) {
  const [isOpen, setOpen] = useState(false);
  const question = { wine: query.get("wine"), ...dietOf() };
  const answer = useAnswer(question.wine && ["dishes", question, kept.market], async (signal) => {
    return { asked: question.wine, ...(await get("dishes", await inMarket(question), signal)) };
  });
  const { asked = "", wine, dishes = [] } = answer.value ?? {};

  function find(label) {
    if (answer.problem) answer.retry();
    ask({ ...edits(DIET), wine: label, read: "", colour: "" });
  }

  /** A diet is meant for the wine that the field shows, whether or not that has been asked. */
  const refine = (values) => ask({ ...edits(FORM), ...values });

  const findRead = ({ text, tells_colour }) => askWhenShown({ wine: text, read: text, colour: tells_colour ? "" : "untold" }, "wine");

  const example = (name) => html`<${Link} values=${{ wine: name }}>${name}<//>`;
  return html`
    <div class="hero ${question.wine ? "asked" : ""}">
      <h1>What are you opening?</h1>
      <p class="tagline">Name the wine, and see what to cook for it.</p>
      <${Ask} name="wine" label="Wine" placeholder="A grape or a label" button="Find" suggest=${known("wine")}
        needs="Name a wine first, such as Barolo." onAsk=${find} />
      <${BottlePhoto} title="Photograph a bottle" onRead=${findRead}>
        <${Opener} class="button" isOpen=${isOpen} onToggle=${setOpen}>Diet<//>
      <//>
      ${isOpen && html`<section class="panel"><${Diet} onAsk=${refine} /></section>`}
      ${!question.wine && html`<p class="chips examples"><span>Try</span>${EXAMPLES.map(example)}</p>`}
    </div>
    <${Photographed} query=${query} onLabel=${find} />
    <${Outcome} answer=${answer} form=${FORM} subject=${question.wine} onName=${find}
      status="${capital(shortened(asked))}: ${counted(dishes.length, "dish", "dishes")}, best first.">
      <div class="columns">
        <div class="side"><h2 class="unseen">The wine</h2><${WineCard} wine=${wine} asked=${asked} /></div>
        <div class="cards">
          <h2 class="unseen">Dishes</h2>
          ${dishes.map((each) => html`<${DishCard} key=${each.dish.name} suggestion=${each} wine=${wine} />`)}
        </div>
      </div>
    <//>`;
}

/** All that was read off a photo, since the field is too short to show that on a phone. */
function Photographed({ query, onLabel }) {
  const label = query.get("read");
  return Boolean(label) && label === query.get("wine") && html`
    <p class="quiet" role="status">Read off the label: <q>${label}</q>. If that is wrong, change it above.</p>
    ${query.has("colour") && html`
      <${Names} question="The label does not tell the colour, so that is a guess. Which is it?" names=${COLOURS}
        onName=${(colour) => onLabel(`${label} ${colour}`)} />`}`;
}
