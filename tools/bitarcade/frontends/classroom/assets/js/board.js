// Draws the micro:bits, and turns the mouse, fingers and keys into presses on them.

import { $, html, levels, meter, place, sentence, setText } from "./dom.js";
import { send } from "./link.js";
import { MOST_BOARDS, runOn } from "./running.js";
import { boardStatus, state, watch } from "./store.js";

// Each level is lit about twice as long as the last, which the eye sees as even steps.
export const LED_COLOURS = [
  "#22252e", "#5e1a1a", "#771c1a", "#911e1a", "#ab211b",
  "#c5261d", "#dd2f21", "#f13f2b", "#ff5a41", "#ff8468",
];
const NAMES = { stubs: "stubs", v1: "V1", v2: "V2" };

const units = [];
/** Who is holding each "board control" down. Two keys and a finger may all hold one button. */
const holders = new Map();

export function hold(holder, board, controls, down) {
  for (const control of controls.split(" ")) {
    const key = `${board} ${control}`;
    const who = holders.get(key) ?? holders.set(key, new Set()).get(key);
    const was = who.size > 0;
    if (down) who.add(holder);
    else who.delete(holder);
    if (was === (who.size > 0)) continue;
    // The press that starts a waiting game is not also a move in it.
    send(down && state.waiting ? { do: "play", playing: true } : { do: "input", board, control, down });
  }
  showHeld();
}

function releaseAll() {
  for (const [key, who] of holders) {
    const [board, control] = key.split(" ");
    for (const holder of who) hold(holder, Number(board), control, false);
  }
}

export function describe(screen) {
  const rows = screen.split(":").flatMap((row, y) => {
    const lit = [...row].flatMap((level, x) => (level > 0 ? `x ${x} brightness ${level}` : []));
    return lit.length ? `Row y ${y}: ${lit.join(", ")}.` : [];
  });
  return rows.length ? `LEDs. ${rows.join(" ")}` : "All the LEDs are off.";
}

function bindButton(button, board) {
  const set = (holder, down) => hold(holder, board, button.dataset.control, down);
  const activates = (event) => event.key === " " || event.key === "Enter";
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || button.disabled) return;
    button.setPointerCapture(event.pointerId);
    set(event.pointerId, true);
  });
  for (const ending of ["pointerup", "lostpointercapture"]) {
    button.addEventListener(ending, (event) => set(event.pointerId, false));
  }
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const [name, down] of [["keydown", true], ["keyup", false]]) {
    button.addEventListener(name, (event) => {
      if (!activates(event)) return;
      event.preventDefault();
      set(button, down);
    });
  }
  button.addEventListener("blur", () => set(button, false));
  // A screen reader sends a click with no pointer and no key.
  button.addEventListener("click", (event) => {
    if (event.detail === 0) for (const down of [true, false]) set("click", down);
  });
}

function makeUnit(board) {
  const root = $("board-template").content.firstElementChild.cloneNode(true);
  const find = (selector) => root.querySelector(selector);
  const buttons = [...root.querySelectorAll("[data-control]")];
  root.setAttribute("aria-label", `Board ${board + 1}`);
  find(".leds").append(...levels("").map(() => html("i")));
  find(".whose strong").textContent = `Board ${board + 1}`;
  if (board === 0) find(".meters").before($("about"));
  find(".hint").textContent = ["Keys A and B", "Keys J and K"][board] ?? "";
  const select = find("select");
  select.setAttribute("aria-label", `Run board ${board + 1} on`);
  select.addEventListener("change", () => runOn(state.picked.with(board, select.value)));
  find(".more").addEventListener("click", () => runOn([...state.picked, state.picked[board]]));
  find(".fewer").setAttribute("aria-label", `Take board ${board + 1} away`);
  find(".fewer").addEventListener("click", () => runOn(state.picked.slice(0, -1)));
  for (const button of buttons) bindButton(button, board);
  return { root, find, buttons };
}

function showUnits() {
  while (units.length > state.on.length) units.pop().root.remove();
  while (units.length < state.on.length) {
    units.push(makeUnit(units.length));
    $("boards").append(units.at(-1).root);
  }
  $("main").dataset.boards = Math.min(units.length, 2);
  $("main").toggleAttribute("data-many", units.length > 2);
  $("main").style.setProperty("--boards", units.length);
  units.forEach(({ find }, board) => {
    const last = board === units.length - 1;
    find(".more").hidden = !last || units.length === MOST_BOARDS;
    find(".fewer").hidden = !last || units.length < 3;
    find("select").value = state.on[board];
    find("option[value=stubs]").disabled = state.chosen?.kind === "hex";
    find(".logo").disabled = state.on[board] === "v1";
    setText(find(".model"), NAMES[state.on[board]] ?? "");
  });
}

function showScreens() {
  units.forEach(({ find }, board) => {
    const screen = state.screens[board] ?? "";
    const leds = find(".leds");
    levels(screen).forEach((level, index) => {
      leds.children[index].style.setProperty("--level", level);
      leds.children[index].style.setProperty("--colour", LED_COLOURS[level]);
    });
    leds.dataset.screen = screen;
    leds.setAttribute("aria-label", describe(screen));
  });
}

function showHeld() {
  units.forEach(({ find, buttons }, board) => {
    const held = (control) =>
      Boolean(holders.get(`${board} ${control}`)?.size || state.held[board]?.includes(control));
    for (const button of buttons) {
      button.classList.toggle("held", button.dataset.control.split(" ").every(held));
    }
    find(".microbit").style.setProperty("--across", held("right") - held("left"));
    find(".microbit").style.setProperty("--along", held("down") - held("up"));
  });
}

function showStatuses() {
  units.forEach(({ find }, board) => {
    const crash = state.crashes[board];
    setText(find(".status"), boardStatus(board));
    setText(find(".crash"), crash ? [place(crash), sentence(crash.what), crash.advice].filter(Boolean).join("\n") : "");
  });
}

function showMeters() {
  units.forEach(({ find }, board) => {
    const read = state.meters[board];
    if (!read) return find(".meters").replaceChildren();
    const { heap, freeHeap, chunks, usedChunks } = read;
    const free = freeHeap === null ? "not known" : `${freeHeap.toLocaleString("en")} bytes free`;
    find(".meters").replaceChildren(
      meter("Heap", heap - (freeHeap ?? heap), heap, free),
      meter("Storage", usedChunks, chunks, `${usedChunks} of ${chunks} chunks`),
    );
  });
}

watch(["on"], showUnits);
watch(["on", "screens"], showScreens);
watch(["on", "held"], showHeld);
watch(["on", "meters"], showMeters);
watch(["on", "crashes", "ended", "playing", "waiting"], showStatuses);
watch(["hz"], () => {
  units.forEach(({ root }, board) => root.classList.toggle("sounding", state.hz[board] > 0));
});
addEventListener("blur", releaseAll); // The key's release will go to some other window.
