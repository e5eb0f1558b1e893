// Running a neural network on part of a picture, with ONNX Runtime.

import * as ort from "../../../runtime/photos/ort.wasm.min.mjs";

const FOLDER = new URL("../../../runtime/photos/", import.meta.url);
const CHANNELS = 3;

Object.assign(ort.env.wasm, { wasmPaths: FOLDER.href, numThreads: 1 });

export async function modelFile(name) {
  const response = await fetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name} could not be fetched.`);
  return new Uint8Array(await response.arrayBuffer());
}

export function networkOf(file) {
  return ort.InferenceSession.create(file, { enableCpuMemArena: false, enableMemPattern: false });
}

/**
 * The network's output for the part of a picture within `corners`, which are [x, y], clockwise from the top left.
 * That part is scaled to `width` by `height`, and filled out to `paddedWidth` with mid grey.
 */
export async function outputFor(network, picture, corners, width, height, paddedWidth = width) {
  const plane = paddedWidth * height;
  const input = new Float32Array(CHANNELS * plane);
  const [topLeft, topRight, bottomRight, bottomLeft] = corners;
  for (let row = 0; row < height; row++) {
    const down = (row + 0.5) / height;
    const [startX, startY] = topLeft.map((top, axis) => mixed(top, bottomLeft[axis], down));
    const [endX, endY] = topRight.map((top, axis) => mixed(top, bottomRight[axis], down));
    for (let column = 0; column < width; column++) {
      const along = (column + 0.5) / width;
      const grey = greyAt(picture, mixed(startX, endX, along), mixed(startY, endY, along));
      input[row * paddedWidth + column] = grey / 127.5 - 1;
    }
  }
  for (let channel = 1; channel < CHANNELS; channel++) input.copyWithin(channel * plane, 0, plane);
  const tensor = new ort.Tensor(input, [1, CHANNELS, height, paddedWidth]);
  return (await network.run({ [network.inputNames[0]]: tensor }))[network.outputNames[0]];
}

/** Mixed from the four nearest pixels, whose middles lie at the halves. */
function greyAt({ width, height, grey }, x, y) {
  const column = Math.min(Math.max(x - 0.5, 0), width - 1);
  const row = Math.min(Math.max(y - 0.5, 0), height - 1);
  const left = Math.floor(column);
  const right = Math.ceil(column);
  const above = Math.floor(row) * width;
  const below = Math.ceil(row) * width;
  const upper = mixed(grey[above + left], grey[above + right], column - left);
  const lower = mixed(grey[below + left], grey[below + right], column - left);
  return mixed(upper, lower, row - Math.floor(row));
}

function mixed(from, to, share) {
  return from + (to - from) * share;
}
