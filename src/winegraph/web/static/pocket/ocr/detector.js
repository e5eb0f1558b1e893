// Finding where the text is. The network gives each pixel's chance of lying in the core of a line of text.

import { cut, LINEAR, upright } from "./cuts.js";
import { modelFile, networkOf, outputFor } from "./networks.js";
import { LONGEST_SIDE } from "./pictures.js";
import { boxesOf } from "./shapes.js";

const SHORTEST_SIDE = 736; // A smaller picture is scaled up, as RapidOCR does.
const STEP = 32; // The network takes only multiples of this.
// The network needs about 200 bytes a pixel, so these set the peak of memory. A large picture leaves it less room.
const MOST_PIXELS = { whole: 800_000, band: 600_000 };
const MARGIN = 64; // The edge of a band is seen without its surroundings, so the next band stands in for it.
const SAME_LINE = 10; // In pixels.

/** Boxes in reading order, each four [x, y], clockwise from the top left. `onShare` is told how much is done. */
export async function boxesIn(picture, onShare) {
  const map = await chancesIn(picture, onShare);
  const placed = (at, side) => Math.min(Math.max(Math.round((at * picture[side]) / map[side]), 0), picture[side] - 1);
  return inReadingOrder(boxesOf(map).map((box) => box.map(([x, y]) => [placed(x, "width"), placed(y, "height")])));
}

async function chancesIn(picture, onShare) {
  const sides = [picture.width, picture.height];
  const scale = Math.min(Math.max(SHORTEST_SIDE / Math.min(...sides), 1), LONGEST_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => inSteps(Math.floor(side * scale)));
  const chances = new Float32Array(width * height);
  const network = await networkOf(await modelFile("det.onnx"));
  for (const { start, trusted, end } of bandsOf(width, height)) {
    const [top, bottom] = [start, end].map((y) => (y * picture.height) / height);
    const band = cut(picture, upright(0, top, picture.width, bottom), width, end - start, LINEAR);
    chances.set((await outputFor(network, band)).subarray((trusted - start) * width), trusted * width);
    onShare(end / height);
  }
  await network.release();
  return { width, height, chances };
}

/** The nearest multiple of the step. A tie goes to the even one, as in Python. */
function inSteps(length) {
  const steps = length / STEP;
  return STEP * (steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps));
}

/**
 * Even, overlapping ranges of rows. Each is trusted from past its margin until the next one takes over.
 * They span the whole width, since a seam across a line can split a word or a price.
 */
function bandsOf(width, height) {
  if (width * height <= MOST_PIXELS.whole) return [{ start: 0, trusted: 0, end: height }];
  const highest = Math.floor(MOST_PIXELS.band / width / STEP) * STEP;
  const count = Math.ceil((height - 2 * MARGIN) / (highest - 2 * MARGIN));
  const startOf = (at) => inSteps((at * (height - 2 * MARGIN)) / count);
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
