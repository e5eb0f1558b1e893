// Wines for several dishes: a dinner, a flight, a restaurant's menu, a card for its staff, or what its list lacks.

import { useAnswer } from "../answers.js";
import { isReading } from "../files.js";
import { html, useState } from "../html.js";
import { kept } from "../kept.js";
import { chosenList, keyOf, stockOf } from "../lists.js";
import { inMarket } from "../market.js";
import { addMenu, dishesOf, forgetMenu, misreadIn } from "../menus.js";
import { Field, lines, Link, parted, submitting, Toggle, typing } from "../parts/fields.js";
import { Filters, filtersOf, filtersTitle } from "../parts/filters.js";
import { DropZone, FileButton, Source } from "../parts/intake.js";
import { Outcome } from "../parts/outcome.js";
import { WithPasting } from "../parts/pasting.js";
import { extrasOf, formOf, planOf, PLANS } from "../parts/plans.js";
import { remove } from "../removing.js";
import { ask, edits, textOf } from "../state.js";

const USUAL_GUESTS = 4;
const EXAMPLE = { plan: "dinner", dishes: "oysters\nmushroom risotto\nroast lamb\nlemon tart", bottles: 3, guests: 6 };

/** Each field that a plan may have, and how its text becomes what the API takes. */
const FIELDS = {
  guests: { label: "Guests", type: "number", min: 1, placeholder: USUAL_GUESTS, parse: Number },
  bottles: { label: "Wines", type: "number", min: 1, placeholder: "Any", parse: Number },
  budget: { label: "Budget", placeholder: "Any", parse: String },
  limits: { label: "Guests’ limits", placeholder: "2: no red; 1: only sparkling", parse: parted },
  house: { label: "House wines to favour", placeholder: "Picpoul; Rioja Crianza", parse: parted },
};

export function MenuView({ query }) {
  const [turn, setTurn] = useState(0);
  const [isEmpty, setEmpty] = useState(false);
  const list = chosenList();
  const plan = planOf(query);
  const extras = extrasOf(plan);
  const file = query.has("file") ? kept.menu : null;
  const dishes = lines(query.get("dishes") ?? "");
  const form = formOf(plan, Boolean(file));
  const lacksList = plan.needsList && !list;
  const awaitsFile = isReading("menu") || (isReading("list") && Boolean(file || dishes.length));
  const isAsked = Boolean(file || dishes.length || plan.mayLackDishes) && !lacksList && !awaitsFile;

  const question = filtersOf(extras);
  if (plan.fields.includes("guests")) question.guests = USUAL_GUESTS;
  for (const name of plan.fields.filter((each) => query.has(each))) {
    question[name] = FIELDS[name].parse(query.get(name));
  }
  const request = async (signal) => ({
    ...(plan.ownWinesOnly ? question : await inMarket(question)),
    ...plan.implies,
    ...((file || dishes.length > 0) && { dishes: file ? await dishesOf(file) : dishes }),
    ...(await stockOf(list, signal)),
  });
  const key = [plan.name, question, file?.stamp ?? dishes, keyOf(list), kept.market];
  const found = useAnswer(isAsked && key, async (signal) => {
    return { plan, misread: misreadIn(file), ...(await plan.load(await request(signal), signal)) };
  });
  const answer = awaitsFile ? { busy: true } : found;
  const shown = answer.value;

  function submit({ target }) {
    const hasDishes = Boolean(file || textOf("dishes").trim() || plan.mayLackDishes);
    setEmpty(!hasDishes);
    if (!hasDishes) return target.querySelector("textarea").focus();
    if (lacksList) target.querySelector(".source").scrollIntoView({ block: "center" });
    if (answer.problem) answer.retry();
    setTurn(turn + 1);
    ask({ plan: plan.name, ...edits(form) });
  }

  /** A filter, a file or another plan is meant for all that the form shows. Only Plan asks about the first dishes. */
  function refine(values, next = plan) {
    const isBegun = isAsked || file || dishes.length > 0 || next.mayLackDishes;
    const names = formOf(next, false).filter((name) => isBegun || name !== "dishes");
    ask({ plan: next.name, ...edits(names), ...values });
  }

  const choice = (each) => html`
    <label class="toggle">
      <input type="radio" name="plan" checked=${each === plan} onChange=${() => refine({}, each)} />
      ${each.title}
    </label>`;
  const field = (name) => {
    const { parse, ...attributes } = FIELDS[name];
    return html`<${Field} key=${name} name=${name} waits ...${attributes} />`;
  };
  return html`
    <div class="hero titled"><h1>Wines for a menu</h1></div>
    <div class="columns roomy">
      <form class="side panel stack" onSubmit=${submitting(submit)}>
        <fieldset class="segments"><legend class="unseen">What to plan</legend>${PLANS.map(choice)}</fieldset>
        <p class="quiet">${plan.about}</p>
        <${Dishes} file=${file} onAsk=${refine} />
        ${isEmpty && !file && !textOf("dishes").trim() && html`
          <p class="hint" role="alert">Type some dishes first, or give a menu.</p>`}
        <div class="fields">${plan.fields.map(field)}</div>
        <fieldset><legend>The wines</legend><${Source} /></fieldset>
        ${lacksList && html`<p class="hint" role="alert">This needs a wine list: give or choose one above.</p>`}
        <details>
          <summary>${filtersTitle(extras)}</summary>
          <${Filters} extras=${extras} isDinner=${plan.name === "dinner"} onAsk=${refine} />
        </details>
        <button class="primary">Plan</button>
      </form>
      <div>
        <${Outcome} answer=${answer} form=${form} subject="${turn} ${file?.stamp ?? dishes}" status=${shown?.status}
          waiting=${awaitsFile ? "Waiting for your file…" : "Planning…"}
          remedies=${html`<${PartDishes} problem=${answer.problem} />`}>
          ${shown && html`<${shown.plan.Answer} ...${shown} request=${request} />`}
        <//>
        ${!file && !isAsked && !["dishes", ...plan.fields].some((name) => textOf(name).trim()) && html`
          <p class="chips examples">
            <span>Try</span><${Link} values=${EXAMPLE}>four courses for six<//>
          </p>`}
      </div>
    </div>`;
}

/** For one line that seems to name several dishes. */
function PartDishes({ problem }) {
  const part = () => ask({ dishes: problem.dishes.join("\n") });
  return problem?.dishes?.length > 0 && html`
    <button type="button" class="primary" onClick=${part}>Yes, ${problem.dishes.length} dishes</button>`;
}

function Dishes({ file, onAsk }) {
  const begun = file?.reading ? file : undefined;
  const forget = () => remove(kept.menu.name, forgetMenu);
  return html`
    <${DropZone} onFiles=${addMenu}>
      ${!file && html`
        <label class="field">
          Dishes, one a line
          <textarea rows="4" placeholder=${"oysters\nroast lamb\nlemon tart"} ...${typing("dishes")} />
        </label>`}
      ${kept.menu && html`
        <div class="chips">
          <${Toggle} name="file" onAsk=${onAsk}>Use ${kept.menu.name}<//>
          <button type="button" class="link" aria-label="Remove ${kept.menu.name}" onClick=${forget}>Remove</button>
        </div>`}
      <${WithPasting} kind="menu">
        <${FileButton} camera onFiles=${(files) => addMenu(files, begun)}>${begun ? "Add a page" : "Menu photo"}<//>
        <${FileButton} onFiles=${addMenu} label="Menu file">File<//>
      <//>
    <//>`;
}
