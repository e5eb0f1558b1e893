// Small drawings. Each stands beside words that say the same.

import { html } from "../html.js";

const PATHS = {
  pair: "M3 18h18M5 15a7 7 0 0 1 14 0zM12 8V6m-2 0h4",
  wine: "M8 3h8c2 6 1 10-4 11C7 13 6 9 8 3zM12 14v7m-4 0h8",
  cellar: "M10.5 2h3v5c2 1 2.5 2.5 2.5 4v11H8V11c0-1.5.5-3 2.5-4zM8 13h8m-8 5h8",
  tonight: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  menu: "M6 3h12v18H6zM9 8h6m-6 4h6m-5 4h4",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14",
  kept: "M4 5h16v4H4zM5.5 9v10h13V9M10 13h4",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 16.5a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7z",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6m-6 4h4",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
};
const FLUTE = {
  bowl: "M11 2h10c1 14 0 26-5 28C11 28 10 16 11 2z",
  wine: "M10.7 9h10.6c.2 11-1.3 19.4-5.3 21-4-1.6-5.5-10-5.3-21z",
};
const GOBLET = {
  bowl: "M7 4h18c5 14 2 24-9 26C5 28 2 18 7 4z",
  wine: "M4.4 16h23.2c.3 8-3.6 12.6-11.6 14-8-1.4-11.9-6-11.6-14z",
};

export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

export function Glass({ wine }) {
  const shape = wine.sparkling ? FLUTE : GOBLET;
  return html`
    <svg class="glass" viewBox="0 0 32 48" aria-hidden="true" data-colour=${wine.colour}>
      <path class="poured" d=${shape.wine} />
      <path d="${shape.bowl}M16 30v16m-7 0h14" />
    </svg>`;
}
