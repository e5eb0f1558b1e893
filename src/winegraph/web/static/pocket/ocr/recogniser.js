// Reading the text in one box. For each step along a line, the network gives the chance of every character.

import { cut, LINEAR, OPENCV_CUBIC, PILLOW_CUBIC, upright } from "./cuts.js";
import { modelFile, networkOf, outputFor } from "./networks.js";
import { turned } from "./pictures.js";

const LINE_HEIGHT = 48;
const SHORTEST_LINE = 320; // A shorter one is padded, as RapidOCR does.
const QUICK = { width: 200, padding: 32, confidence: 0.99 }; // More padding seldom alters so sure a reading.
const TALL = 1.5; // A box so much higher than wide is read on its side.
const WIDER = 1.4; // For a second reading.
const CHARACTERS_KEY = "\n\tcharacter\x12"; // How that entry of a model's metadata begins, in Protocol Buffers.

export class Recogniser {
  static async load() {
    const file = await modelFile("rec.onnx");
    return new Recogniser(await networkOf(file), ["", ...charactersIn(file), " "]);
  }

  constructor(network, characters) {
    Object.assign(this, { network, characters });
  }

  /** Gives `{ text, confidence }`. */
  read(picture, box) {
    const [width, height] = sizeOf(box).map(Math.floor);
    const line = turned(cut(picture, box, width, height, OPENCV_CUBIC), height >= TALL * width ? 90 : 0);
    const scaledWidth = Math.ceil((LINE_HEIGHT * line.width) / line.height);
    return this.#spell(cut(line, upright(0, 0, line.width, line.height), scaledWidth, LINE_HEIGHT, LINEAR));
  }

  /** The same, but stretched and never turned, which parts doubled figures. */
  readWider(picture, box) {
    const [width, height] = sizeOf(box);
    const scaledWidth = Math.max(Math.round((WIDER * LINE_HEIGHT * width) / height), 1);
    return this.#spell(cut(picture, box, scaledWidth, LINE_HEIGHT, PILLOW_CUBIC));
  }

  /** Most of a padded price is padding. So a short line gets little at first, and the rest only if it is in doubt. */
  async #spell(line) {
    const paddedTo = async (width) => spelled(await outputFor(this.network, line, width), this.characters);
    const quick = line.width <= QUICK.width && (await paddedTo(line.width + QUICK.padding));
    return quick && quick.confidence >= QUICK.confidence ? quick : paddedTo(Math.max(line.width, SHORTEST_LINE));
  }
}

/** A box's width and height. */
function sizeOf([topLeft, topRight, bottomRight, bottomLeft]) {
  const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
  return [
    Math.max(distance(topLeft, topRight), distance(bottomLeft, bottomRight), 1),
    Math.max(distance(topLeft, bottomLeft), distance(topRight, bottomRight), 1),
  ];
}

/** The likeliest character at each step, less repeats and blanks, with the mean of their chances. */
function spelled(chances, characters) {
  let [text, sum, count, previous] = ["", 0, 0, 0];
  for (let step = 0; step < chances.length; step += characters.length) {
    let best = 0;
    for (let each = 1; each < characters.length; each++) {
      if (chances[step + each] > chances[step + best]) best = each;
    }
    if (best && best !== previous) {
      text += characters[best];
      sum += chances[step + best];
      count++;
    }
    previous = best;
  }
  return { text, confidence: count && sum / count };
}

/** ONNX Runtime does not show a model's metadata in a browser. The characters end the file, one to a line. */
function charactersIn(file) {
  const key = new TextEncoder().encode(CHARACTERS_KEY);
  const entry = file.findLastIndex((_, at) => key.every((byte, offset) => file[at + offset] === byte));
  if (entry < 0) throw new Error("The recogniser's model lists no characters.");
  const value = file.subarray(entry + key.length);
  const endOfLength = value.findIndex((byte) => byte < 0x80);
  return new TextDecoder().decode(value.subarray(endOfLength + 1)).split("\n");
}
