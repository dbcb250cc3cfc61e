// The keyboard's shortcuts.

import { hold } from "./board.js";
import { $ } from "./dom.js";
import { send } from "./link.js";
import { state } from "./store.js";
import { goToMark, speakScreens } from "./transport.js";

// A letter that `bitarcade play` uses means the same here.
const CONTROLS = {
  a: [0, "A"], b: [0, "B"], c: [0, "A B"], " ": [0, "A B"], j: [0, "left"], l: [0, "right"],
  0: [0, "0"], 1: [0, "1"], 2: [0, "2"], o: [0, "logo"], s: [0, "shake"],
  arrowleft: [0, "left"], arrowright: [0, "right"], arrowup: [0, "up"], arrowdown: [0, "down"],
};
const SECOND_BOARD = { j: [1, "A"], k: [1, "B"] };
const ACTIONS = {
  d: speakScreens,
  m: () => send({ do: "menu" }),
  "[": () => goToMark(-1),
  "]": () => goToMark(1),
};
const REPEATING = ["t", "n", "e", "z"];

/** What each key that is down is holding. By `code`, since Shift may change `key` meanwhile. */
const down = new Map();
let reachedByPointer = false;

/** Arrows and Home belong to a slider, and to a list or scrolling box that the user has tabbed to. */
function belongsToFocus(key, target) {
  if (target.matches("[type=text], [type=number], textarea:not([readonly]), .ace_search_field")) return true;
  if (target.isContentEditable) return true;
  if (key === " ") return target.matches("button, select, summary, [type=checkbox]");
  if (!key.startsWith("arrow") && key !== "home") return false;
  if (target.matches("[type=range]")) return true;
  return !reachedByPointer && target.matches("select, [tabindex]:not(.ace_scroller)");
}

function pressed(event) {
  const key = event.key.toLowerCase();
  if (key === "tab") reachedByPointer = false;
  if (event.ctrlKey || event.metaKey || event.altKey || !$("use-keys").checked) return;
  if (document.querySelector("dialog[open]") || belongsToFocus(key, event.target)) return;
  const controls = { ...CONTROLS, ...(state.on.length > 1 && SECOND_BOARD) };
  const button = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
  if (Object.hasOwn(controls, key)) {
    down.set(event.code, controls[key]);
    hold(event.code, ...controls[key], true);
  } else if (button) {
    if (!event.repeat || REPEATING.includes(key)) button.click();
  } else if (Object.hasOwn(ACTIONS, key)) {
    if (!event.repeat) ACTIONS[key]();
  } else {
    return;
  }
  event.preventDefault();
}

function released(event) {
  if (down.has(event.code)) hold(event.code, ...down.get(event.code), false);
  down.delete(event.code);
}

/** A button that kept the focus after a click would be pressed again by Space or Enter. */
function letGo(event) {
  const clicked = event.target.closest("button, [type=checkbox]");
  if (clicked && reachedByPointer && event.detail > 0 && !clicked.closest("dialog")) clicked.blur();
}

addEventListener("click", letGo, { capture: true });
addEventListener("keydown", pressed);
addEventListener("keyup", released);
addEventListener("pointerdown", () => (reachedByPointer = true));
