// Draws the world: its grid, the 5 by 5 window, the sprites, and the marks of a decision.
// Places are in LEDs, with a whole number at the centre of each, and are turned into pixels here.

import { LED_COLOURS } from "./board.js";
import { levels, svg } from "./dom.js";

const LARGEST = 48; // LEDs across. A larger world is shown only around the window.
const TALLEST = 20; // LEDs, for a world with a camera but no size.
const MOST_MARGIN = 4;
const MOST_NAMED = 6;
const BRIGHT = 4;

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

const modulo = (value, size) => ((value % size) + size) % size;
const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);
const fits = (size) => size?.every((length) => length >= 5 && length <= LARGEST);

/** Where space wraps round, either it or the window is held still, whichever the game moves.
 *  Gives the world as it is then seen: its numbers and its arrows are those of the picture. */
function asSeen(world, follow) {
  if (!world?.wraps || !fits(world.size) || !world.sprites.length) return world;
  const [player, other = player] = world.sprites;
  const still = follow ? player : world.camera ? { vx: 0, vy: 0 } : other;
  const [dx, dy] = follow ? [0, 0] : world.drift;
  const [left, top] = world.camera ?? [0, 0];
  const sprites = world.sprites.map((sprite) => ({
    ...sprite, x: sprite.x - dx, y: sprite.y - dy, vx: sprite.vx - still.vx, vy: sprite.vy - still.vy,
  }));
  return { ...world, sprites, camera: [left - dx, top - dy] };
}

/** The part of the world to show: {left, top, width, height}, in LEDs. */
function extent(world, rowsUnder, follow) {
  if (!world) return { left: 0, top: 0, width: 5, height: 5 };
  if (fits(world.size)) {
    const [width, height] = world.size.map(Math.ceil);
    if (!world.wraps) return { left: 0, top: 0, width, height };
    // Space that wraps has no corner, so the window starts in the middle.
    const [x, y] = follow ? (world.camera ?? [0, 0]).map(Math.round) : [0, 0];
    return { left: x - Math.floor((width - 5) / 2), top: y - Math.floor((height - 5) / 2), width, height };
  }
  if (world.camera) {
    // Round the window, but moved or made taller to take in every sprite, if that is enough.
    const [left, top] = world.camera;
    const highest = Math.floor(Math.min(top, ...world.sprites.map(({ y }) => y)));
    const lowest = Math.ceil(Math.max(top + 5, ...world.sprites.map(({ y, height }) => y + height)));
    const height = Math.max(9, lowest - highest);
    if (height > TALLEST) return { left: left - 4, top: top - 2, width: 15, height: 9 };
    return { left: left - 4, top: Math.min(Math.max(top - 2, lowest - height), highest), width: 15, height };
  }
  const margin = (least, beyond) =>
    Math.min(Math.max(least, ...world.sprites.map(beyond).map(Math.round)), MOST_MARGIN);
  const sides = margin(1, ({ x }) => Math.max(-x, x - 4));
  const above = margin(0, ({ y }) => -y);
  const under = margin(rowsUnder, ({ y }) => y - 4);
  return { left: -sides, top: -above, width: 5 + 2 * sides, height: 5 + above + under };
}

class Drawing {
  constructor(box, area, em) {
    this.area = area;
    this.em = em;
    this.frame = box;
    ruler.font = `700 ${0.9 * em}px ${getComputedStyle(document.body).fontFamily}`;
    this.names = [];
    this.sprites = [];
    const edge = 1.5 * em; // For the numbers along the top and the left.
    this.cell = Math.max(1, Math.min(
      (box.width - edge - 0.6 * em) / area.width,
      (box.height - edge - 0.4 * em) / area.height,
    ));
    this.left = (box.width - this.cell * area.width + 0.6 * edge) / 2;
    this.top = (box.height - this.cell * area.height + edge - 0.4 * em) / 2;
  }

  at([x, y]) {
    const { area, cell } = this;
    return [this.left + (x - area.left + 0.5) * cell, this.top + (y - area.top + 0.5) * cell];
  }

  box(place, width, height, attributes, inset = 0) {
    const [x, y] = this.at(place).map((value) => value + (inset - 0.5) * this.cell);
    const length = (leds) => Math.max(0, leds - 2 * inset) * this.cell;
    return svg("rect", { x, y, width: length(width), height: length(height), ...attributes });
  }

  text([x, y], words, attributes = {}) {
    return words && svg("text", { x, y, ...attributes }, words);
  }

