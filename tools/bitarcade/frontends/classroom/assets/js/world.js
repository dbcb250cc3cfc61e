// The world view: the map, and the computer's decisions or else a table of the sprites.

import { $, html, setText } from "./dom.js";
import { send } from "./link.js";
import { drawMap } from "./map.js";
import { runOn } from "./running.js";
import { oncePerFrame, state, watch } from "./store.js";

const MOST_CARDS = 2;

let hadCamera = null;

const short = (number) => `${Math.round(number * 100) / 100 + 0}`;

/** The cards that there is room for, with current ones preferred. */
function decisions() {
  const shown = state.decisions.toSorted((a, b) => Boolean(a.past) - Boolean(b.past)).slice(0, MOST_CARDS);
  return state.decisions.filter((decision) => shown.includes(decision));
}

function listFunctions() {
  const names = state.debugger ? (state.program?.functions ?? []) : [];
  const options = names.map((name) => html("option", { value: name }, `${name}()`));
  $("watched").replaceChildren(html("option", { value: "" }, "none"), ...options);
  $("watched").value = state.watched ?? "";
  $("watched").parentElement.hidden = !names.length;
}

const marked = (chosen) => ({ class: chosen && "chosen" });
const said = (chosen, words) => chosen && html("span", { class: "unseen" }, words);

/** Behind each number is a bar, as long as its share of the row. */
function numberTable({ name, headings, rows }) {
  return html(
    "table",
    { "aria-label": name },
    html("thead", {}, html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)))),
    html("tbody", {}, rows.map(([label, inUse, cells]) => html(
      "tr",
      marked(inUse),
      html("th", { scope: "row" }, said(inUse, "In use: "), label),
      cells.map(([text, share]) => html("td", { "--share": share }, text)),
    ))),
  );
}

function card({ title, table, rows, rules, verdict, past }) {
  return html(
    "div",
    { class: past ? "card past" : "card" },
    html("h2", {}, past && "Earlier: ", title),
    table && numberTable(table),
    html("dl", {}, rows.map(([label, value, chosen]) =>
      html("div", marked(chosen), html("dt", {}, label), html("dd", {}, value)))),
    rules?.length > 0 && html("ul", {}, rules.map(([code, fired]) =>
      html("li", marked(fired), said(fired, "This rule fired: "), code))),
    html("p", { class: "verdict" }, verdict),
  );
}

function spriteRow({ name, look, x, y, vx, vy }) {
  const cells = [x, y, vx, vy].map((value) => html("td", {}, short(value)));
  return html("tr", {}, html("th", { scope: "row" }, name, look && html("small", {}, ` ${look}`)), cells);
}

function caption(world) {
  if (!world) return "Each LED's brightness, from 0 to 9";
  if (world.camera) return `Window at (${world.camera.map(short).join(", ")})`;
  return world.wraps && !$("follow").checked ? "As if the window moved" : "";
}

function show() {
  if (state.view !== "world") return;
  const { world } = state;
  const shown = decisions();
  $("no-world").hidden = state.debugger || state.chosen?.kind === "hex";
  const sprites = world?.sprites ?? [];
  // The layout follows from the source, so the map keeps its size as cards and sprites come and go.
  $("facts").hidden = !state.debugger || !(state.decides || state.program?.drawsSprites);
  $("view-world").classList.toggle("tabulates", Boolean(state.program?.tabulates));
  $("facts").classList.toggle("short", !state.decides);
  $("cards").replaceChildren(...shown.map(card));
  $("sprites").hidden = !sprites.length;
  $("sprites").tBodies[0].replaceChildren(...sprites.map(spriteRow));

  // At first, whatever the game really moves is what is seen to move.
  if (world?.wraps && hadCamera !== Boolean(world.camera)) {
    hadCamera = Boolean(world.camera);
    $("follow").checked = !hadCamera;
  }
  const tallies = Object.entries(state.tallies).map(([name, count]) => `${name} ${count}`);
  setText($("tallies"), tallies.join("    "));
  setText($("world-caption"), caption(world));
  $("follow").parentElement.hidden = !world?.wraps;
  const places = sprites.map(({ name, x, y }) => `${name} at ${short(x)}, ${short(y)}`);
  $("world").setAttribute("aria-label", ["The world", ...places].join(". "));
  // Words on the LEDs are no part of the world.
  const wordy = world && (state.stories[0]?.text || state.stories[0]?.over);
  drawMap($("world"), world, wordy ? "" : state.screens[0] ?? "", shown, $("follow").checked);
}

const soon = oncePerFrame(show);
watch(["chosen", "program", "world", "decisions", "decides", "tallies", "screens", "view", "debugger"], soon);
new ResizeObserver(soon).observe($("world"));
watch(["program", "watched", "debugger"], listFunctions);
$("watched").addEventListener("change", () => send({ do: "watch", function: $("watched").value }));
$("follow").addEventListener("change", soon);
$("to-stubs").addEventListener("click", () => runOn(state.on.map(() => "stubs")));
