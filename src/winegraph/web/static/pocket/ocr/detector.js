// Finding where the text is. The network gives each pixel's chance of lying in the core of a line of text.

import { cut, LINEAR, upright } from "./cuts.js";
import { modelFile, networkOf, outputFor } from "./networks.js";
import { boxesOf } from "./shapes.js";

const SHORTEST_SIDE = 736; // A smaller picture is scaled up, as RapidOCR does.
const STEP = 32; // The network takes only multiples of this.
const TILE_PIXELS = 850_000; // The network needs about 200 bytes for each, so this sets the peak of memory.
const MARGIN = 32; // The edge of a tile is seen without its surroundings, so the next tile stands in for it.
const SAME_LINE = 10; // In pixels.

/** Boxes in reading order, each four [x, y], clockwise from the top left. `onShare` is told how much is done. */
export async function boxesIn(picture, onShare) {
  const map = await chancesIn(picture, onShare);
  const placed = (at, side) => Math.min(Math.max(Math.round((at * picture[side]) / map[side]), 0), picture[side] - 1);
  return inReadingOrder(boxesOf(map).map((box) => box.map(([x, y]) => [placed(x, "width"), placed(y, "height")])));
}

async function chancesIn(picture, onShare) {
  const scale = Math.max(SHORTEST_SIDE / Math.min(picture.width, picture.height), 1);
  const [width, height] = [picture.width, picture.height].map((side) => inSteps(Math.floor(side * scale)));
  const chances = new Float32Array(width * height);
  const network = await networkOf(await modelFile("det.onnx"));
  const tiles = tilesOf(width, height);
  for (const [at, { rows, columns }] of tiles.entries()) {
    const [left, right] = [columns.start, columns.end].map((x) => (x * picture.width) / width);
    const [top, bottom] = [rows.start, rows.end].map((y) => (y * picture.height) / height);
    const across = columns.end - columns.start;
    const tile = cut(picture, upright(left, top, right, bottom), across, rows.end - rows.start, LINEAR);
    const data = await outputFor(network, tile);
    for (let y = rows.trusted; y < rows.end; y++) {
      const row = data.subarray((y - rows.start) * across, (y - rows.start + 1) * across);
      chances.set(row.subarray(columns.trusted - columns.start), y * width + columns.trusted);
    }
    onShare((at + 1) / tiles.length);
  }
  await network.release();
  return { width, height, chances };
}

/** The nearest multiple of the step. A tie goes to the even one, as in Python. */
function inSteps(length) {
  const steps = length / STEP;
  return STEP * (steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps));
}

/** Few and squarish, since a tile gives slightly other boxes than the whole picture would. */
function tilesOf(width, height) {
  const longest = (spans) => Math.max(...spans.map(({ start, end }) => end - start));
  let [across, down] = [spansOf(width, 1), spansOf(height, 1)];
  while (longest(across) * longest(down) > TILE_PIXELS) {
    if (longest(across) > longest(down)) across = spansOf(width, across.length + 1);
    else down = spansOf(height, down.length + 1);
  }
  return down.flatMap((rows) => across.map((columns) => ({ rows, columns })));
}

/** Even, overlapping parts of a side. Each is trusted from past its margin until the next one takes over. */
function spansOf(side, count) {
  const startOf = (at) => inSteps((at * (side - 2 * MARGIN)) / count);
  return Array.from({ length: count }, (_, at) => ({
    start: startOf(at),
    trusted: at && startOf(at) + MARGIN,
    end: startOf(at + 1) + 2 * MARGIN,
  }));
}

function inReadingOrder(boxes) {
  const [left, top] = [(box) => box[0][0], (box) => box[0][1]];
  const lines = [];
  for (const box of boxes.sort((one, other) => top(one) - top(other))) {
    if (!lines.length || top(box) - top(lines.at(-1).at(-1)) >= SAME_LINE) lines.push([]);
    lines.at(-1).push(box);
  }
  return lines.flatMap((line) => line.sort((one, other) => left(one) - left(other)));
}
