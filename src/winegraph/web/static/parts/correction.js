// Putting right a row of a list, wherever it is shown: its wine, its name, its prices and its size.

import { useTask } from "../answers.js";
import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { asRead, chosenList, correct, forgetCorrection } from "../lists.js";
import { draftOf, here, textOf, type } from "../state.js";
import { known } from "./combobox.js";
import { Ask, Opener, submitting } from "./fields.js";
import { Stop, Trouble } from "./outcome.js";

const TITLES = { name: "Name", price: "Bottle price", glass_price: "Glass price", size: "Size in ml" };
const PRICES = ["price", "glass_price"];

/** What a correction says. */
export function inWords({ leave_out: isLeftOut, name, wine, price, glass_price: glassPrice, size }) {
  if (isLeftOut) return "left out";
  const priced = (amount, what) => (amount === null ? `no ${what} price` : amount && `${amount} a ${what}`);
  const parts = [name && `“${name}”`, wine, priced(price, "bottle"), priced(glassPrice, "glass")];
  return [...parts, Number(size) ? `${size} ml` : size].filter(Boolean).join(", ");
}

/** `row` is a lot or a skipped row. The children come between the button and what it opens. */
export function Correction({ row: shown, children }) {
  const list = chosenList();
  const row = asRead(shown);
  const label = row.label ?? row.text;
  const fieldOf = (name) => `correct ${name} ${list?.id} ${row.row} ${label} ${row.size}`;
  const fields = ["wine", ...Object.keys(TITLES)].map(fieldOf);
  const [isOpen, setOpen] = useState(fields.some((name) => textOf(name)));
  const task = useTask();
  const box = useRef();
  const said = list?.corrections[row.corrected?.number];

  useLayoutEffect(() => {
    if (isOpen && box.current?.contains(document.activeElement)) box.current.querySelector("input").focus();
  }, [isOpen]);

  const asShown = (name) => String((name === "name" ? label : row[name]) ?? "");
  const textIn = (name) => draftOf(fieldOf(name)) ?? asShown(name);
  const isTyped = (name) => textIn(name).trim() !== asShown(name);
  const valueOf = (name) => textIn(name).trim() || (name === "name" ? "" : null);
  const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  const isUnsure = Boolean(row.label) && row.reading !== "sure" && PRICES.some(asShown);

  /** Saves all that is typed, and `more`. Whoever mends one price of an unsure row has seen the other. */
  function save(more = {}) {
    const { view } = here();
    const wine = textOf(fieldOf("wine")).trim();
    const names = [...Object.keys(TITLES).filter(isTyped), ...(isUnsure && PRICES.some(isTyped) ? PRICES : [])];
    const changes = { ...(wine && { wine }), ...valuesOf(names), ...more };
    task.run(async (signal) => {
      if (Object.keys(changes).length) await correct(list, row, changes, signal);
      fields.forEach((name) => type(name, undefined, view));
      setOpen(false);
    });
  }

  const input = ([name, title]) => html`
    <label class="field">
      ${title}
      <input value=${textIn(name)} inputmode=${name === "name" ? "text" : "decimal"}
        autocomplete="off" onInput=${({ target }) => type(fieldOf(name), target.value)} />
    </label>`;
  if (row.row === 0) return null; // Only the journal has it, so no file was misread.
  const sayWine = (wine) => save({ wine });
  return html`
    <div class="correction" ref=${box}>
      <${Opener} class="link" isOpen=${isOpen} onToggle=${setOpen} aria-label="Misread? ${label}">Misread?<//>
      ${children}
      ${said && html`
        <p class="said">
          You said: ${inWords(said)}
          <button type="button" class="link" onClick=${() => forgetCorrection(list, said)}>Undo</button>
        </p>`}
      ${isOpen && html`
        <div class="stack">
          <${Ask} name=${fieldOf("wine")} label="What wine is ${label}?" placeholder="Its grape or place"
            suggest=${known("wine")} button="Set wine" needs="Name its grape, its place or its colour." onAsk=${sayWine} />
          <form class="stack" onSubmit=${submitting(() => save())}>
            <div class="fields">${Object.entries(TITLES).map(input)}</div>
            <div class="actions">
              <button class="primary">${task.busy ? "Saving…" : "Save"}</button>
              ${isUnsure && html`<button type="button" onClick=${() => save(valuesOf(PRICES))}>The price is right</button>`}
              ${row.label && html`<button type="button" onClick=${() => save({ leave_out: true })}>Leave it out</button>`}
            </div>
          </form>
          <${Stop} ...${task} />
          ${task.problem && html`<${Trouble} ...${task} onName=${sayWine} />`}
        </div>`}
    </div>`;
}
