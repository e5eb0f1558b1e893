// Thousands of dots on a canvas, to pan, zoom and pick from. A node has x and y from 0 to 1, a kind and a label.

const HOME = { x: 0.5, y: 0.5, zoom: 1 }, MAX_ZOOM = 120, KINDS = ["ingredient", "compound", "wine"];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Chart {
  nodes = [];
  neighbours = [];
  view = { ...HOME };
  goal = { ...HOME };
  pointers = new Map();

  constructor(canvas, onPick) {
    Object.assign(this, { canvas, onPick });
    new ResizeObserver(() => this.paint()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.paint());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode || event.ctrlKey ? 8 : 1), -200, 200) / 300), at(event));
    });
    canvas.addEventListener("keydown", (event) => !event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key) && event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, at(event));
      this.dragged = this.pointers.size > 1 ? Infinity : 0;
    });
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("pointerup", (event) => {
      if (this.pointers.delete(event.pointerId) && this.dragged < 6) onPick(this.nearest(at(event), 16));
    });
  }

  show(nodes, chosen, neighbours = []) {
    Object.assign(this, { nodes, chosen, neighbours });
    if (chosen) this.goal = { x: chosen.x, y: chosen.y, zoom: Math.max(this.goal.zoom, 6) };
    this.paint();
  }

  /** Obeys a key or a button, and says whether it did. */
  press(key) {
    const act = {
      "+": () => this.zoom(1.7), "=": () => this.zoom(1.7), in: () => this.zoom(1.7),
      "-": () => this.zoom(1 / 1.7), out: () => this.zoom(1 / 1.7),
      ArrowLeft: () => this.pan(80, 0), ArrowRight: () => this.pan(-80, 0),
      ArrowUp: () => this.pan(0, 80), ArrowDown: () => this.pan(0, -80),
      all: () => (this.goal = { ...HOME }),
      Enter: () => this.onPick(this.nearest(this.middle, Infinity)),
    }[key];
    act?.();
    this.paint();
    return Boolean(act);
  }

  move(event) {
    const before = this.pointers.get(event.pointerId), now = at(event);
    if (before) {
      const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
      this.goal = { ...this.view };
      if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), other);
      else this.pan(now[0] - before[0], now[1] - before[1]);
      this.view = { ...this.goal }; // A finger must not feel any lag.
      this.dragged += distance(now, before);
      this.pointers.set(event.pointerId, now);
    } else {
      const hovered = this.nearest(now, 10);
      if (hovered === this.hovered) return;
      this.hovered = hovered;
      this.canvas.classList.toggle("pointing", Boolean(hovered));
    }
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
    this.goal.zoom = clamp(before * factor, 0.8, MAX_ZOOM);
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

  nearest(point, reach) {
    const { place } = this;
    let found;
    for (const node of this.nodes) {
      const gap = distance(place(node), point);
      if (gap < reach) [found, reach] = [node, gap];
    }
    return found;
  }

  paint() {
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
    const { canvas, place, chosen } = this, [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const style = getComputedStyle(canvas), ink = (name) => style.getPropertyValue(`--${name}`);
    const pen = canvas.getContext("2d"), radius = Math.min(1.2 * this.view.zoom ** 0.45, 5);
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const visible = this.nodes.filter((node) => {
      const [x, y] = place(node);
      return x > 0 && x < width && y > 0 && y < height;
    });
    const dot = (node, size) => {
      pen.beginPath();
      pen.arc(...place(node), size, 0, 7);
      pen.fill();
    };
    pen.globalAlpha = chosen ? 0.4 : 0.75;
    for (const kind of KINDS) {
      pen.fillStyle = ink(kind);
      for (const node of visible) if (node.kind === kind) dot(node, radius);
    }
    pen.strokeStyle = ink("quiet");
    pen.beginPath();
    for (const node of this.neighbours) {
      pen.moveTo(...place(chosen));
      pen.lineTo(...place(node));
    }
    pen.stroke();
    pen.globalAlpha = 1;
    const marked = [this.hovered, chosen, ...this.neighbours].filter(Boolean);
    for (const node of marked) {
      pen.fillStyle = ink(node.kind);
      dot(node, radius + (node === chosen ? 4 : 1.5));
    }
    this.label(pen, marked, visible, radius + 5, ink);
  }

  /** In order of importance, each where it hides no other. */
  label(pen, marked, visible, offset, ink) {
    const { place } = this, taken = [], [width] = this.middle.map((half) => 2 * half);
    Object.assign(pen, { strokeStyle: ink("surface"), lineWidth: 3, lineJoin: "round", textBaseline: "middle" });
    [...marked, ...visible.slice(0, 700).filter((node) => !marked.includes(node))].forEach((node, rank) => {
      const strong = rank < marked.length, room = strong ? 0 : 16, [x, y] = place(node);
      const text = strong && (node === this.chosen || node === this.hovered) ? node.label : node.label.split(", ", 2).join(", ");
      const right = x + offset + 6.3 * text.length;
      if ((!strong && (right > width || text.length > 30)) || taken.some(([a, b, c]) => x < b + room && right > a - room && Math.abs(y - c) < 14 + room)) return;
      taken.push([x, right, y]);
      pen.font = `${strong ? 600 : 400} 12px system-ui, sans-serif`;
      pen.fillStyle = ink(strong || !this.chosen ? "ink" : "quiet");
      const left = right > width && x < width ? Math.max(2, x - offset - pen.measureText(text).width) : x + offset;
      pen.strokeText(text, left, y);
      pen.fillText(text, left, y);
    });
  }
}

const at = (event) => [event.offsetX, event.offsetY];
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