  arrow([x1, y1], [x2, y2]) {
    const length = Math.hypot(x2 - x1, y2 - y1);
    if (length < 2) return null;
    const head = Math.min(0.65 * this.em, length);
    const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    return svg(
      "g",
      { transform: `translate(${x2} ${y2}) rotate(${degrees})` },
      svg("path", { class: "shaft", d: `M${-length} 0H${-head}` }),
      svg("path", { class: "head", d: `M0 0l${-head} ${head * 0.6}v${-head * 1.2}z` }),
    );
  }

  grid() {
    const { area, cell, em } = this;
    const xs = range(Math.ceil(area.left), area.width - (area.left % 1 ? 1 : 0));
    const ys = range(Math.ceil(area.top), area.height - (area.top % 1 ? 1 : 0));
    const lines = [
      ...xs.map((x) => `M${this.at([x - 0.5, 0])[0]} ${this.top}v${area.height * cell}`),
      ...ys.map((y) => `M${this.left} ${this.at([0, y - 0.5])[1]}h${area.width * cell}`),
    ];
    const numbered = (values, room) => values.filter((n) => n % Math.ceil((room * em) / cell) === 0);
    const axis = { class: "axis", "font-size": 0.85 * em };
    return [
      this.box([area.left, area.top], area.width, area.height, { class: "ground" }),
      svg("path", { class: "grid", d: lines.join("") }),
      numbered(xs, 1.4).map((x) => this.text([this.at([x, 0])[0], this.top - 0.7 * em], `${x}`, axis)),
      numbered(ys, 1.1).map((y) => this.text([this.left - 0.8 * em, this.at([0, y])[1]], `${y}`, axis)),
    ];
  }

  /** The LEDs themselves. With no sprites to show, each one's brightness is written on it. */
  window([left, top], screen, numbers) {
    const lit = levels(screen).map((level, index) => {
      const place = [left + (index % 5), top + Math.floor(index / 5)];
      const look = numbers ? { fill: LED_COLOURS[level] } : { class: "lit", opacity: 0.06 + level / 24 };
      return [
        level > 0 && this.box(place, 1, 1, look, 0.02),
        numbers && this.text(this.at(place), `${level}`, {
          class: level ? "" : "axis",
          "font-size": 0.4 * this.cell,
        }),
      ];
    });
    return [this.box([left, top], 5, 5, { class: "window", rx: 3 }), lit];
  }

  picture(rows, [left, top]) {
    const seen = (x, y) => x >= left && x < left + 5 && y >= top && y < top + 5;
    return rows.map((row, y) => [...row].map((level, x) => level > 0 &&
      this.box([x, y], 1, 1, { class: seen(x, y) ? "pixel" : "pixel outside", fill: LED_COLOURS[level] }, 0.06)));
  }

  sprite({ x, y, width, height, brightness, picture }) {
    const [across, down] = this.at([x + (width - 1) / 2, y + (height - 1) / 2]);
    const [half, tall] = [width, height].map((leds) => (leds / 2 - 0.14) * this.cell);
    this.sprites.push({ across, down, half, tall });
    const part = (place, wide, high, level) => {
      const fill = level >= 1 ? LED_COLOURS[Math.min(Math.round(level), 9)] : "none";
      return this.box(place, wide, high, { class: "sprite", fill, rx: 0.2 * this.cell }, 0.14);
    };
    if (!picture) return part([x, y], width, height, brightness);
    return picture.map((row, dy) => [...row].map((level, dx) => level > 0 &&
      part([x + dx, y + dy], 1, 1, Math.ceil((level * brightness) / 9))));
  }

  /** A slow sprite's true arrow would be too short to see, so every arrow has a head start. */
  velocity({ x, y, width, height, vx, vy }) {
    const speed = Math.hypot(vx, vy);
    if (!speed) return null;
    const from = this.at([x + (width - 1) / 2, y + (height - 1) / 2]);
    const length = Math.min(speed, 3) * this.cell * 0.7 + Math.max(0.55 * this.cell, this.em);
    // It stops short of the picture's edge, which would cut off its head.
    const room = (at, v, size) => (v ? Math.max(0, (v > 0 ? size - at : at) - 0.3 * this.em) / Math.abs(v) : Infinity);
    const scale = Math.min(length / speed, room(from[0], vx, this.frame.width), room(from[1], vy, this.frame.height));
    return svg("g", { class: "velocity" }, this.arrow(from, [from[0] + vx * scale, from[1] + vy * scale]));
  }

