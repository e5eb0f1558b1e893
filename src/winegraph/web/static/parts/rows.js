// The rows of a list: first those that need a second look, then the rest, then those that were skipped.

import { counted, folded, html, useState } from "../html.js";
import { textOf } from "../state.js";
import { Doubts, doubtsOf, joined, LastNote, stock, WineLink } from "./cards.js";
import { Correction } from "./correction.js";
import { Drink } from "./drinking.js";
import { typing } from "./fields.js";
import { Glass } from "./icons.js";
import { Strip } from "./strip.js";

const STEP = 50;
const FEW = 8;

export function Rows({ list, bottles, skipped }) {
  const search = `find in ${list.stamp}`;
  const canSearch = bottles.length + skipped.length > FEW;
  const wanted = canSearch ? folded(textOf(search)) : "";
  const matches = (text) => !wanted || folded(text).includes(wanted);
  const lots = bottles.filter((lot) => matches(`${lot.label} ${lot.wine.name}`));
  const others = skipped.filter((row) => matches(row.text));
  const isCorrected = (lot) => Boolean(lot.corrected);
  const isDoubtful = (lot) => !isCorrected(lot) && doubtsOf(lot.wine, lot).length > 0;
  const isPlain = (lot) => !isCorrected(lot) && !isDoubtful(lot);
  return html`
    ${canSearch && html`<input type="search" aria-label="Find a row" placeholder="Find a row" ...${typing(search)} />`}
    ${wanted && !lots.length && !others.length && html`<p class="quiet">No row has that.</p>`}
    <${Group} title="Corrected by you" rows=${lots.filter(isCorrected)} Row=${Lot} isOpen />
    <${Group} title="Worth a check" rows=${lots.filter(isDoubtful)} Row=${Lot} isOpen />
    <${Group} title="Skipped" rows=${others} Row=${Skipped} isOpen=${others.length <= FEW} />
    <${Group} title="Read" rows=${lots.filter(isPlain)} Row=${Lot} isOpen />`;
}

function Group({ title, rows, Row, isOpen }) {
  const [shown, setShown] = useState(STEP);
  if (!rows.length) return null;
  const row = (each) => html`<${Row} key="${each.row} ${each.label ?? each.text} ${each.size} ${each.location}" ...${each} />`;
  return html`
    <details class="panel" open=${isOpen}>
      <summary>${title}: ${rows.length.toLocaleString("en")}</summary>
      <ul class="rows">${rows.slice(0, shown).map(row)}</ul>
      ${rows.length > shown && html`
        <button type="button" class="further" onClick=${() => setShown(shown + STEP)}>
          More of ${counted(rows.length - shown, "other row")}
        </button>`}
    </details>`;
}

function Lot(lot) {
  const { wine, label } = lot;
  const doubts = doubtsOf(wine, lot);
  const isMatchDoubted = doubts.some((doubt) => doubt.includes(`match: ${wine.match}`));
  const match = wine.match !== "sure" && !isMatchDoubted && `match: ${wine.match}`;
  return html`
    <li>
      <${Glass} wine=${wine} />
      <div>
        <strong>${label}</strong>
        <p class="place"><${WineLink} wine=${wine}>${wine.name}<//></p>
        <p class="quiet">${joined([lot.prices, stock(lot), !lot.page && lot.row > 0 && `row ${lot.row}`, match])}</p>
        ${lot.reading === "likely" && html`<p class="quiet">Likely, not sure, to be read rightly.</p>`}
        <${LastNote} lot=${lot} />
        <${Doubts} doubts=${doubts} />
      </div>
      <${Drink} lot=${lot} />
      <${Correction} row=${lot}><${Strip} lot=${lot} /><//>
    </li>`;
}

function Skipped(skipped) {
  const { row, page, text, reason } = skipped;
  return html`
    <li>
      <div><strong>${text}</strong><p class="quiet">${joined([reason, page ? `page ${page}` : `row ${row}`])}</p></div>
      <${Correction} row=${skipped} />
    </li>`;
}
