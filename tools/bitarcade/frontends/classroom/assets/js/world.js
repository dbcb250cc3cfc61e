// The world view: the map, and the computer's decisions or else a table of the sprites.

import { $, html, setText } from "./dom.js";
import { drawMap } from "./map.js";
import { runOn } from "./running.js";
import { state, watch } from "./store.js";

const MOST_CARDS = 2;

const short = (number) => `${Math.round(number * 100) / 100 + 0}`;

/** A minor decision, such as a footballer's angle, gives way to the one that the game is about. */
function decisions() {
  const major = state.decisions.filter((decision) => !decision.minor);
  return (major.length ? major : state.decisions).slice(0, MOST_CARDS);
}

function card({ title, rows, rules, verdict }) {
  const marked = (chosen) => ({ class: chosen && "chosen" });
  const said = (chosen, words) => chosen && html("span", { class: "unseen" }, words);
  return html(
    "div",
    { class: "card" },
    html("h2", {}, title),
    html("dl", {}, rows.map(([label, value, chosen]) =>
      html("div", marked(chosen), html("dt", {}, label), html("dd", {}, value)))),
    rules && html("ul", {}, rules.map(([code, fired]) =>
      html("li", marked(fired), said(fired, "This rule fired: "), code))),
    html("p", { class: "verdict" }, verdict),
  );
}

function spriteRow({ name, x, y, vx, vy }) {
  const cells = [x, y, vx, vy].map((value) => html("td", {}, short(value)));
  return html("tr", {}, html("th", { scope: "row" }, name || "sprite"), cells);
}

function caption(world) {
  if (!world) return "Each LED's brightness, from 0 to 9";
  if (world.camera) return `Window at (${world.camera.map(short).join(", ")})`;
  return world.wraps ? "Space moves the opposite way" : "";
}

function show() {
  if (state.view !== "world") return;
  const { world } = state;
  const shown = decisions();
  $("no-world").hidden = state.debugger;
  $("facts").hidden = !world && !shown.length;
  $("facts").classList.toggle("short", !shown.length);
  $("cards").replaceChildren(...shown.map(card));
  $("sprites").hidden = shown.length > 0;
  const sprites = world?.sprites ?? [];
  const named = sprites.filter((sprite) => sprite.name);
  $("sprites").tBodies[0].replaceChildren(...(named.length ? named : sprites).map(spriteRow));
  setText($("world-caption"), caption(world));
  $("follow").parentElement.hidden = !world?.wraps;
  const places = named.map(({ name, x, y }) => `${name} at ${short(x)}, ${short(y)}`);
  $("world").setAttribute("aria-label", ["The world", ...places].join(". "));
  drawMap($("world"), world, state.screens[0] ?? "", shown, $("follow").checked);
}

export function setUpWorld() {
  let waiting = false;
  const soon = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      show();
    });
  };
  watch(["world", "decisions", "screens", "view", "debugger"], soon);
  new ResizeObserver(soon).observe($("world"));
  $("follow").addEventListener("change", soon);
  $("to-stubs").addEventListener("click", () => runOn(state.on.map(() => "stubs")));
}
