// What the app says of itself: that it is starting, whether it works offline, and that an update waits.

import { html, useState } from "../html.js";
import { restart, site } from "../pocket/site.js";
import { Download, FetchPhotoReader, progressOf } from "./downloads.js";

const OFFLINE = {
  absent: "Not yet ready to use offline",
  fetching: "Fetching the rest, for use offline",
  stalled: "Not ready offline: the download stalled",
  ready: "Ready to use offline",
};

/** One line on every view. It always has the same height, so that nothing moves when it changes. */
export function Readiness() {
  const { engine, loading, offline } = site;
  const phases = { failed: "WineGraph could not start", starting: "Starting: you can ask already" };
  const words = phases[engine] ?? (loading ? "Fetching what the answer needs" : OFFLINE[offline.state]);
  const fetching = loading ?? (offline.state === "fetching" ? offline : null);
  const amount = fetching?.total > 0 ? { value: fetching.done, max: fetching.total } : null;
  return html`
    <aside class="readiness" aria-label="The app">
      <p><span aria-live="polite">${words}</span>${amount && ` · ${progressOf(fetching)}`}</p>
      ${(amount || engine === "starting") && html`<progress key=${!amount} aria-label=${words} ...${amount} />`}
    </aside>`;
}

/** What needs a decision. It floats above the page. */
export function Notices() {
  const [isPutOff, putOff] = useState(false);
  if (site.update && !isPutOff) {
    return html`
      <div class="intake">
        <p role="status">A new version is ready.</p>
        <div class="actions">
          <button type="button" class="link" onClick=${() => putOff(true)}>Later</button>
          <button type="button" class="primary" onClick=${restart}>Restart</button>
        </div>
      </div>`;
  }
  return site.engine === "failed" && html`
    <div class="intake">
      <p role="alert">${site.problem}</p>
      <button type="button" onClick=${() => location.reload()}>Reload</button>
    </div>`;
}

/** The same at length, for "Kept here". */
export function AboutTheApp() {
  const { offline, photos } = site;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return html`
    <section class="panel stack">
      <h2>Offline</h2>
      ${offline.state === "fetching"
        ? html`<${Download} label=${OFFLINE.fetching} ...${offline} />`
        : html`<p>${OFFLINE[offline.state]}.</p>`}
      ${offline.state === "stalled" && html`
        <p class="quiet">It has ${progressOf(offline)}, and keeps trying. Check your signal, and that there is room.</p>`}
      ${photos.state === "ready"
        ? html`<p>The photo reader is here too.</p>`
        : html`
          <p class="quiet">Photos need a reader, which is fetched only when you ask. Pasted text does not.</p>
          <${FetchPhotoReader} />`}
      ${site.update && html`<button type="button" onClick=${restart}>Restart with the new version</button>`}
    </section>
    ${!isInstalled && html`
      <section class="panel stack">
        <h2>On your home screen</h2>
        <p><strong>iPhone:</strong> in Safari, press Share, then Add to Home Screen.</p>
        <p><strong>Android:</strong> in the browser’s menu, choose Add to Home screen or Install.</p>
        <p class="quiet">
          Then open it there once with a signal. It may start with nothing kept: a backup carries your lists over.
        </p>
      </section>`}`;
}
