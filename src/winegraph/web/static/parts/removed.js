// The offer to undo a removal. It floats over every view until it is closed.

import { html } from "../html.js";
import { dismissRemovals, removals } from "../removing.js";

export function Removed() {
  const last = removals.at(-1);
  return html`
    <div class="removed ${last ? "intake" : ""}" aria-live="polite">
      ${last && html`
        <p>Removed: ${last.what}.</p>
        <div class="actions">
          <button type="button" onClick=${last.undo}>Undo</button>
          <button type="button" class="link close" aria-label="Close" onClick=${dismissRemovals}>×</button>
        </div>`}
    </div>`;
}
