// Which program runs on which boards. The choices are kept in the URL, so it can be bookmarked.

import { $, setText } from "./dom.js";
import { keyOf } from "./editing/drafts.js";
import { listPrograms, send } from "./link.js";
import { state, tabStorage, update, watch } from "./store.js";

const FIRMWARES = ["v1", "v2"];
const VIEWS = ["world", "code", "serial", "data", "board"];
export const MOST_BOARDS = 4;

const address = new URLSearchParams(location.hash.slice(1));
let boardsChosen = address.has("program") && address.has("on");
/** Whether the address names a program that is not here. It is kept, in case that comes back. */
let missing = false;
let loads = 0;
let viewBeforePair = null;

/** `wait` holds a game at its first picture. `place` is a game for the menu to start. */
function load({ playing = true, pair = false, wait = false, place } = {}) {
  const fixed = Number.parseInt(address.get("seed"), 10);
  const seed = Number.isSafeInteger(fixed) ? fixed : Math.floor(Math.random() * 1e6);
  const [whose, sliders] = JSON.parse(tabStorage.sliders ?? "[]");
  const settings = whose === keyOf(state.chosen) ? sliders : [];
  const program = state.chosen.id;
  send({ do: "load", id: ++loads, program, on: state.picked, seed, playing, pair, wait, place, settings });
}

/** A run that the user paused starts again paused. */
export function restart() {
  const paused = Boolean(state.time) && !state.playing && !state.waiting && !state.stopped;
  update({ stopped: null });
  if (state.chosen) load({ playing: !paused, wait: state.waiting });
}

/** Start the program as it is in the editor, where it may have come to use the radio. */
export function run() {
  update({ stopped: null });
  load({ pair: !boardsChosen });
}

/**
 * The stubs run code with the user's rights, so a pick of them holds for one program in one visit.
 * It passes neither to the next program nor through the address, where "*" may be another file.
 */
function withoutStubs(backEnds) {
  const picked = backEnds.map((one) => (FIRMWARES.includes(one) ? one : null));
  return { picked, on: picked };
}

export function runOn(picked) {
  const on = picked.map((one, board) => one ?? state.on[board] ?? null);
  const unchanged = `${on}` === `${state.on}`;
  update({ picked });
  if (unchanged) return;
  boardsChosen ||= on.length !== state.on.length;
  update({ on, stopped: null });
  if (state.chosen) load({ wait: !state.playing });
}

/** The worker adds a second board if the program turns out to use the radio. */
export function choose(program) {
  const again = program.id === state.chosen?.id;
  const boards = again ? {} : withoutStubs(state.picked.slice(0, 1));
  boardsChosen &&= again;
  showMissing("");
  update({ chosen: program, ...boards, stopped: null, openedMenu: [] });
  load({ pair: !again, wait: true });
}

function showMissing(words) {
  missing = Boolean(words);
  setText($("missing"), words);
}

/** What to say when the address's program is not here, and another is shown. */
function whyMissing(id, file, shown) {
  const name = file?.replace(/~\w+$/, "") ?? id.replace(/^[*+]| \d+$/g, "");
  const instead = `${name || "Your program"} is not here, so this is ${shown.name}.`;
  if (/^[*+]./.test(id) && !state.mayEdit) return `${instead} Open the whole address that bitarcade demo printed.`;
  if (id.startsWith("+")) return `${instead} It was not saved, so only the browser that it was typed in can have it.`;
  if (id.startsWith("*")) return `${instead} Go to its folder, and run: bitarcade demo ${name || "FILE"}`;
  return `${instead} Choose a program from the list.`;
}

/** Carry on with the address's choices, on a new worker. One of the user's files is known by its `file`. */
export function begin({ programs, first }) {
  const [id, file] = [address.get("program") ?? first, address.get("file")];
  const find = (wanted) => programs.find((program) => program.id === wanted);
  const byFile = programs.find((one) => (file ? one.file === file : one.home && `*${one.name}` === id));
  const byKey = !missing && state.chosen && programs.find((one) => keyOf(one) === keyOf(state.chosen));
  const same = byFile || byKey || (!file && find(id));
  const chosen = same || find(first);
  showMissing(same ? "" : whyMissing(id, file, chosen));
  const again = state.chosen && keyOf(chosen) === keyOf(state.chosen);
  update({ programs, chosen, ...(!again && withoutStubs(state.picked)) });
  send({ do: "speed", speed: state.speed });
  // A program that had to be stopped would only be stopped again, so it waits.
  load({ playing: !state.stopped, pair: !boardsChosen, wait: true });
}

/** A radio game that is started from the menu needs a partner, who starts it too. */
function pairFromMenu() {
  const game = state.stories[0]?.game;
  if (!game?.started || !game.radio || state.on.length > 1 || state.start[0] !== loads) return;
  update({ picked: [state.picked[0], state.picked[0]], on: [state.on[0], state.on[0]] });
  load({ place: game.place });
}

/** Nothing is lost while a dialog hides the board. */
function pauseBehindDialogs() {
  let pausedLoad = null;
  const look = () => {
    const hidden = document.querySelector("dialog[open]");
    if (hidden && state.playing) {
      pausedLoad = loads;
      send({ do: "play", playing: false });
    } else if (!hidden && pausedLoad !== null) {
      if (pausedLoad === loads) send({ do: "play", playing: true });
      pausedLoad = null;
    }
  };
  new MutationObserver(look).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  watch(["playing"], look);
  watch(["waiting"], () => state.waiting && (pausedLoad = null));
}

export function setUpRunning() {
  const on = (address.get("on") ?? "").split(",").slice(0, MOST_BOARDS);
  const view = VIEWS.find((one) => one === address.get("view"));
  update({ ...withoutStubs(on), view: view ?? state.view });

  // The worker fills in the defaults, and may have added a board.
  watch(["start", "program"], () => {
    const on = state.start?.[0] === loads && state.program?.on;
    if (!on?.length || `${on}` === `${state.on}`) return;
    update({ on, picked: on.length > state.picked.length ? on.map(() => state.picked[0]) : state.picked });
  });

  watch(["settings"], () => {
    if (state.start[0] !== loads || !state.settings.length) return;
    tabStorage.sliders = JSON.stringify([keyOf(state.chosen), state.settings]);
  });

  watch(["stories"], pairFromMenu);
  pauseBehindDialogs();

  // Two boards need the room, unless the code is being worked on.
  let boards = state.on.length;
  watch(["on"], () => {
    if (state.on.length > boards && !["board", "code"].includes(state.view)) {
      viewBeforePair = state.view;
      update({ view: "board" });
    } else if (state.on.length < boards && viewBeforePair) {
      update({ view: state.view === "board" ? viewBeforePair : state.view });
      viewBeforePair = null;
    }
    boards = state.on.length;
  });

  watch(["chosen", "picked", "view"], () => {
    if (state.chosen && !missing) {
      address.set("program", state.chosen.id);
      if (state.chosen.file) address.set("file", state.chosen.file);
      else address.delete("file");
    }
    address.set("on", state.picked.map((one) => (FIRMWARES.includes(one) ? one : "auto")));
    address.set("view", state.view);
    history.replaceState(null, "", `#${address}`);
  });

  watch(["playing"], () => state.playing && state.stopped && update({ stopped: null }));

  watch(["saves"], async () => {
    if (!state.saves) return;
    update({ stopped: null });
    const { programs } = (await listPrograms()) ?? state;
    const chosen = programs.find((program) => program.id === state.chosen.id);
    if (chosen) update({ programs, chosen });
  });

  addEventListener("hashchange", () => location.reload());
}
