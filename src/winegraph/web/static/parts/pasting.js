// Giving a list or a menu as text, such as what a phone's own camera recognised.

import { dated } from "../files.js";
import { html, useRef, useState } from "../html.js";
import { addList } from "../lists.js";
import { addMenu } from "../menus.js";
import { here, textOf, type } from "../state.js";
import { Opener, typing } from "./fields.js";
import { Icon } from "./icons.js";

const KINDS = {
  list: { add: addList, title: "List", label: "Wines, one a line", example: "Chablis 2021  £42\nRioja Reserva  £9 / £36" },
  menu: { add: addMenu, title: "Menu", label: "The menu’s text", example: "Mains\nRoast lamb  £24" },
};
const fieldOf = (kind) => `pasted ${kind}`;

/** A row of ways to give a "list" or a "menu": the children, and then pasting. With `terse`, that has only an icon. */
export function WithPasting({ kind, terse, children }) {
  const [isOpen, setOpen] = useState(Boolean(textOf(fieldOf(kind))));
  return html`
    <div class="stack">
      <div class="source">
        ${children}
        <${Opener} class="button" isOpen=${isOpen} onToggle=${setOpen} aria-label="Paste a ${kind}">
          <${Icon} name="paste" />${!terse && "Paste"}
        <//>
      </div>
      ${isOpen && html`<${Pasting} kind=${kind} onKept=${() => setOpen(false)} />`}
    </div>`;
}

/** It is no form, as it may stand within one. The text stays in its field until it has been read and kept. */
export function Pasting({ kind, onKept }) {
  const { add, title, label, example } = KINDS[kind];
  const name = fieldOf(kind);
  const area = useRef();

  async function read() {
    const { view } = here();
    if (!textOf(name).trim()) return area.current.focus();
    if (!(await add([new File([textOf(name)], dated(title), { type: "text/plain" })]))) return;
    type(name, undefined, view);
    onKept?.();
  }

  return html`
    <div class="stack pasting">
      <p class="quiet">Most phones can copy the text that their camera sees. Paste it here.</p>
      <textarea ref=${area} aria-label=${label} rows="5" placeholder=${example} ...${typing(name)} />
      <button type="button" class="primary" onClick=${read}>Read this ${kind}</button>
    </div>`;
}
