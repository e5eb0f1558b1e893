// From a wine, typed or photographed, to its dishes.

import { useAnswer, useTask } from "../answers.js";
import { get, post } from "../api.js";
import { encoded } from "../files.js";
import { capital, counted, html, shortened, useState } from "../html.js";
import { kept } from "../kept.js";
import { inMarket } from "../market.js";
import { DishCard, WineCard } from "../parts/cards.js";
import { known } from "../parts/combobox.js";
import { Ask, Link, Opener } from "../parts/fields.js";
import { DIET, Diet, dietOf } from "../parts/filters.js";
import { FileButton } from "../parts/intake.js";
import { Names, Outcome, Stop, Trouble } from "../parts/outcome.js";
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

  const reading = useTask();
  function readBottle([photo]) {
    reading.stop?.();
    reading.run(async (signal) => {
      const { text, tells_colour } = await post("label", await encoded(photo, "The photo"), signal);
      askWhenShown({ wine: text, read: text, colour: tells_colour ? "" : "untold" }, "wine");
    });
  }

  const example = (name) => html`<${Link} class="chip" values=${{ wine: name }}>${name}<//>`;
  return html`
    <div class="hero ${question.wine ? "asked" : ""}">
      <h1>What are you opening?</h1>
      <p class="tagline">Name the wine or photograph its label, and see what to cook for it.</p>
      <${Ask} name="wine" label="Wine" placeholder="A grape or a label" button="Find" suggest=${known("wine")}
        needs="Name a wine first, such as Barolo." onAsk=${find} />
      <div class="openers">
        <${FileButton} camera onFiles=${readBottle}>Photograph a bottle<//>
        <${FileButton} single onFiles=${readBottle} label="Open a photo of a label" />
        <${Opener} isOpen=${isOpen} onToggle=${setOpen}>Diet<//>
      </div>
      ${isOpen && html`<section class="panel"><${Diet} onAsk=${refine} /></section>`}
      ${!question.wine && html`<p class="chips examples"><span>Try</span>${EXAMPLES.map(example)}</p>`}
    </div>
    <${Photographed} reading=${reading} query=${query} onLabel=${find} />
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

/** The reading of a photo, and then all that it gave, since the field is too short to show that on a phone. */
function Photographed({ reading, query, onLabel }) {
  const label = query.get("read");
  if (reading.busy) return html`<p class="status waiting" role="status">Reading the label…</p><${Stop} ...${reading} />`;
  if (reading.problem) return html`<${Trouble} ...${reading} />`;
  return Boolean(label) && label === query.get("wine") && html`
    <p class="quiet" role="status">Read off the label: <q>${label}</q>. If that is wrong, change it above.</p>
    ${query.has("colour") && html`
      <${Names} question="The label does not tell the colour, so that is a guess. Which is it?" names=${COLOURS}
        onName=${(colour) => onLabel(`${label} ${colour}`)} />`}`;
}
