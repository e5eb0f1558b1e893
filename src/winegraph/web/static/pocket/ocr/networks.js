// Running a neural network on a picture, with ONNX Runtime.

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

/** The network's output for a picture, which is filled out to `paddedWidth` with mid grey. */
export async function outputFor(network, { width, height, grey }, paddedWidth = width) {
  const plane = paddedWidth * height;
  const input = new Float32Array(CHANNELS * plane);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) input[y * paddedWidth + x] = grey[y * width + x] / 127.5 - 1;
  }
  for (let channel = 1; channel < CHANNELS; channel++) input.copyWithin(channel * plane, 0, plane);
  const tensor = new ort.Tensor(input, [1, CHANNELS, height, paddedWidth]);
  return (await network.run({ [network.inputNames[0]]: tensor }))[network.outputNames[0]].data;
}
