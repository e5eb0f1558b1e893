// Giving the page a file or a photo, seeing it read, and choosing which list the wines come from.

import { dismiss, intakes, isPicture, isReading, stopReading } from "../files.js";
import { counted, html, useEffect, useRef, useState } from "../html.js";
import { addListOrJournal } from "../journal.js";
import { kept } from "../kept.js";
import { addList, addPages, choose, chosenList } from "../lists.js";
import { changed } from "../state.js";
import { Ask, Opener } from "./fields.js";
import { Icon } from "./icons.js";
import { Trouble } from "./outcome.js";
import { Pasting, WithPasting } from "./pasting.js";

/** Photos that wait for the person to say whether they are further pages of the list in use. */
let undecided = [];

function setUndecided(photos) {
  undecided = photos;
  changed();
}

function addOrOffer(files) {
  const mayJoin = chosenList()?.reading && files.every(isPicture) && !isReading("list");
  if (mayJoin) setUndecided([...undecided, ...files]);
  else addListOrJournal(files);
}

/** With `camera`, a phone opens its camera at once. With `single`, only one file can be chosen. */
export function FileButton({ camera, single, onFiles, label, children }) {
  function onChange({ target }) {
    if (target.files.length) onFiles([...target.files]);
    target.value = "";
  }
  const takes = camera ? { accept: "image/*", capture: "environment" } : { multiple: !single };
  return html`
    <label class="button ${camera ? "camera" : ""}" title=${label}>
      <${Icon} name=${camera ? "camera" : "file"} />${children}
      <input type="file" class="unseen" aria-label=${label} onChange=${onChange} ...${takes} />
    </label>`;
}

/** For a list that was photographed or printed. */
export function AddPage({ list }) {
  return list.reading && html`<${FileButton} camera onFiles=${(pages) => addPages(list, pages)}>Add a page<//>`;
}

export function DropZone({ onFiles, children }) {
  const [isOver, setOver] = useState(false);
  function handle(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
  }
  return html`
    <div class="drop ${isOver ? "over" : ""}" onDragOver=${handle} onDragLeave=${handle} onDrop=${handle}>
      ${children}
    </div>`;
}

/** `none` is what choosing no list is called, or null if one of the `lists` is always used. */
export function Source({ none = "Any wine", lists = kept.lists }) {
  if (!lists.length) {
    return html`
      <${WithPasting} kind="list">
        <${FileButton} camera onFiles=${addList}>Photograph a list<//>
        <${FileButton} onFiles=${addListOrJournal} label="Open a file of wines">File<//>
      <//>`;
  }
  return html`
    <${WithPasting} kind="list" terse>
      <select aria-label="Choose from" value=${chosenList()?.id ?? ""} onChange=${({ target }) => choose(target.value)}>
        ${none && html`<option value="">${none}</option>`}
        ${lists.map((list) => html`<option value=${list.id}>From ${list.name}</option>`)}
      </select>
      <${FileButton} camera onFiles=${addOrOffer} label="Photograph a list" />
      <${FileButton} onFiles=${addOrOffer} label="Open a file of wines" />
    <//>`;
}

/** How the reading of a file is going. It is shown in every view, and its children float with it. */
export function Intake({ children }) {
  const all = [...intakes].map(([kind, each]) => ({ kind, ...each }));
  const refused = all.filter(({ problem }) => problem);
  const underWay = all.filter(({ problem }) => !problem);
  return html`
    ${undecided.length > 0 && html`<${Offer} photos=${undecided} list=${chosenList()} />`}
    ${refused.map((each) => html`<${Refused} key=${each.kind} ...${each} />`)}
    <div class="intakes">${children}${underWay.map((each) => html`<${Progress} ...${each} />`)}</div>`;
}

function Offer({ photos, list }) {
  const box = useRef();
  useEffect(() => box.current.querySelector("button").focus(), []);
  const choice = (add) => () => {
    setUndecided([]);
    add(photos);
  };
  const what = photos.length > 1 ? `Are these ${photos.length} photos` : "Is this photo";
  return html`
    <div class="panel stack offer" role="group" aria-label="New photo" ref=${box}>
      <p>${what} ${list?.reading ? `more of “${list.name}”, or ` : ""}another list?</p>
      <div class="actions">
        ${list?.reading && html`
          <button type="button" class="primary" onClick=${choice((pages) => addPages(list, pages))}>Add to this list</button>`}
        <button type="button" onClick=${choice(addList)}>Start a new list</button>
        <button type="button" onClick=${() => setUndecided([])}>Discard</button>
      </div>
    </div>`;
}

function Progress({ kind, name, files, progress: { sent = 1, read } }) {
  const isSent = sent >= 1;
  const value = isSent ? read : sent;
  const what = files.length > 1 ? counted(files.length, "file") : name;
  return html`
    <div class="intake">
      <p role="status">${isSent ? "Reading" : "Sending"} ${what}… <small>You can go on typing.</small></p>
      <button type="button" onClick=${() => stopReading(kind)}>Stop</button>
      <progress key=${value === undefined} aria-label="Progress" ...${value === undefined ? {} : { value }} />
    </div>`;
}

function Refused({ kind, name, files, problem, retry }) {
  const [isPasting, setPasting] = useState(false);
  const mayBeTable = kind === "list" && !files.some(isPicture) && /not look like|no column/.test(problem.message);
  const inUse = kind === "menu" ? kept.menu : chosenList();
  return html`
    <${Trouble} heading="${name} ${problem.wants ? "is waiting" : "was not kept"}." problem=${problem} retry=${retry}>
      ${inUse && html`<p class="quiet">You still have ${inUse.name}.</p>`}
      ${mayBeTable && html`
        <p class="quiet">If it is a table, which column names the wines?</p>
        <${Ask} name="name column" label="The column of names" placeholder="Heading or number" button="Read it"
          needs="Give the column’s heading, or its number." suggest=${() => []}
          onAsk=${(heading) => addList(files, { [heading]: "name" })} />`}
      ${files.some(isPicture) && html`
        <${Opener} isOpen=${isPasting} onToggle=${setPasting}>Paste its text<//>`}
      <button type="button" onClick=${() => dismiss(kind)}>Dismiss</button>
      ${isPasting && html`<${Pasting} kind=${kind} />`}
    <//>`;
}
