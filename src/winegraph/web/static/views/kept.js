// All that this browser keeps, and a way to remove any of it or to back it up.

import { bytesOf, dismiss, intakes } from "../files.js";
import { counted, html } from "../html.js";
import { setReceipt } from "../journal.js";
import { forgetEverything, forgetTypingEverywhere, kept } from "../kept.js";
import { forgetCorrection, forgetList, forgetRole, journalOf, labelOf } from "../lists.js";
import { chooseMarket, countryOf, known } from "../market.js";
import { forgetMenu } from "../menus.js";
import { roleTitle } from "../parts/columns.js";
import { inWords } from "../parts/correction.js";
import { AboutTheApp } from "../parts/readiness.js";
import { Safekeeping } from "../parts/safekeeping.js";
import { isApp } from "../pocket/site.js";
import { remove } from "../removing.js";
import { remembered } from "../state.js";

const SHOWN = 200; // characters of the typed text

export function KeptView() {
  const lists = kept.lists.map((list) => item(list.name, sizeOf(list), () => forgetList(list)));
  const menus = kept.menu ? [item(kept.menu.name, sizeOf(kept.menu), forgetMenu)] : [];
  const corrections = kept.lists.flatMap((list) =>
    list.corrections.map((each) =>
      item(`${labelOf(each)}, in ${list.name}`, inWords(each), () => forgetCorrection(list, each)),
    ),
  );
  const roles = kept.lists.flatMap((list) =>
    Object.entries(list.roles).map(([heading, role]) =>
      item(`${heading}, in ${list.name}`, roleTitle(role), () => forgetRole(list, heading)),
    ),
  );
  const market = known.markets.find(({ code }) => code === kept.market);
  const where = kept.market ? [item(market ? countryOf(market) : kept.market, "Its shops and prices", () => chooseMarket())] : [];
  const texts = remembered().join(" · ");
  const typed = texts ? [item("What you typed and asked", texts.slice(0, SHOWN), forgetTypingEverywhere)] : [];
  const groups = Object.entries({
    "Cellars and wine lists": lists,
    Menu: menus,
    "Corrected wines": corrections,
    "Chosen columns": roles,
    "Where you buy": where,
    "Until this tab is closed": typed,
  }).filter(([, items]) => items.length);

  function removeAll() {
    [...intakes.keys()].forEach(dismiss);
    setReceipt(null);
    remove("everything", forgetEverything);
  }

  return html`
    <div class="hero titled">
      <h1>Kept in this browser</h1>
      <p class="quiet">
        ${isApp ? "None of this leaves your device." : "The server saves none of this."} Your questions are also in the browser’s history.
      </p>
    </div>
    <div class="sheet stack">
      ${groups.map(([title, items]) => html`
        <section key=${title} class="panel"><h2>${title}</h2><ul class="rows">${items}</ul></section>`)}
      <p class="tagline" role="status">${!groups.length && "Nothing is kept."}</p>
      ${groups.length > 0 && html`<button type="button" class="link" onClick=${removeAll}>Remove everything</button>`}
      <${Safekeeping} />
      ${isApp && html`<${AboutTheApp} />`}
    </div>`;
}

function item(name, detail, forget) {
  return html`
    <li>
      <div><strong>${name}</strong><p class="quiet">${detail}</p></div>
      <button type="button" class="link" aria-label="Remove ${name}" onClick=${() => remove(name, forget)}>Remove</button>
    </li>`;
}

function sizeOf(record) {
  const { files } = record;
  const size = `${counted(files.length, "file")}, ${Math.ceil(bytesOf(files) / 1000).toLocaleString("en")} kB`;
  const entries = journalOf(record).length;
  const parts = [files.length && size, entries && counted(entries, "journal entry", "journal entries")];
  return parts.filter(Boolean).join(" · ") || "Empty";
}
