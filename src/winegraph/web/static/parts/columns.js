// A table's columns, each with a few of its values and a choice of what it holds.

import { useTask } from "../answers.js";
import { capital, html, useState } from "../html.js";
import { headingOf, setRole } from "../lists.js";
import { joined } from "./cards.js";
import { Stop, Trouble } from "./outcome.js";

const TITLES = {
  ignore: "Not used",
  glass: "Price of a glass",
  cost: "Price paid",
  type: "Colour or type",
  from: "Drink from",
  to: "Drink by",
  window: "Years to drink it in",
  left: "Number left",
  bought: "Number bought",
  consumed: "Number drunk",
  note: "Tasting note",
};

export const roleTitle = (role) => TITLES[role] ?? capital(role.replaceAll("_", " "));

export function Columns({ list, columns, roles }) {
  if (!columns.length || !list) return null;
  const sorted = roles.toSorted((one, other) => roleTitle(one).localeCompare(roleTitle(other)));
  const row = (column) => html`<${Column} list=${list} column=${column} roles=${sorted} />`;
  return html`
    <details class="panel">
      <summary>Columns: ${columns.filter((column) => column.role).length} of ${columns.length} used</summary>
      <ul class="rows">${columns.map(row)}</ul>
    </details>`;
}

function Column({ list, column, roles }) {
  const task = useTask();
  const [picked, setPicked] = useState("");
  const heading = headingOf(column);
  const title = column.heading || `Column ${column.number}`;
  const current = column.role || "ignore";
  const isChosen = Object.hasOwn(list.roles, heading);

  function onChange({ target: { value } }) {
    setPicked(value);
    task.run((signal) => setRole(list, heading, value || undefined, signal));
  }

  return html`
    <li class="column">
      <div>
        <strong>${joined([column.sheet, title])}</strong>${isChosen && html` <span class="said">your choice</span>`}
        <p class="quiet">${joined(column.values) || "Empty"}</p>
      </div>
      <select aria-label="What ${title} holds" value=${task.busy ? picked : current} onChange=${onChange}>
        ${isChosen && html`<option value="">Guess again</option>`}
        ${roles.map((role) => html`<option key=${role} value=${role}>${roleTitle(role)}</option>`)}
      </select>
      <${Stop} ...${task} />
      ${task.problem && html`<${Trouble} ...${task} />`}
    </li>`;
}
