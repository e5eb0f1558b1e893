// A cellar or a wine list: giving one, seeing how each row and column was read, and putting that right.

import { useAnswer } from "../answers.js";
import { html } from "../html.js";
import { addList, chosenList, forgetList, keyOf, read } from "../lists.js";
import { Columns } from "../parts/columns.js";
import { Link } from "../parts/fields.js";
import { AddPage, DropZone, Source } from "../parts/intake.js";
import { Notes, Outcome } from "../parts/outcome.js";
import { Rows } from "../parts/rows.js";

export function CellarView() {
  const list = chosenList();
  const answer = useAnswer(list && ["cellar", keyOf(list)], (signal) => read(list, { signal }));
  const cellar = answer.value;

  return html`
    <div class="hero titled">
      <h1>Your cellar or wine list</h1>
      <${DropZone} onFiles=${addList}>
        ${!list && html`
          <p class="quiet">
            Photos, a PDF, a spreadsheet, a CellarTracker or Vivino export, or one wine a line. This browser keeps it.
          </p>`}
        <${Source} none="Choose a list" />
        <p class="quiet wide">Or drop files here.</p>
      <//>
    </div>
    <div class="sheet">
      ${list && html`<${Uses} list=${list} />`}
      <${Outcome} answer=${answer} subject=${list?.stamp} status=${cellar?.summary} waiting="Reading it…">
        <${Notes} notes=${cellar?.notes} />
        <${Columns} list=${list} ...${cellar} />
        <${Rows} key=${list?.stamp} ...${cellar} />
      <//>
    </div>`;
}

function Uses({ list }) {
  return html`
    <div class="actions" role="group" aria-label=${list.name}>
      <${Link} class="button primary" view="pair" values=${{}}>Pair a dish from it<//>
      <${AddPage} list=${list} />
      <button type="button" onClick=${() => forgetList(list)}>Forget it</button>
    </div>`;
}
