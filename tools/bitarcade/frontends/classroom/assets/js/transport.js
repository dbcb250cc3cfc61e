// Play, pause, speed, stepping and the timeline.

import { describe } from "./board.js";
import { currentLine } from "./code.js";
import { $, choice, html, setText } from "./dom.js";
import { send } from "./link.js";
import { restart } from "./running.js";
import { state, tabStorage, update, watch } from "./store.js";

const SPEAK_AFTER_MS = 250;
const UNDO_OFFERED_MS = 5000; // Of the board's time.

let dragging = false;
let speaking = 0;

const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

export function speakScreens() {
  const line = state.where?.next && currentLine();
  const told = document.querySelectorAll(".told");
  const words = state.screens.flatMap((screen, board) =>
    [state.screens.length > 1 && `Board ${board + 1}:`, told[board]?.innerText, describe(screen)].filter(Boolean));
  if (line) words.unshift(`Line ${state.where.line}: ${line.trim()}.`);
  $("spoken").replaceChildren(words.join(" "));
}

function status() {
  const [, now, end] = state.time ?? [];
  if (!state.connected) return "Waiting";
  if (!state.time) return "Not running";
  if (state.catchingUp) return `Rewinding ${state.catchingUp}%`;
  if (state.crashes.every(Boolean)) return "Crashed";
  if (state.ended.every(Boolean)) return state.crash ? "Stopped" : "Finished";
  if (state.waiting) return "Ready";
  if (!state.playing) return "Paused";
  return now < end ? "Replaying" : state.speed < 1 ? "Slow motion" : "Running";
}

function showTime() {
  const [start, now, , end] = state.time ?? [0, 0, 0, 0];
  const slider = $("timeline");
  if (!dragging) Object.assign(slider, { min: start, max: end, value: now });
  slider.setAttribute("aria-valuetext", seconds(now));
  setText($("clock"), seconds(now));
  setText($("state"), status());
}

function showMarks() {
  const [start, , , end] = state.time ?? [];
  if (dragging) return;
  $("marks").replaceChildren(...state.marks.map(([ms, kind]) =>
    html("i", { class: kind, "--at": (ms - start) / (end - start || 1) })));
}

/** Go to the nearest mark this way: -1 for back, 1 for on. */
export function goToMark(way) {
  const now = state.time?.[1];
  const beyond = state.marks.filter(([ms]) => (ms - now) * way > 0);
  const mark = beyond.at(way < 0 ? -1 : 0);
  if (mark) send({ do: "seek", ms: mark[0] });
}

function showRemark() {
  const mark = !state.playing && state.marks.find(([ms]) => ms === state.time?.[1]);
  const offering = state.tookOver !== null && state.time?.[1] < state.tookOver + UNDO_OFFERED_MS;
  const words = (state.waiting && "Press Play or any control to start.") ||
    state.note ||
    (offering && `You took over, so the run after ${seconds(state.tookOver)} is gone.`) ||
    (mark && mark[1] !== "over" && `${mark[1] === "point" ? "Scored" : "Missed"}: ${mark[2]}.`) ||
    "";
  setText($("remark-words"), words);
  $("remark").classList.toggle("quiet", !words);
  $("undo").hidden = !offering;
}

function showButtons() {
  setText($("play").querySelector("span"), state.playing ? "Pause" : "Play");
  $("play").classList.toggle("playing", state.playing);
  $("step-line").disabled = !state.debugger;
  $("step-decision").disabled = !state.decides;
}

function step(to, view) {
  if (view && view !== state.view) update({ view });
  send({ do: "step", to });
}

function setUpSlider() {
  const slider = $("timeline");
  slider.addEventListener("pointerdown", () => {
    dragging = true;
    send({ do: "play", playing: false });
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, () => (dragging = false));
  }
  slider.addEventListener("input", () => send({ do: "seek", ms: slider.valueAsNumber }));
  // The slider counts milliseconds, but an arrow key should move it by a tick.
  slider.addEventListener("keydown", (event) => {
    const button = { ArrowLeft: "back", ArrowRight: "step-tick" }[event.key];
    if (!button) return;
    event.preventDefault();
    $(button).click();
  });
  // After a drag, the arrow keys go back to tilting.
  slider.addEventListener("pointerup", () => slider.blur());
}

const actions = {
  restart,
  back: () => send({ do: "back" }),
  undo: () => send({ do: "undo" }),
  play: () => send({ do: "play", playing: !state.playing }),
  "step-tick": () => step("tick"),
  "step-line": () => step($("into-library").checked ? "any line" : "line", "code"),
  "step-decision": () => step("decision", "world"),
};
for (const [id, action] of Object.entries(actions)) $(id).addEventListener("click", action);
setUpSlider();

const showSpeed = choice($("speeds"), (value) => {
  update({ speed: Number(value) });
  send({ do: "speed", speed: state.speed });
});
watch(["speed"], () => showSpeed(tabStorage.speed = state.speed));
update({ speed: Number(tabStorage.speed ?? state.speed) });
watch(["time", "playing", "catchingUp", "ended", "crashes", "connected", "speed"], showTime);
watch(["playing", "debugger", "decides"], showButtons);
watch(["time", "marks"], showMarks);
watch(["waiting", "note", "tookOver", "time", "playing"], showRemark);

// A running board changes faster than speech, so it is only read out once it is still.
watch(["playing", "screens", "where"], () => {
  clearTimeout(speaking);
  if (!state.playing) speaking = setTimeout(speakScreens, SPEAK_AFTER_MS);
});
