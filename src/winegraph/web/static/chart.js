// Thousands of dots on a canvas, to pan, zoom and pick from. A node has x and y from 0 to 1, a kind and a label.

import { font, holds, layOut } from "./labels.js";

const HOME = { x: 0.5, y: 0.5, zoom: 1 };
const ZOOM = { least: 0.5, most: 120, mostForNode: 30, step: 1.7 };
const PIXELS = { arrow: 40, tap: 6, reach: 16, margin: 56 };
const KINDS = ["ingredient", "compound", "wine"];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Chart {
  nodes = [];
  neighbours = [];
  labels = [];
  view = { ...HOME };
  goal = { ...HOME };
  pointers = new Map();

  /** `onPick` gets the node that is chosen, and `onAim` the one that Enter would choose, if there is one. */
  constructor(canvas, onPick, onAim = () => {}) {
    Object.assign(this, { canvas, onPick, onAim });
    const repaint = () => this.paint();
    const resizing = new ResizeObserver(repaint);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    resizing.observe(canvas);
    scheme.addEventListener("change", repaint);
    this.close = () => {
      resizing.disconnect();
      scheme.removeEventListener("change", repaint);
      cancelAnimationFrame(this.frame);
    };
    const listeners = {
      focus: repaint,
      blur: repaint,
      wheel: (event) => {
        event.preventDefault();
        const turned = event.deltaY * (event.deltaMode || event.ctrlKey ? 8 : 1);
        this.zoom(Math.exp(-clamp(turned, -200, 200) / 300), at(event));
      },
      keydown: (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || !this.press(event.key)) return;
        event.preventDefault();
        this.hasKeys = true;
      },
      // One finger may scroll the page, as map.css allows. Two belong to the map.
      touchmove: (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
      pointerdown: (event) => {
        if (event.button) return;
        canvas.setPointerCapture(event.pointerId);
        this.pointers.set(event.pointerId, at(event));
        this.dragged = this.pointers.size > 1 ? Infinity : 0;
        this.hasKeys = false;
      },
      pointermove: (event) => this.move(event),
      pointerleave: () => this.hover(undefined),
      pointercancel: (event) => this.pointers.delete(event.pointerId),
      pointerup: (event) => {
        if (this.pointers.delete(event.pointerId) && this.dragged < PIXELS.tap) this.pick(this.under(at(event)));
      },
    };
    for (const [name, listener] of Object.entries(listeners)) canvas.addEventListener(name, listener);
  }

  /** Moves so that the chosen node and all its neighbours are in view. */
  show(nodes, chosen, neighbours = []) {
    Object.assign(this, { nodes, chosen, neighbours: [...new Set(neighbours)], hovered: undefined });
    this.goal = chosen ? this.framing(this.marked) : { ...HOME };
    this.paint();
  }

  framing(nodes) {
    const [x, y] = ["x", "y"].map((axis, at) => {
      const values = nodes.map((node) => node[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const room = 2 * (this.middle[at] - PIXELS.margin);
      return { middle: (low + high) / 2, zoom: room / (this.side * (high - low)) };
    });
    return { x: x.middle, y: y.middle, zoom: clamp(Math.min(x.zoom, y.zoom), ZOOM.least, ZOOM.mostForNode) };
  }

  pick(node) {
    if (node) this.onPick(node);
  }

  /** Obeys a key or a button, and says whether it did. */
  press(key) {
    const closer = () => this.zoom(ZOOM.step);
    const further = () => this.zoom(1 / ZOOM.step);
    const act = {
      "+": closer, "=": closer, in: closer,
      "-": further, out: further,
      ArrowLeft: () => this.pan(PIXELS.arrow, 0),
      ArrowRight: () => this.pan(-PIXELS.arrow, 0),
      ArrowUp: () => this.pan(0, PIXELS.arrow),
      ArrowDown: () => this.pan(0, -PIXELS.arrow),
      all: () => (this.goal = { ...HOME }),
      Enter: () => this.pick(this.aimed),
    }[key];
    act?.();
    this.paint();
    return Boolean(act);
  }

  move(event) {
    const before = this.pointers.get(event.pointerId);
    const now = at(event);
    if (!before) return this.hover(this.under(now));
    this.dragged += distance(now, before);
    this.pointers.set(event.pointerId, now);
    if (this.dragged < PIXELS.tap) return;
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    const fingers = this.pointers.size;
    this.goal = { ...this.view };
    this.pan((now[0] - before[0]) / fingers, (now[1] - before[1]) / fingers);
    if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), halfway(now, other));
    this.view = { ...this.goal }; // A finger must not feel any lag.
    this.paint();
  }

  hover(node) {
    if (node === this.hovered) return;
    this.hovered = node;
    this.canvas.classList.toggle("pointing", Boolean(node));
    this.paint();
  }

  pan(right, down) {
    const { goal } = this, scale = this.side * goal.zoom;
    goal.x = clamp(goal.x - right / scale, 0, 1);
    goal.y = clamp(goal.y - down / scale, 0, 1);
  }

  /** What is under the point `still` stays there. */
  zoom(factor, still = this.middle) {
    const [right, down] = still.map((value, axis) => value - this.middle[axis]), before = this.goal.zoom;
    this.goal.zoom = clamp(before * factor, ZOOM.least, ZOOM.most);
    this.pan(right * (1 - this.goal.zoom / before), down * (1 - this.goal.zoom / before));
    this.paint();
  }

  get middle() {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  get side() {
    return 1.9 * Math.min(...this.middle);
  }

  /** From a node to its place on the canvas. */
  get place() {
    const { x, y, zoom } = this.view, [left, top] = this.middle, scale = this.side * zoom;
    return (node) => [left + (node.x - x) * scale, top + (node.y - y) * scale];
  }

  get marked() {
    return this.chosen ? [this.chosen, ...this.neighbours] : [];
  }

  get radius() {
    return Math.min(1.2 * this.view.zoom ** 0.45, 5);
  }

  /** What a person sees at a point: names lie over marked dots, and those over the rest. */
  under(point) {
    const label = this.labels.find((box) => holds(box, point));
    return label?.node ?? this.nearest(this.marked, point, this.radius + 3) ?? this.nearest(this.nodes, point, PIXELS.reach);
  }

  nearest(nodes, point, reach) {
    const { place } = this;
    let found;
    for (const node of nodes) {
      const gap = distance(place(node), point);
      if (gap < reach) [found, reach] = [node, gap];
    }
    return found;
  }

  paint() {
    this.canvas.ariaBusy = "true";
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      const { view, goal } = this, gap = Math.hypot(goal.x - view.x, goal.y - view.y) * view.zoom + Math.abs(goal.zoom / view.zoom - 1);
      const step = gap < 0.002 || matchMedia("(prefers-reduced-motion)").matches ? 1 : 0.25;
      view.x += step * (goal.x - view.x);
      view.y += step * (goal.y - view.y);
      view.zoom = 1 / (1 / view.zoom + step * (1 / goal.zoom - 1 / view.zoom)); // So the point under a wheel stays put.
      this.draw();
      this.canvas.ariaBusy = String(step < 1);
      if (step < 1) this.paint();
    });
  }

  draw() {
    const { canvas, place, chosen, marked, radius } = this;
    const frame = { left: 0, top: 0, right: canvas.clientWidth, bottom: canvas.clientHeight };
    const style = getComputedStyle(canvas);
    const ink = (name) => style.getPropertyValue(`--${name}`);
    const pen = canvas.getContext("2d");
    [canvas.width, canvas.height] = [frame.right * devicePixelRatio, frame.bottom * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const isVisible = (node) => holds(frame, place(node));
    const others = this.nodes.filter((node) => isVisible(node) && !marked.includes(node));

    pen.globalAlpha = chosen ? 0.3 : 0.75;
    for (const kind of KINDS) {
      pen.fillStyle = ink(kind);
      for (const node of others) if (node.kind === kind) circle(pen, place(node), radius).fill();
    }
    pen.strokeStyle = ink("quiet");
    for (const node of this.neighbours) line(pen, place(chosen), place(node));
    pen.globalAlpha = 1;
    for (const node of marked.toReversed()) {
      pen.fillStyle = ink(node.kind);
      circle(pen, place(node), radius + (node === chosen ? 4 : 2)).fill();
    }
    pen.strokeStyle = ink("ink");
    if (chosen) circle(pen, place(chosen), radius + 4).stroke();

    // What is pointed at has no say in the layout, or a name would move from under the pointer.
    const covered = [...canvas.parentElement.children].filter((each) => each !== canvas).map(boxOf);
    this.labels = layOut(pen, { marked: marked.filter(isVisible), others, place, offset: radius + 6, frame, covered });
    for (const { node, left, top, right, bottom } of this.labels.filter((label) => label.isStrong)) {
      const [x, y] = place(node);
      pen.strokeStyle = ink(node.kind);
      line(pen, [x, y], [clamp(x, left - 1, right + 1), clamp(y, top + 2, bottom - 2)]); // A name may have moved aside.
    }
    Object.assign(pen, { strokeStyle: ink("surface"), lineWidth: 3, lineJoin: "round", textBaseline: "middle" });
    for (const { text, left, top, bottom, isStrong } of this.labels) {
      pen.font = font(isStrong);
      pen.fillStyle = ink(isStrong || !chosen ? "ink" : "quiet");
      pen.strokeText(text, left, (top + bottom) / 2);
      pen.fillText(text, left, (top + bottom) / 2);
    }
    this.aim(pen, ink);
    const pointed = this.aimed ?? this.hovered;
    if (pointed) this.pointOut(pen, pointed, ink);
  }

  /** For the keyboard: a cross in the middle, tied to the node that Enter would pick. */
  aim(pen, ink) {
    const { canvas, middle } = this;
    const isAiming = canvas === document.activeElement && (this.hasKeys || canvas.matches(":focus-visible"));
    this.aimed = isAiming ? this.nearest(this.nodes, middle, Infinity) : undefined;
    this.onAim(this.aimed);
    if (!this.aimed) return;
    const [x, y] = middle;
    Object.assign(pen, { strokeStyle: ink("ink"), lineWidth: 1.5 });
    line(pen, [x - 14, y], [x + 14, y]);
    line(pen, [x, y - 14], [x, y + 14]);
    line(pen, middle, this.place(this.aimed));
  }

  /** A ring around a node, and its whole name on a tag above it. */
  pointOut(pen, node, ink) {
    const [x, y] = this.place(node);
    const room = this.canvas.clientWidth - 16;
    Object.assign(pen, { strokeStyle: ink("ink"), fillStyle: ink("ink"), lineWidth: 2, font: font(true) });
    circle(pen, [x, y], this.radius + 5).stroke();
    const width = Math.min(pen.measureText(node.label).width, room);
    const left = clamp(x - width / 2, 8, 8 + room - width);
    const level = y > 44 ? y - 30 : y + 30;
    pen.fillRect(left - 6, level - 11, width + 12, 22);
    pen.fillStyle = ink("surface");
    pen.fillText(node.label, left, level, width);
  }
}

function circle(pen, centre, radius) {
  pen.beginPath();
  pen.arc(...centre, radius, 0, 2 * Math.PI);
  return pen;
}

function line(pen, from, to) {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

function boxOf({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) {
  return { left, top, right: left + offsetWidth, bottom: top + offsetHeight };
}

const halfway = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const at = (event) => [event.offsetX, event.offsetY];
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
