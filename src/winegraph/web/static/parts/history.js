// A cellar's journal: adding a bottle, what was assumed about a newer export, what has happened, and its files.

import { useAnswer } from "../answers.js";
import { post } from "../api.js";
import { counted, html, useState } from "../html.js";
import { addJournal, enter, isUnsettled, receipt, stemOf, today, undoing } from "../journal.js";
import { kept } from "../kept.js";
import { journalOf, keyOf, stockOf } from "../lists.js";
import { textOf, type } from "../state.js";
import { BottlePhoto } from "./bottle.js";
import { Field, submitting } from "./fields.js";
import { FileButton } from "./intake.js";
import { Save, Trouble } from "./outcome.js";

const STEP = 20;
const ADDED = ["label", "count", "price", "location"];

/** Once a label is typed, the form stays with its list, whichever this tab or another then chooses. */
export function AddBottle({ list: chosen }) {
  const [doubt, setDoubt] = useState("");
  const listName = textOf("list") || chosen.name;
  const list = kept.lists.find(({ name }) => name === listName);
  const keepTo = (name) => type("list", textOf("label", "cellar") ? name : undefined, "cellar");

  function fillIn({ text, tells_colour }) {
    type("label", text, "cellar");
    keepTo(listName);
    setDoubt(`Read off the label: “${text}”. Check it${tells_colour ? "" : ", add its colour"} and press Add.`);
  }

  /** The fields are free for the next bottle at once, and get this one back only if it has to be mended. */
  async function add() {
    const fields = Object.fromEntries(ADDED.map((name) => [name, textOf(name).trim()]).filter(([, text]) => text));
    const step = { route: "add", fields: { ...fields, count: Number(fields.count ?? 1), date: today() } };
    [...ADDED, "list"].forEach((name) => type(name));
    setDoubt("");
    const isRefused = !(await enter(list.id, step)) && !receipt.problem.passing && !receipt.problem.nearest?.length;
    if (!isRefused || textOf("label")) return;
    Object.entries(fields).forEach(([name, text]) => type(name, text, "cellar"));
    keepTo(listName);
  }

  return html`
    <form class="panel stack" onSubmit=${submitting(add)} onInput=${() => keepTo(listName)}>
      <h2>Add a bottle to ${listName}</h2>
      ${listName !== chosen.name && html`
        <div class="doubt">
          <p role="status">You began this bottle for ${listName}${!list && ", which is no longer kept"}. The list shown is now ${chosen.name}.</p>
          ${chosen.held && html`<button type="button" class="chip" onClick=${() => keepTo(chosen.name)}>Use ${chosen.name}</button>`}
        </div>`}
      <${BottlePhoto} title="Photograph its label" onRead=${fillIn} />
      ${doubt && html`<p class="doubt" role="status">${doubt}</p>`}
      <${Field} name="label" label="Its label" placeholder="Maker, wine, year and any size" required waits />
      <div class="fields">
        <${Field} name="count" label="Bottles" type="number" min="1" placeholder="1" waits />
        <${Field} name="price" label="Price of one" waits />
        <${Field} name="location" label="Kept in" waits />
      </div>
      <button class="primary" disabled=${isUnsettled() || !list}>Add</button>
    </form>`;
}

/** Each of `assumed` is a lot whose count the file and the journal leave in doubt. */
export function Assumed({ list, assumed = [] }) {
  function row({ label, count, text }) {
    const set = ({ target }) =>
      enter(list.id, { route: "count", fields: { label, count: target.elements.count.valueAsNumber } });
    return html`
      <li key="${label} ${count}">
        <div><p>${text}</p></div>
        <form class="recount" onSubmit=${submitting(set)}>
          <label class="field">
            I have<input name="count" type="number" min="0" required defaultValue=${count} aria-label="I have, of ${label}" />
          </label>
          <button disabled=${isUnsettled()}>Set</button>
        </form>
      </li>`;
  }
  return assumed.length > 0 && html`
    <details class="panel check" open>
      <summary>Assumed about this export: ${assumed.length}</summary>
      <ul class="rows">${assumed.map(row)}</ul>
    </details>`;
}

export function History({ list }) {
  const [shown, setShown] = useState(STEP);
  const hasEntries = journalOf(list).length > 0;
  const request = (signal) => stockOf(list, signal);
  const answer = useAnswer(hasEntries && ["history", keyOf(list)], async (signal) =>
    post("history", await request(signal), signal),
  );
  const events = (answer.value?.events ?? []).toReversed();
  const row = (event) => html`
    <li key=${event.id}>
      <div>${event.undone ? html`<s>${event.text}</s>` : event.text}<p class="quiet">${event.date}${event.undone && " · undone"}</p></div>
      ${!event.undone && html`
        <button type="button" class="link" aria-label="Undo: ${event.text}" disabled=${isUnsettled() || answer.busy}
          onClick=${() => enter(list.id, undoing(event))}>Undo</button>`}
    </li>`;
  return html`
    <section class="panel stack history">
      <h2>History</h2>
      ${!hasEntries && html`<p class="quiet">Nothing has been drunk or added yet. Your own file is never changed.</p>`}
      ${answer.busy && !answer.value && html`<p class="quiet waiting">Reading it…</p>`}
      ${answer.problem && html`<${Trouble} ...${answer} />`}
      <ul class="rows">${events.slice(0, shown).map(row)}</ul>
      ${events.length > shown && html`
        <button type="button" onClick=${() => setShown(shown + STEP)}>
          More of ${counted(events.length - shown, "earlier entry", "earlier entries")}
        </button>`}
      <div class="actions">
        <${Save} route="cellar.csv" request=${request} name="${stemOf(list)} ${today()}.csv">Save the cellar as CSV<//>
        ${hasEntries && html`
          <${Save} route="history.csv" request=${request} name="${stemOf(list)}.journal.csv">Save the journal<//>`}
        <${FileButton} single onFiles=${([file]) => addJournal(file, list)}>Open a journal<//>
      </div>
    </section>`;
}
