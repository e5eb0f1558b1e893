// Reading the text in one box. For each step along a line, the network gives the chance of every character.

import { modelFile, networkOf, outputFor } from "./networks.js";

const LINE_HEIGHT = 48;
const SHORTEST_LINE = 320; // A shorter one is padded, as RapidOCR does.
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
    const [topLeft, ...others] = box;
    return this.#read(picture, shapeOf(box) <= 1 / TALL ? [...others, topLeft] : box, 1);
  }

  /** The same, but stretched and never turned, which parts doubled figures. */
  readWider(picture, box) {
    return this.#read(picture, box, WIDER);
  }

  async #read(picture, box, stretch) {
    const width = Math.ceil(stretch * LINE_HEIGHT * shapeOf(box));
    const { data } = await outputFor(this.network, picture, box, width, LINE_HEIGHT, Math.max(width, SHORTEST_LINE));
    return spelled(data, this.characters);
  }
}

/** A box's width over its height. */
function shapeOf([topLeft, topRight, bottomRight, bottomLeft]) {
  const distance = ([ax, ay], [bx, by]) => Math.max(Math.floor(Math.hypot(ax - bx, ay - by)), 1);
  const width = Math.max(distance(topLeft, topRight), distance(bottomLeft, bottomRight));
  return width / Math.max(distance(topLeft, bottomLeft), distance(topRight, bottomRight));
}

/** The likeliest character at each step, less repeats and blanks, with the mean of their chances. */
function spelled(chances, characters) {
  let [text, sum, count, previous] = ["", 0, 0, 0];
  for (let step = 0; step < chances.length; step += characters.length) {
    let best = 0;
    for (let each = 1; each < characters.length; each++) {
      if (chances[step + each] > chances[step + best]) best = each;
    }
    if (best && best !== previous) [text, sum, count] = [text + characters[best], sum + chances[step + best], count + 1];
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
