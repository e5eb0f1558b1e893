// In the app, a large download: how far it has got, and the button that fetches the photo reader.

import { useTask } from "../answers.js";
import { html } from "../html.js";
import { fetchPhotoReader, site } from "../pocket/site.js";

const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

export const progressOf = ({ done, total }) => `${megabytes(done)} of ${megabytes(total)} MB`;

export function Download({ label, done, total }) {
  return html`
    <div class="download">
      <p class="quiet">${label}: ${progressOf({ done, total })}</p>
      <progress aria-label=${label} value=${done} max=${total} />
    </div>`;
}

export function FetchPhotoReader() {
  const { state, done, total } = site.photos;
  const task = useTask();
  if (state === "fetching") return html`<${Download} label="Fetching the photo reader" ...${site.photos} />`;
  return html`
    ${task.problem && html`<p class="hint" role="alert">${task.problem.message}</p>`}
    <button type="button" class="primary" disabled=${task.busy} onClick=${() => task.run(fetchPhotoReader)}>
      Get the photo reader${total > 0 && `, ${Math.ceil((total - done) / 1e6)}\u00a0MB`}
    </button>`;
}
