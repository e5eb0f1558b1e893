// From a dish to its wines, or from the dishes of a table to a bottle to share.

import { useAnswer } from "../answers.js";
import { post } from "../api.js";
import { isReading } from "../files.js";
import { focusOn } from "../focus.js";
import { capital, counted, html, shortened, useEffect, useRef, useState } from "../html.js";
import { kept } from "../kept.js";
import { chosenList, keyOf, stockOf } from "../lists.js";
import { inMarket } from "../market.js";
import { PairingCard, WineLink } from "../parts/cards.js";
import { known } from "../parts/combobox.js";
import { aboutDish, Ask, lines, Link, Opener } from "../parts/fields.js";
import { filterNames, Filters, filtersOf, filtersTitle } from "../parts/filters.js";
import { AddPage, Source } from "../parts/intake.js";
import { Notes, Outcome } from "../parts/outcome.js";
import { DishDoubts, Reading } from "../parts/reading.js";
import { Recipe, WhichRecipe } from "../parts/recipe.js";
import { AreSeveral, Diners, FoldedDiners, Shares, tableOf } from "../parts/table.js";
import { adjust, ask, draftOf, edits, TABLE_FIELDS, textOf, type } from "../state.js";

const EXAMPLES = ["oysters", "coq au vin", "burrito + guacamole", "mushroom risotto", "chocolate cake"];
const STEP = 5;
const MOST = 100;
const RECIPE_LINES = 3; // What is pasted as a dish is a recipe if it has as many.

const keyOfCard = ({ wine, bottle }) => (bottle ? `${bottle.row} ${bottle.called}` : wine.id);

export function PairView({ query }) {
  const [panel, setPanel] = useState(draftOf("recipe") ? "recipe" : "");
  const list = chosenList();
  const table = tableOf(query);
  const extras = list ? [...(table ? [] : ["by_the_glass"]), "occasion", "method"] : ["method"];
  const subject = query.get("dish") ?? query.get("recipe");
  const food = {
    [query.has("dish") ? "dish" : "recipe"]: subject,
    which: query.get("which") ?? undefined,
    taste: query.getAll("taste"),
    without: query.getAll("without"),
  };
  const question = { ...filtersOf(extras), ...(table ?? food) };
  const top = table ? undefined : Number(query.get("top") ?? STEP);
  const tableFields = table || panel === "diners" ? TABLE_FIELDS : [];
  const changes = table ? [] : ["without", "taste"];
  const form = ["dish", ...(query.has("recipe") ? ["recipe"] : []), ...tableFields, ...filterNames(extras), ...changes];
  const awaitsList = Boolean(subject) && isReading("list");
  const found = useAnswer(subject && !awaitsList && ["pair", question, keyOf(list), kept.market], async (signal) => {
    const stock = await stockOf(list, signal);
    return { subject, ...(await post(table ? "table" : "pair", await inMarket({ ...question, top, ...stock }), signal)) };
  }, top);
  const answer = awaitsList ? { busy: true } : found;
  const dish = subject && answer.value?.subject === subject ? answer.value.dish : undefined;

  function askAbout(name, text, values = {}) {
    const fresh = text === subject ? {} : aboutDish("");
    const diners = name === "dish" ? tableFields.map((each) => [each, textOf(each)]) : [];
    ask({ ...fresh, ...edits(filterNames(extras)), ...Object.fromEntries(diners), ...values, [name]: text });
  }

  function pair(name, text) {
    setPanel("");
    if (text === subject && answer.problem) answer.retry();
    askAbout(name, text);
  }

  /** A filter is meant for the dish or the recipe that the form shows, whether or not that has been asked. */
  function refine(values = {}) {
    if (textOf("dish").trim()) askAbout("dish", textOf("dish"), values);
    else if (query.has("recipe")) askAbout("recipe", textOf("recipe"), values);
    else ask(values);
  }

  function pasteRecipe(event) {
    const text = event.clipboardData.getData("text");
    if (lines(text).length < RECIPE_LINES) return;
    event.preventDefault();
    type("recipe", text);
    setPanel("recipe");
  }

  function update() {
    if (textOf("dish").trim() || query.has("recipe")) refine();
    else submitDish();
  }

  function whyNot() {
    setPanel("why");
    requestAnimationFrame(() => document.querySelector(".why input").focus());
  }

  /** If the field is empty, its own form says so. */
  function submitDish() {
    document.querySelector(".hero > .ask").requestSubmit();
  }

  function dineAlone() {
    setPanel("");
    ask({ others: "", budget: "", limits: "" });
  }

  function close() {
    refine();
    focusOn(document.querySelector(".openers [aria-expanded=true]") ?? document.querySelector("h1"));
    setPanel("");
    scrollTo(0, 0);
  }

  const mayShare = query.has("dish") || (!subject && (list || isReading("list")));
  const opener = (name) => ({ isOpen: panel === name, onToggle: (isOpen) => setPanel(isOpen ? name : "") });
  const folded = (name) => (panel === name ? "panel" : "panel folded");
  const example = (name) => html`<${Link} values=${{ dish: name }}>${name}<//>`;
  const done = html`<button type="button" class="primary further narrow" onClick=${close}>Show the wines</button>`;
  const why = !table && html`<button type="button" class="link narrow" onClick=${whyNot}>Why not another wine?</button>`;
  const status = answer.value && html`${statusOf(answer.value, list)} ${why}`;
  return html`
    <div class="hero ${subject ? "asked" : ""}">
      <h1>What’s for dinner?</h1>
      <p class="tagline">Name the dish, and see what to pour and why.</p>
      <${Ask} name="dish" label="Dish" placeholder="A dish" button="Pair" suggest=${known("dish")}
        needs="Name a dish first, such as roast chicken." onAsk=${(text) => pair("dish", text)} onPaste=${pasteRecipe} />
      <div class="tools">
        <${Source} />
        <div class="openers">
          ${!table && html`<${Opener} ...${opener("recipe")}>${subject ? "Recipe" : "Paste a recipe"}<//>`}
          ${subject && !table && html`<${Opener} class="narrow" ...${opener("reading")}>Ingredients<//>`}
          ${mayShare && html`<${Opener} ...${opener("diners")}>${table ? "The other diners" : "Add a diner"}<//>`}
          ${subject && html`<${Opener} class="narrow" ...${opener("filters")}>${filtersTitle(extras)}<//>`}
        </div>
      </div>
      ${panel === "recipe" && html`<${Recipe} onAsk=${(text) => pair("recipe", text)} />`}
      ${panel === "diners" && html`<${Diners} onAsk=${submitDish} onAlone=${dineAlone} />`}
      ${table && panel !== "diners" && html`<${FoldedDiners} onAlone=${dineAlone} />`}
      ${!subject && list?.reading && html`<${Photographed} list=${list} />`}
      ${!subject && html`<p class="chips examples"><span>Try</span>${EXAMPLES.map(example)}</p>`}
    </div>
    ${subject && html`
      <div class="columns">
        <div class="side">
          ${!table && html`
            <section class="${folded("why")} why">
              <${WhyNot} question=${{ ...food, method: question.method, explain: query.get("explain") }} />
              ${done}
            </section>`}
          <section class=${folded("reading")} hidden=${table || (answer.problem && !query.has("without"))}>
            <h2>In the dish</h2>
            <${Reading} key=${subject} dish=${dish} query=${query} />
            ${done}
          </section>
          <section class=${folded("filters")}>
            <h2>Filters</h2>
            <${Filters} extras=${extras} onAsk=${refine} />
            ${done}
          </section>
        </div>
        <${Outcome} answer=${answer} form=${form} onUpdate=${update} subject=${subject + list?.stamp + table?.dishes}
          status=${status} waiting=${awaitsList ? "Waiting for your list…" : undefined} onName=${(name) => pair("dish", name)}
          remedies=${html`<${WhichRecipe} problem=${answer.problem} />${!answer.problem?.passing && why}`}>
          <${answer.value?.options ? Shares : Wines} ...${answer.value} top=${top} busy=${answer.busy} />
        <//>
      </div>`}`;
}

function statusOf(answer, list) {
  if (answer.options) return answer.question;
  const wines = `${capital(shortened(answer.dish.name))}: ${counted(answer.pairings.length, "wine")}`;
  return list ? html`${wines} from ${list.name}. <${Link} view="cellar" values=${{}}>Check the list<//>` : `${wines}, best first.`;
}

