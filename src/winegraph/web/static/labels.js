// Where on the map's canvas each name is written. A box is { left, top, right, bottom }, in pixels.

const HEIGHT = 16;
const SPACE = 6; // Between two names on a line.
const APART = 14; // Around a name that is only a landmark.
const LANDMARKS = { tried: 700, longest: 30 };
const SHIFTS = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((lines) => lines * HEIGHT);

export const font = (isStrong) => `${isStrong ? 600 : 400} 12px system-ui, sans-serif`;
export const holds = (box, [x, y]) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/**
 * Boxes, each with its node and text, that lie within `frame` and hide neither each other, what is `covered`, nor a
 * marked node. A marked node's name may move aside to find room. The others are tried in their order.
 */
export function layOut(pen, { marked, others, place, offset, frame, covered }) {
  const taken = [...covered, ...marked.map((node) => around(place(node), offset - 2))];
  const labels = [];

  function add(node, isStrong) {
    const text = node.label.split(", ", 2).join(", ");
    if (!isStrong && text.length > LANDMARKS.longest) return;
    const [x, y] = place(node);
    const width = pen.measureText(text).width;
    const overhead = Math.max(frame.left, Math.min(x - width / 2, frame.right - width));
    const lefts = isStrong ? [x + offset, x - offset - width, overhead] : [x + offset];
    const boxes = (isStrong ? SHIFTS : [0]).flatMap((shift) => {
      const top = y + shift - HEIGHT / 2;
      return lefts.map((left) => ({ left, top, right: left + width, bottom: top + HEIGHT }));
    });
    const isFree = (box) => !taken.some((other) => overlap(box, other, isStrong ? 0 : APART));
    const box = boxes.find((each) => isWithin(each, frame) && isFree(each));
    if (!box) return;
    taken.push({ ...box, left: box.left - SPACE, right: box.right + SPACE });
    labels.push({ ...box, node, text, isStrong });
  }

  pen.font = font(true);
  for (const node of marked) add(node, true);
  pen.font = font(false);
  for (const node of others.slice(0, LANDMARKS.tried)) add(node, false);
  return labels;
}

const around = ([x, y], reach) => ({ left: x - reach, top: y - reach, right: x + reach, bottom: y + reach });
const isWithin = (box, frame) => holds(frame, [box.left, box.top]) && holds(frame, [box.right, box.bottom]);

function overlap(a, b, margin) {
  return a.left < b.right + margin && a.right > b.left - margin && a.top < b.bottom + margin && a.bottom > b.top - margin;
}
