// Reading the label of a bottle from a photo.

import { useTask } from "../answers.js";
import { post } from "../api.js";
import { encoded } from "../files.js";
import { html } from "../html.js";
import { FileButton } from "./intake.js";
import { Stop, Trouble } from "./outcome.js";

/** `title` is on the camera's button, and the children stand beside it. `onRead` gets { text, tells_colour }. */
export function BottlePhoto({ title, onRead, children }) {
  const reading = useTask();

  function read([photo]) {
    reading.stop?.();
    reading.run(async (signal) => onRead(await post("label", await encoded(photo, "The photo"), signal)));
  }

  return html`
    <div class="stack">
      <div class="source">
        <${FileButton} camera onFiles=${read}>${title}<//>
        <${FileButton} single onFiles=${read} label="Open a photo of a label">File<//>
        ${children}
      </div>
      ${reading.busy && html`<p class="quiet waiting" role="status">Reading the label…</p><${Stop} ...${reading} />`}
      ${reading.problem && html`<${Trouble} ...${reading} />`}
    </div>`;
}
