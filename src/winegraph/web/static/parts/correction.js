// Telling the page what wine a label of a list is, wherever that label is shown.

import { useTask } from "../answers.js";
import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { chosenList, correct, correctionOf, forgetCorrection } from "../lists.js";
import { here, textOf, type } from "../state.js";
import { known } from "./combobox.js";
import { Ask, Opener } from "./fields.js";
import { Stop, Trouble } from "./outcome.js";

export function Correction({ label, isSkipped }) {
  const name = `correct ${label}`;
  const [isOpen, setOpen] = useState(Boolean(textOf(name)));
  const task = useTask();
  const box = useRef();
  const said = correctionOf(label);

  useLayoutEffect(() => {
    if (isOpen && box.current.contains(document.activeElement)) box.current.querySelector("input").focus();
  }, [isOpen]);

  function say(wine) {
    const { view } = here();
    task.run(async (signal) => {
      await correct(chosenList(), label, wine, signal);
      type(name, undefined, view);
      setOpen(false);
    });
  }

  return html`
    <div class="correction" ref=${box}>
      <${Opener} class="link" isOpen=${isOpen} onToggle=${setOpen} aria-label="Misread? ${label}">Misread?<//>
      ${said !== undefined && html`
        <p class="said">
          ${said ? `You said: ${said}` : "You left it out"}
          <button type="button" class="link" onClick=${() => forgetCorrection(label)}>Undo</button>
        </p>`}
      ${isOpen && html`
        <div class="stack">
          <${Ask} name=${name} label="What wine is ${label}?" placeholder="A grape or a place" suggest=${known("wine")}
            button=${task.busy ? "Saving…" : "Save"} needs="Name its grape, its place or its colour." onAsk=${say} />
          <${Stop} ...${task} />
          ${task.problem && html`<${Trouble} ...${task} onName=${say} />`}
          ${!isSkipped && html`<button type="button" onClick=${() => say("")}>Leave it out</button>`}
        </div>`}
    </div>`;
}
