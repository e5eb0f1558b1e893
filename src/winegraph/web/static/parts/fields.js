// Fields and links. Each is known by a name, under which state.js holds its text and the address its value.
// Field, Select and Toggle put their value in the address, or give { name: value } to `onAsk` if there is one.

import { html, useId, useState } from "../html.js";
import { address, ask, here, textOf, type } from "../state.js";
import { Combobox } from "./combobox.js";

export const typing = (name) => ({ value: textOf(name), onInput: ({ target }) => type(name, target.value) });

export const lines = (text) => text.split("\n").filter((line) => line.trim());
export const parted = (text) => text.split(";").map((part) => part.trim()).filter(Boolean);

export function submitting(act) {
  return (event) => {
    event.preventDefault();
    act(event);
  };
}

/** One field and its button. `onAsk` gets the text, and `needs` is said if there is none. */
export function Ask({ name, label, placeholder, button, needs, suggest, onAsk, onPaste }) {
  const [isEmpty, setEmpty] = useState(false);
  const text = textOf(name);

  function submit(chosen, input) {
    setEmpty(!chosen.trim());
    if (!chosen.trim()) return input.focus();
    if (matchMedia("(pointer: coarse)").matches) input.blur(); // The keyboard would hide the answer.
    onAsk(chosen);
  }

  return html`
    <form class="ask" onSubmit=${submitting(({ target }) => submit(text, target.querySelector("input")))}>
      <${Combobox} ...${{ label, placeholder, suggest, text, onPaste }} onType=${(now) => type(name, now)} onPick=${submit} />
      <button class="primary">${button}</button>
      ${isEmpty && !text.trim() && html`<p class="hint" role="alert">${needs}</p>`}
    </form>`;
}

/** A field that is asked as soon as it is left, or with `waits` only when its form is. */
export function Field({ name, label, waits, onAsk = ask, ...attributes }) {
  const onChange = ({ target }) => waits || onAsk({ [name]: target.value });
  return html`<label class="field">${label}<input ...${typing(name)} onChange=${onChange} ...${attributes} /></label>`;
}

export function Select({ name, label, options, onAsk = ask }) {
  const id = useId();
  const value = here().query.get(name);
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <select id=${id} value=${Object.hasOwn(options, value) ? value : ""} onChange=${({ target }) => onAsk({ [name]: target.value })}>
        ${Object.entries(options).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
      </select>
    </div>`;
}

/** Several may share a name, and the address then has the value of each that is on. */
export function Toggle({ name, value = "on", onAsk = ask, children }) {
  const on = here().query.getAll(name);
  const others = on.filter((each) => each !== value);
  const onChange = ({ target }) => onAsk({ [name]: target.checked ? [...others, value] : others });
  return html`
    <label class="toggle">
      <input type="checkbox" checked=${on.includes(value)} onChange=${onChange} />${children}
    </label>`;
}

/** Asks a view its last question with these values. */
export function Link({ view = here().view, values, children, ...attributes }) {
  function onClick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    ask(values, view);
  }
  return html`<a href=${address(view, values)} onClick=${onClick} ...${attributes}>${children}</a>`;
}

/** The values for a new dish: the filters stay, and what was said about the last dish goes. */
export const aboutDish = (dish) => ({ dish, recipe: "", which: "", taste: [], without: [], top: "", others: "" });

/** A button that shows and hides a panel. */
export function Opener({ isOpen, onToggle, children, ...attributes }) {
  return html`
    <button type="button" aria-expanded=${isOpen} onClick=${() => onToggle(!isOpen)} ...${attributes}>
      ${children}
    </button>`;
}
