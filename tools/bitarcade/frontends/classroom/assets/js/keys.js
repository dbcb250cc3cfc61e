// The keyboard's shortcuts.

import { hold } from "./board.js";
import { $ } from "./dom.js";
import { speakScreens } from "./transport.js";

const CONTROLS = {
  a: [0, "A"], b: [0, "B"], c: [0, "A B"], j: [1, "A"], k: [1, "B"],
  0: [0, "0"], 1: [0, "1"], 2: [0, "2"], l: [0, "logo"], s: [0, "shake"],
  arrowleft: [0, "left"], arrowright: [0, "right"], arrowup: [0, "up"], arrowdown: [0, "down"],
};
const BUTTONS = {
  p: "play", t: "step-tick", n: "step-line", e: "step-decision", r: "back",
  home: "restart", g: "choose", m: "mute", "?": "open-keys",
};
const REPEATING = ["t", "n", "e", "r"];

/** What each key that is down is holding. By `code`, since Shift may change `key` meanwhile. */
const down = new Map();
let reachedByPointer = false;

/** Arrows and Home belong to a slider, list or scrolling box that the user has tabbed to. */
function belongsToFocus(key, target) {
  if (target.matches("[type=text]")) return true;
  if (!key.startsWith("arrow") && key !== "home") return false;
  return !reachedByPointer && target.matches("select, [type=range], [tabindex]");
}

function pressed(event) {
  const key = event.key.toLowerCase();
  if (key === "tab") reachedByPointer = false;
  if (event.ctrlKey || event.metaKey || event.altKey || !$("use-keys").checked) return;
  if (document.querySelector("dialog[open]") || belongsToFocus(key, event.target)) return;
  if (Object.hasOwn(CONTROLS, key)) {
    down.set(event.code, CONTROLS[key]);
    hold(event.code, ...CONTROLS[key], true);
  } else if (Object.hasOwn(BUTTONS, key)) {
    if (!event.repeat || REPEATING.includes(key)) $(BUTTONS[key]).click();
  } else if (key === "d") {
    speakScreens();
  } else {
    return;
  }
  event.preventDefault();
}

function released(event) {
  if (down.has(event.code)) hold(event.code, ...down.get(event.code), false);
  down.delete(event.code);
}

export function setUpKeys() {
  addEventListener("keydown", pressed);
  addEventListener("keyup", released);
  addEventListener("pointerdown", () => (reachedByPointer = true));
}
