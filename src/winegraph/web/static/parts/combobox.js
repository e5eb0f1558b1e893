// A text field with a list of suggestions, after ARIA's combobox pattern.

import { get } from "../api.js";
import { html, useId, useLayoutEffect, useRef, useState } from "../html.js";

/** Suggests the names that the model knows of one kind, "dish" or "wine". */
export const known = (kind) => (text) => get("complete", { text, kind }).catch(() => []);

/** `suggest` gives names for a text. `onPick` gets the name or the text that is chosen, and the input element. */
export function Combobox({ label, placeholder, text, suggest, onType, onPick, onPaste }) {
  const id = useId();
  const input = useRef();
  const turn = useRef(0);
  const [names, setNames] = useState([]);
  const [active, setActive] = useState(-1);

  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function show(found) {
    turn.current += 1;
    setNames(found);
    setActive(-1);
  }

  function pick(name) {
    show([]);
    onType(name);
    onPick(name, input.current);
  }

  async function onInput({ target }) {
    onType(target.value);
    setActive(-1);
    turn.current += 1;
    const mine = turn.current;
    const found = await suggest(target.value);
    if (mine === turn.current) show(found);
  }

  function onKeyDown(event) {
    const act = {
      ArrowDown: () => setActive(active + 1 < names.length ? active + 1 : -1),
      ArrowUp: () => setActive((active < 0 ? names.length : active) - 1),
      Escape: () => show([]),
      Enter: () => pick(names[active] ?? event.target.value),
    }[event.key];
    if (!act || event.isComposing) return;
    event.preventDefault();
    act();
  }

  const keepFocus = (event) => event.preventDefault();
  const option = (name, at) => html`
    <li id="${id}-${at}" role="option" aria-selected=${at === active} onClick=${() => pick(name)}>${name}</li>`;
  return html`
    <input
      ref=${input} value=${text} placeholder=${placeholder} maxlength="2000"
      autocomplete="off" autocapitalize="off" spellcheck=${false} enterkeyhint="search"
      role="combobox" aria-label=${label} aria-autocomplete="list" aria-controls=${id}
      aria-expanded=${names.length > 0} aria-activedescendant=${active < 0 ? null : `${id}-${active}`}
      onInput=${onInput} onKeyDown=${onKeyDown} onPaste=${onPaste} onBlur=${() => show([])}
    />
    <ul id=${id} class="suggestions" role="listbox" aria-label="Suggestions" hidden=${!names.length}
      onMouseDown=${keepFocus}>
      ${names.map(option)}
    </ul>`;
}