  /** Above the sprite, unless its arrow, another name or sprite, or the picture's edge is in the way. */
  name({ x, y, width, height, vy, name: variable, look }) {
    const name = look || variable;
    const { em, frame, names } = this;
    const half = ruler.measureText(name).width / 2 + 0.1 * em;
    const [middle, top] = this.at([x + (width - 1) / 2, y - 0.36]);
    if (middle < 0 || middle > frame.width || top < 0 || top > frame.height) return null;
    const across = Math.min(Math.max(middle, half + 2), frame.width - half - 2);
    if (width > 2) return this.text(this.at([x + (width - 1) / 2, y + (height - 1) / 2]), name);
    const [above, below] = [top - 0.6 * em, top + (height - 0.28) * this.cell + 0.55 * em];
    const heights = (vy < 0 ? [below, above] : [above, below]).concat(above - em, below + em)
      .filter((down) => down > this.top && down < frame.height - 0.5 * em);
    const clearOf = (boxes) => (down) => boxes.every((box) =>
      Math.abs(box.across - across) > box.half + half || Math.abs(box.down - down) > box.tall + 0.4 * em);
    const free = heights.filter(clearOf(names));
    const down = free.slice(0, 2).find(clearOf(this.sprites)) ?? free[0];
    if (down === undefined) return null;
    names.push({ across, down, half, tall: 0.5 * em });
    return this.text([across, down], name, { "font-size": 0.9 * em });
  }

  mark({ kind, from, to, angle, label, chosen }) {
    const start = this.at(from);
    const end = to && this.at(to);
    const parts = {
      label: () => this.text(start, label),
      guide: () => svg("path", { class: "guide", d: `M${start}L${end}` }),
      arrow: () => [this.arrow(start, end), this.text(beside(start, end, this.em), label)],
      angle: () => {
        const along = (turn, length) => [start[0] + Math.cos(turn) * length, start[1] + Math.sin(turn) * length];
        const radius = 0.8 * this.cell;
        const arc = `A${radius} ${radius} 0 0 ${angle > 0 ? 1 : 0} ${along(angle, radius)}`;
        return [
          svg("path", { class: "wedge", d: `M${start}L${along(0, radius)}${arc}z` }),
          this.text(along(angle / 2, radius + 1.1 * this.em), label),
        ];
      },
    };
    return svg("g", { class: chosen || kind === "angle" ? "mark chosen" : "mark" }, parts[kind]());
  }
}

/** Halfway along a line, and a little to one side of it. */
function beside([x1, y1], [x2, y2], em) {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const side = ((y2 >= y1 ? 1 : -1) * em) / length;
  return [(x1 + x2) / 2 + (y2 - y1) * side * 1.3, (y1 + y2) / 2 - (x2 - x1) * side * 0.8];
}

export function drawMap(node, drawn, screen, decisions, follow) {
  const world = asSeen(drawn, follow);
  const em = 1.06 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const area = extent(world, Math.max(0, ...decisions.map((one) => one.rowsUnder ?? 0)), follow);
  const drawing = new Drawing(node.getBoundingClientRect(), area, em);
  const wraps = world?.wraps && fits(world.size);
  const inWorld = ([x, y]) => (wraps
    ? [area.left + modulo(x - area.left, area.width), area.top + modulo(y - area.top, area.height)]
    : [x, y]);
  const sprites = (world?.sprites ?? []).filter((one) => one.width > 0 && one.height > 0).map((sprite) => {
    const [x, y] = inWorld([sprite.x, sprite.y]);
    return { ...sprite, x, y };
  });
  // A window that goes off one edge of such a space comes on at the other.
  const [x, y] = inWorld(world?.camera ?? [0, 0]);
  const copies = (at, start, length) => (wraps && at + 5 > start + length ? [at, at - length] : [at]);
  const windows = copies(x, area.left, area.width)
    .flatMap((left) => copies(y, area.top, area.height).map((top) => [left, top]));
  // Scenery and crowds are named in the table only, or their names would hide the map.
  const crowded = ({ name, brightness }) =>
    name.includes("[") && sprites.length > MOST_NAMED && brightness < BRIGHT;

  node.setAttribute("font-size", em);
  node.replaceChildren(svg(
    "g",
    {},
    svg("clipPath", { id: "inside" }, drawing.box([area.left, area.top], area.width, area.height, {}, -0.04)),
    drawing.grid(),
    svg(
      "g",
      { "clip-path": "url(#inside)" },
      world?.picture && drawing.picture(world.picture, world.camera),
      world?.tiles && drawing.picture(world.tiles, [x, y]),
      windows.map((corner) => drawing.window(corner, world?.picture ? "" : screen, !world)),
      sprites.toReversed().map((sprite) => drawing.sprite(sprite)),
    ),
    sprites.map((sprite) => drawing.velocity(sprite)),
    sprites.filter((sprite) => !crowded(sprite)).map((sprite) => drawing.name(sprite)),
    decisions.flatMap((one) => one.marks).map((mark) => drawing.mark(mark)),
  ));
}
