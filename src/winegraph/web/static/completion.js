// A text field with a list of suggestions, after ARIA's combobox pattern.

import { get } from "./api.js";
import { h } from "./dom.js";

export const known = (kind) => (text) => get("complete", { text, kind }).catch(() => []);

/** `suggest` gives names for a text. Picking one presses the button beside the field. */
export function complete(input, suggest) {
  const list = h("ul.suggestions", { id: `${input.id}-list`, role: "listbox", "aria-label": "Suggestions", hidden: "" });
  const submit = () => input.form.requestSubmit(input.parentElement.querySelector("button"));
  let active, turn = 0;
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  show([]);

  function show(names) {
    turn += 1;
    list.replaceChildren(...names.map((name, at) => h("li", { id: `${input.id}-${at}`, role: "option" }, name)));
    list.hidden = !names.length;
    input.ariaExpanded = String(names.length > 0);
    activate(null);
  }

  function activate(option) {
    active = option;
    for (const each of list.children) each.ariaSelected = String(each === active);
    input.setAttribute("aria-activedescendant", active?.id ?? "");
  }

  function pick(option) {
    if (option) input.value = option.textContent;
    show([]);
    submit();
  }

  input.addEventListener("input", async () => {
    const mine = ++turn, names = await suggest(input.value);
    if (mine === turn) show(names);
  });
  input.addEventListener("keydown", (event) => {
    const keys = {
      ArrowDown: () => activate(active ? active.nextSibling : list.firstChild),
      ArrowUp: () => activate(active ? active.previousSibling : list.lastChild),
      Escape: () => show([]),
      Enter: () => pick(active),
    };
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  });
  input.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Or the field would lose the focus first.
  list.addEventListener("click", ({ target }) => target !== list && pick(target));
}
