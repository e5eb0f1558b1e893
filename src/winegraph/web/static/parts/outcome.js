// An answer, the wait for it, or the reason that there is none.

import { retryAll, useRetry, useTask } from "../answers.js";
import { post } from "../api.js";
import { download } from "../files.js";
import { createContext, html, useContext, useEffect, useRef, useState } from "../html.js";
import { site } from "../pocket/site.js";
import { fieldQuoted, respelt } from "../spelling.js";
import { ask, edits, here } from "../state.js";
import { FetchPhotoReader } from "./downloads.js";
import { Applied } from "./filters.js";

const NEAREST = "The nearest names that I know:";
const A_WHILE = 1500; // Milliseconds. A quicker answer comes with no flicker of a Stop button.

const IsStale = createContext(false);

/** Within an Outcome, whether it shows the answer to anything but what its form says. */
export const useStale = () => useContext(IsStale);

/**
 * `answer` is what useAnswer gives, and `status` says in a line what it answers. `form` names all the fields that it
 * depends on, its subject first. Filters among them are named. Once one of them is edited, the answer is marked and
 * cannot be printed or saved, and `onUpdate` asks again.
 *
 * When `subject` changes, the first element with the class "lead" comes into view; if it is null, nothing does.
 * `onName` gets a name that is picked in place of the subject, and `remedies` go beside a problem.
 */
export function Outcome({ answer, status, form = [], onUpdate, subject, waiting = "Pouring…", onName, remedies, children }) {
  const { value, problem, busy } = answer;
  const results = useRef();
  const revealed = useRef();

  useEffect(() => {
    if (busy || !value || subject === null || revealed.current === subject) return;
    revealed.current = subject;
    results.current.querySelector(".lead")?.scrollIntoView({ block: "nearest" });
  }, [busy, value, subject]);

  const { query } = here();
  const edited = edits(form);
  const isEdited = Boolean(value) && Object.keys(edited).length > 0;
  const isStale = isEdited || busy;
  const misspelt = problem && fieldQuoted(problem.message, form, query);
  const isSubject = onName && misspelt === form[0];
  const respell = (name) => ask({ [misspelt]: respelt(query.get(misspelt), name) });
  const applied = html`<${Applied} form=${form} />`;
  return html`
    <div class="outcome ${isStale ? "stale" : ""}">
      <p class="status ${busy ? "waiting" : ""}" role="status">${busy ? waiting : value && status}</p>
      <${Stop} ...${answer} />
      ${value && applied}
      <div aria-live="polite">
        ${isEdited && html`
          <p class="doubt edited">
            <span>The form has changed since this answer.</span>
            <button type="button" class="link" onClick=${() => (onUpdate ? onUpdate() : ask(edited))}>Update</button>
          </p>`}
      </div>
      <div class="results" ref=${results} aria-busy=${busy}>
        <${IsStale.Provider} value=${isStale}>${value && children}<//>
      </div>
      ${problem && html`
        <${Trouble} ...${answer} onName=${misspelt && !isSubject ? respell : onName}>
          ${remedies}${!value && !problem.passing && applied}
        <//>`}
    </div>`;
}

/** It takes what useAnswer or useTask gives, and shows once that has been busy for a while. */
export function Stop({ busy, stop }) {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    if (!busy) return setSlow(false);
    const wait = setTimeout(() => setSlow(true), A_WHILE);
    return () => clearTimeout(wait);
  }, [busy]);
  return busy && isSlow && stop && html`<button type="button" class="link stop" onClick=${stop}>Stop</button>`;
}

/** A problem comes into view, with every way forward that there is. If it lacks the photo reader, `retry` follows that. */
export function Trouble({ problem, retry, onName, question = NEAREST, heading, staysPut, children }) {
  const box = useRef();
  useEffect(() => {
    if (!staysPut) box.current.scrollIntoView({ block: "nearest" });
  }, [problem]);

  useRetry(problem, retry);
  const lacksReader = problem.wants === "photos" && site.photos.state !== "ready";
  const lackedReader = useRef(false);
  useEffect(() => {
    if (lackedReader.current && site.photos.state === "ready") retry();
    lackedReader.current = lacksReader;
  }, [lacksReader]);

  const mayRetry = !lacksReader && Boolean(problem.passing || problem.wants);
  const names = onName ? (problem.nearest ?? []) : [];
  const message = names.length ? problem.message.split(/ Nearest known names:| Which\? /)[0] : problem.message;
  return html`
    <div class="problem" ref=${box}>
      <p role="alert">${heading && html`<strong>${heading} </strong>`}${message}</p>
      <${Names} question=${question} names=${names} onName=${onName} />
      <div class="actions">
        ${lacksReader && html`<${FetchPhotoReader} />`}
        ${mayRetry && html`<button type="button" class="primary" onClick=${() => retryAll(retry)}>Try again</button>`}
        ${children}
      </div>
    </div>`;
}

/** A button that saves what a route answers to `await request(signal)`, as a file of this name. */
export function Save({ route, request, name, children }) {
  const isStale = useStale();
  const task = useTask();
  async function save(signal) {
    const table = await post(route, await request(signal), signal);
    download(new File([table], name, { type: table.type }));
  }
  return html`
    <button type="button" disabled=${isStale} onClick=${() => task.run(save)}>${task.busy ? "Saving…" : children}</button>
    <${Stop} ...${task} />
    ${task.problem && html`<${Trouble} ...${task} />`}`;
}

export function Names({ question, names, onName }) {
  if (!names.length) return null;
  const chip = (name) => html`<button type="button" class="chip" onClick=${() => onName(name)}>${name}</button>`;
  return html`<p class="chips names"><span>${question}</span>${names.map(chip)}</p>`;
}

export function Notes({ notes }) {
  return notes.length > 0 && html`<ul class="notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>`;
}
