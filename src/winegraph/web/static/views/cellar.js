// A cellar or a wine list: giving one, seeing how each row and column was read, putting that right, and its journal.

import { useAnswer } from "../answers.js";
import { html, useState } from "../html.js";
import { addListOrJournal } from "../journal.js";
import { kept } from "../kept.js";
import { asItStands, chosenList, forgetList, journalOf, keyOf, ownCellar, startCellar, stockOf } from "../lists.js";
import { inMarket } from "../market.js";
import { Columns } from "../parts/columns.js";
import { Link, Opener } from "../parts/fields.js";
import { AddBottle, Assumed, History } from "../parts/history.js";
import { AddPage, DropZone, Source } from "../parts/intake.js";
import { Notes, Outcome } from "../parts/outcome.js";
import { Gaps, loadGaps } from "../parts/plans.js";
import { Rows } from "../parts/rows.js";
import { remove } from "../removing.js";
import { textOf } from "../state.js";

export function CellarView() {
  const list = chosenList();
  const answer = useAnswer(list && ["cellar", keyOf(list)], (signal) => asItStands(list, signal));
  const cellar = answer.value;
  const hasFile = Boolean(list?.files.length);

  return html`
    <div class="hero ${list ? "titled" : ""}">
      <h1>Your cellar or wine list</h1>
      <${DropZone} onFiles=${addListOrJournal}>
        ${!list && html`
          <p class="quiet">
            Photos, a PDF, a spreadsheet, a CellarTracker or Vivino export, or one wine a line. This browser keeps it.
          </p>`}
        <${Source} none="Choose a list" />
        ${!list && html`<p class="quiet wide">Or drop files here.</p>`}
      <//>
      ${!(list && ownCellar()) && html`
        <button type="button" class="link" onClick=${startCellar}>Start a cellar from nothing</button>`}
    </div>
    <div class="sheet">
      ${list && html`<${Uses} key=${list.id} list=${list} />`}
      <${Outcome} answer=${answer} subject=${list?.stamp} status=${cellar?.summary} waiting="Reading it…">
        <${Assumed} list=${list} assumed=${cellar?.assumed} />
        <${Notes} notes=${cellar?.notes} />
        ${hasFile && html`<${Columns} list=${list} ...${cellar} />`}
        <${Rows} key=${list?.stamp} list=${list} ...${cellar} />
      <//>
    </div>`;
}

function Uses({ list }) {
  const isBare = !list.files.length && !journalOf(list).length;
  const [open, setOpen] = useState(isBare || textOf("label") ? "Add a bottle" : "");
  const panels = { "Add a bottle": AddBottle, History, "What to buy": WhatToBuy };
  const opener = (title) => html`
    <${Opener} isOpen=${open === title} onToggle=${(isOpen) => setOpen(isOpen ? title : "")}>${title}<//>`;
  return html`
    <div class="stack uses">
      <div class="actions" role="group" aria-label=${list.name}>
        ${!isBare && html`<${Link} class="button primary" view="pair" values=${{}}>Pair a dish from it<//>`}
        <${AddPage} list=${list} />
        <button type="button" class="link" onClick=${() => remove(list.name, () => forgetList(list))}>Forget it</button>
      </div>
      ${list.held && html`<div class="openers">${Object.keys(panels).map(opener)}</div>`}
      ${(list.held || textOf("label")) && open && html`<${panels[open]} list=${list} />`}
    </div>`;
}

function WhatToBuy({ list }) {
  const request = async (signal) => inMarket(await stockOf(list, signal));
  const answer = useAnswer(["to buy", keyOf(list), kept.market], async (signal) => loadGaps(await request(signal), signal));
  return html`
    <${Outcome} answer=${answer} subject=${null} waiting="Looking through it…">
      <${Gaps} ...${answer.value} request=${request} />
    <//>`;
}