function Photographed({ list }) {
  const wines = new Set(list.reading.answer.bottles.map((lot) => lot.row)).size;
  return html`
    <div class="source">
      <${Link} class="button" view="cellar" values=${{}}>Check ${counted(wines, "wine")}<//>
      <${AddPage} list=${list} />
    </div>`;
}

function Wines({ dish, several, pairings, notes, buy, top, busy }) {
  const cards = useRef();
  const firstNew = useRef(null);

  useEffect(() => {
    if (busy || firstNew.current === null) return;
    const link = cards.current.querySelectorAll("h3 a")[firstNew.current];
    if (link && document.activeElement.matches(".further, .results")) focusOn(link);
    firstNew.current = null;
  }, [busy, pairings]);

  function more() {
    firstNew.current = pairings.length;
    adjust("top", pairings.length + STEP);
  }

  const warnings = notes.filter((note) => note.startsWith("Nothing "));
  const warning = (note) => html`
    <p class="doubt grave">
      ${note.split(" To buy:")[0]} ${buy && html`To buy: <${WineLink} wine=${buy}>${buy.ask_for}<//>.`}
    </p>`;
  const card = (each) => html`<${PairingCard} key=${keyOfCard(each)} pairing=${each} dish=${dish} />`;
  const mayHaveMore = (busy || pairings.length === top) && pairings.length + STEP <= MOST;
  return html`
    <h2 class="unseen">Wines</h2>
    <${DishDoubts} dish=${dish} />
    <${AreSeveral} dishes=${several} />
    ${warnings.map(warning)}
    <div class="cards ranked" ref=${cards}>
      ${pairings.slice(0, 1).map(card)}
      <${Notes} notes=${notes.filter((note) => !warnings.includes(note))} />
      ${pairings.slice(1).map(card)}
    </div>
    ${mayHaveMore && html`<button type="button" class="further" onClick=${more}>More wines</button>`}`;
}

/** It is asked apart from the list of wines, so it has an answer when that has none. */
function WhyNot({ question }) {
  const answer = useAnswer(question.explain && ["pair", question, kept.market], async (signal) =>
    post("pair", await inMarket(question), signal),
  );
  const { value } = answer;

  function judge(wine) {
    if (answer.problem) answer.retry();
    ask({ explain: wine });
  }

  return html`
    <h2>Why not this wine?</h2>
    <${Ask} name="explain" label="Why not this wine?" placeholder="A grape or a label" button="Judge it"
      needs="Name a wine first, such as Barolo." suggest=${known("wine")} onAsk=${judge} />
    ${question.explain && html`
      <${Outcome} answer=${answer} form=${["explain"]} subject=${null} onName=${judge}
        status=${value && `${capital(shortened(question.explain))} with ${shortened(value.dish.name)}:`}>
        ${value && html`<${PairingCard} pairing=${value.pairings[0]} dish=${value.dish} />`}
      <//>`}`;
}
