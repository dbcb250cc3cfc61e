// Everything that the page shows. Views watch the keys that they depend on.

/** What the worker sends only while it has boards. */
export const NOT_RUNNING = {
  crash: null,
  crashes: [],
  ended: [],
  screens: [],
  held: [],
  hz: [],
  serial: [],
  notices: [],
  meters: [],
  sliders: [],
  settings: [],
  wired: [],
  tables: [],
  world: null,
  decisions: [],
  tallies: {},
  stories: [],
  marks: [],
  note: null,
  tookOver: null,
  waiting: false,
  decides: false,
  where: null,
  time: null,
  playing: false,
  stepping: false,
  catchingUp: null,
};

export const state = {
  // Chosen on the page.
  programs: [],
  chosen: null,
  // For each board, the back end that the user picked, or null for the server's default.
  picked: [null],
  // What each board runs on: null until the server has said.
  on: [null],
  view: "world",
  speed: 1,
  muted: false,
  connected: false,
  stopped: null,

  // The editor's. `drafts` and `written` count edits and saves, and `loaded` is the last load sent.
  mayEdit: false,
  documents: [],
  shown: null,
  pane: null,
  drafts: 0,
  written: 0,
  savedAs: null,
  // The ids of the programs in the hex that was just opened.
  openedMenu: [],
  breakpoints: {},
  loaded: null,

  // Sent by this tab's worker, which sends a key only when it changes.
  program: null,
  failure: null,
  saves: 0,
  onDisk: {},
  csv: null,
  debugger: true,
  ...NOT_RUNNING,
};

/** What this tab keeps over a reload. A browser that blocks storage throws on the mere name. */
export let tabStorage = {};
try {
  tabStorage = sessionStorage;
} catch {
  // It then lasts until a reload.
}

const watchers = [];

export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** For a view that is slow to draw: however often it is asked, it draws once before the next frame. */
export function oncePerFrame(draw) {
  let request = 0;
  return () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  };
}

export function update(changes) {
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes)) react();
  }
}

export function boardStatus(board) {
  if (state.crashes[board]) return "Crashed";
  if (state.ended[board]) return "Finished";
  if (!state.time) return "Stopped";
  return state.waiting ? "Ready" : state.playing ? "Running" : "Paused";
}

/** A number that was printed once may be part of any sentence, so data is a log or a series. */
export const isData = (table) => Boolean(table) && (table.logged ||
  table.columns.some((_, column) => column > 0 && table.rows.filter((row) => row[column]).length > 1));

export const currentError = () => state.stopped ?? state.failure ?? state.crash;
