// Drinking a bottle with one tap, and the receipt of any entry in the journal, with Undo and a note.

import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { discard, enter, isUnsettled, listOf, receipt, setReceipt, today, undoing } from "../journal.js";
import { kept } from "../kept.js";
import { chosenList } from "../lists.js";
import { submitting } from "./fields.js";
import { Trouble } from "./outcome.js";

/** It shows only for a person's own cellar. */
export function Drink({ lot, dish }) {
  const list = chosenList();
  function drink({ detail: clicks }) {
    if (clicks > 1 || receipt?.busy) return; // By the second half of a double tap, another card may be here.
    enter(list.id, { route: "drink", fields: { label: lot.called, date: today(), ...(dish && { dish }) } });
  }
  return Boolean(list?.held) && html`
    <button type="button" class="chip drink" aria-label="Drink one: ${lot.label}" disabled=${isUnsettled()} onClick=${drink}>
      Drink
    </button>`;
}

/** It floats over every view, since the card of a last bottle goes when that is drunk. */
export function Receipt() {
  const [noted, setNoted] = useState();
  const [drafts, setDrafts] = useState({}); // By event, so that closing the dialog loses nothing.
  const { entry, busy, message, event, problem } = receipt ?? {};
  const close = html`<button type="button" class="link close" aria-label="Close" onClick=${() => setReceipt(null)}>×</button>`;
  const asked = entry?.steps.at(-1).fields;
  const hasJoined = event?.action === "add" && !asked.new && !asked.label.toLowerCase().includes(event.label.toLowerCase());
  const addAsNew = () => enter(entry.listId, undoing(event), { route: "add", fields: { ...asked, new: true } });
  const list = event && listOf(entry, kept);
  const wasDrunk = ["drink", "open"].includes(event?.action);
  return html`
    ${noted && html`
      <${Note} ...${noted} draft=${drafts[noted.event.id]} onDraft=${(draft) => setDrafts({ [noted.event.id]: draft })}
        onClose=${() => setNoted()} />`}
    <div class="receipt ${receipt && !noted ? "intake" : ""}" aria-live="polite">
      ${!noted && busy && html`<p class="waiting">Recording…</p>`}
      ${!noted && problem && html`<${Unrecorded} ...${receipt} />`}
      ${!noted && message && html`<p>${list && `${list.name}: `}${message}</p>${close}`}
      ${!noted && event && event.action !== "undo" && html`
        <div class="actions">
          <button type="button" onClick=${() => enter(entry.listId, undoing(event))}>Undo</button>
          ${wasDrunk && html`<button type="button" onClick=${() => setNoted({ entry, event })}>Add a note</button>`}
          ${hasJoined && html`<button type="button" onClick=${addAsNew}>It is another wine</button>`}
        </div>`}
    </div>`;
}

function Unrecorded({ entry, problem, retry }) {
  const { route, fields } = entry.steps.at(-1);
  const again = (more) => enter(entry.listId, ...entry.steps.with(-1, { route, fields: { ...fields, ...more } }));
  const mayBeNew = route === "add" && problem.nearest?.length > 0;
  return html`
    <${Trouble} heading="Not recorded${fields.label ? `: ${fields.label}` : ""}." problem=${problem} staysPut
      retry=${retry} onName=${(label) => again({ label })} question="Which do you mean?">
      ${mayBeNew && html`<button type="button" onClick=${() => again({ new: true })}>It is another wine</button>`}
      <button type="button" onClick=${() => giveUp(entry, problem)}>${problem.passing ? "Discard it" : "Dismiss"}</button>
    <//>`;
}

async function giveUp(entry, problem) {
  if (problem.passing) await discard(entry);
  setReceipt(null);
}

/** Says more of a bottle that has just been drunk. A journal only grows, so the entry is undone and made again. */
function Note({ entry, event, draft, onDraft, onClose }) {
  const dialog = useRef();
  const said = draft ?? { count: 1, ...entry.steps.at(-1).fields };
  const [problem, setProblem] = useState();
  const first = useRef(receipt);
  useLayoutEffect(() => dialog.current.showModal(), []);

  async function save() {
    const { count, rating, ...rest } = said;
    const fields = { ...rest, ...(!said.opened && { count: Number(count) }), ...(rating && { rating: Number(rating) }) };
    const steps = [undoing(event), { route: "drink", fields }];
    if ((await enter(entry.listId, ...steps)) || receipt.problem.passing) return dialog.current.close();
    setProblem(receipt.problem);
    setReceipt(first.current);
  }

  const say = (name, value) => onDraft({ ...said, [name]: value });
  const typed = (name) => ({ value: said[name] ?? "", onInput: ({ target }) => say(name, target.value) });
  return html`
    <dialog class="panel" ref=${dialog} aria-label="A note on ${event.label}" onClose=${onClose}>
      <form class="stack" onSubmit=${submitting(save)}>
        <h2>${event.label}</h2>
        <label class="field">Note<textarea rows="2" ...${typed("note")} /></label>
        <label class="field">Dish<input ...${typed("dish")} /></label>
        <div class="fields">
          <label class="field">Rating<input type="number" min="1" max="5" step="any" placeholder="1 to 5" ...${typed("rating")} /></label>
          <label class="field">Bottles<input type="number" min="1" required disabled=${said.opened} ...${typed("count")} /></label>
          <label class="field date">Date<input type="date" max=${today()} required ...${typed("date")} /></label>
        </div>
        <label class="toggle">
          <input type="checkbox" checked=${said.opened} onChange=${({ target }) => say("opened", target.checked)} />
          Only opened: some is left
        </label>
        ${problem && html`<p class="hint" role="alert">Not recorded. ${problem.message}</p>`}
        <div class="actions">
          <button class="primary" disabled=${receipt?.busy}>${receipt?.busy ? "Saving…" : "Save"}</button>
          <button type="button" onClick=${() => dialog.current.close()}>Cancel</button>
        </div>
      </form>
    </dialog>`;
}
