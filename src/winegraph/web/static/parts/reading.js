// How a dish was read, and the means to put that right.

import { capital, html, useRef, useState } from "../html.js";
import { adjust, ask } from "../state.js";
import { aboutDish } from "./fields.js";
import { Names } from "./outcome.js";
import { TASTES } from "./radar.js";

const MOST_INGREDIENTS = 14;

export function DishDoubts({ dish }) {
  const doubts = dish.doubts.filter((doubt) => !doubt.startsWith("Did you mean"));
  if (!dish.doubts.length) return null;
  const isRough = dish.match === "rough";
  return html`
    <div class="doubt ${isRough ? "grave" : ""}">
      <p>${isRough && html`<strong>Take care. </strong>`}${doubts.join(" ")}</p>
      <${Names} question="Did you mean:" names=${dish.alternatives} onName=${(name) => ask(aboutDish(name))} />
    </div>`;
}

function UndoChanges({ query }) {
  const undo = () => ask({ taste: [], without: [] });
  const isChanged = query.has("without") || query.has("taste");
  return isChanged && html`<button type="button" onClick=${undo}>Undo my changes</button>`;
}

/** `dish` is missing if the changes left nothing to read. */
export function Reading({ dish, query }) {
  const without = query.getAll("without");
  const present = dish?.ingredients.slice(0, MOST_INGREDIENTS) ?? [];
  const order = useRef([]); // So that no chip moves from under a finger.
  order.current = [...new Set([...order.current, ...present, ...without])];

  function chip(name) {
    const isGone = without.includes(name);
    const toggle = () => ask({ without: isGone ? without.filter((each) => each !== name) : [...without, name] });
    return html`
      <button key=${name} type="button" class="chip ${isGone ? "gone" : "removable"}" onClick=${toggle}
        aria-label="${isGone ? "Put back" : "Remove"} ${name}">${name}</button>`;
  }

  const manner = dish && capital([dish.cuisine, ...dish.methods].filter(Boolean).join(", "));
  const names = order.current.filter((name) => !dish || present.includes(name) || without.includes(name));
  return html`
    <div class="stack">
      ${manner && html`<p class="quiet">${manner}.</p>`}
      <div class="chips" role="group" aria-label="Ingredients">${names.map(chip)}</div>
      ${dish && html`<div>${Object.keys(TASTES).map((name) => html`<${Slider} ...${{ name, dish, query }} />`)}</div>`}
      <${UndoChanges} query=${query} />
    </div>`;
}

function Slider({ name, dish, query }) {
  const [dragged, setDragged] = useState(null);
  const tastes = query.getAll("taste");
  const asked = tastes.find((each) => each.startsWith(`${name}=`));

  function onChange({ target }) {
    adjust("taste", [...tastes.filter((each) => each !== asked), `${name}=${target.value}`]);
    setDragged(null);
  }

  return html`
    <label class="slider">
      ${TASTES[name]}
      <input type="range" min="0" max="1" step="0.05" value=${dragged ?? asked?.split("=")[1] ?? dish.taste[name]}
        onInput=${({ target }) => setDragged(target.value)} onChange=${onChange} />
    </label>`;
}
