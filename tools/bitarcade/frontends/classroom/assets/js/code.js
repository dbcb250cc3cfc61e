// The code view: the source, the line that the program is on or failed at, and its variables.

import { $, html, setText } from "./dom.js";
import { editor, lineMarker, reveal } from "./editing/ace.js";
import { fileAt, hasRun, show } from "./editing/documents.js";
import { currentError, state, update, watch } from "./store.js";

const markCurrent = lineMarker("current");
const markWrong = lineMarker("wrong");

let followed = "";
let followedRow = null;
/** Where the program last came to rest, and its variables at the rest before that one. */
let rested = null;
let before = new Map();
let rewinding = false;

/** The text of the line that the program is on. */
export const currentLine = () => fileAt(state.where?.path)?.ran?.split("\n")[state.where.line - 1];

function listFiles() {
  const group = (label, library) => {
    const options = state.documents.filter((file) => file.library === library)
      .map((file) => html("option", { value: file.id }, file.name));
    return options.length ? [html("optgroup", { label }, options)] : [];
  };
  $("file").replaceChildren(...group("Program", false), ...group("lib", true));
  $("file").hidden = !state.documents.length;
  $("file").value = state.shown?.id ?? "";
}

function showLine() {
  const error = currentError();
  const failed = error?.line && { path: error.file, line: error.line };
  const place = failed || (state.where?.line && state.where);
  const file = place && fileAt(place.path);
  // Once a file is edited, the board's line numbers are no longer its own.
  const known = file && hasRun(file);
  // Follow the program when it stops somewhere new, but let the user read or type while it runs.
  const key = known ? `${place.path} ${place.line} ${failed ? state.start : state.time?.[1]}` : "";
  const wanted = failed || (!state.playing && state.where?.next) || (!state.mayEdit && !(state.playing && followed));
  if (known && wanted && key !== followed && state.view === "code") {
    followed = key;
    show(file);
    followedRow = place.line - 1;
    reveal(followedRow);
  }
  markWrong(known && failed && file.session, known && place.line - 1);
  markCurrent(known && !failed && file.session, known && place.line - 1);
  const doing = state.where?.next ? "Next: line" : "Waiting in line";
  const elsewhere = known && file !== state.shown ? ` of ${file.name}` : "";
  setText($("line-status"), known && !failed ? `${doing} ${place.line}${elsewhere}` : "");
}

/** The reports that come in the middle of a step are nothing to compare with. */
function noteRest() {
  const arrived = rewinding && state.catchingUp === null;
  rewinding = state.catchingUp !== null;
  if (state.where === rested || (state.stepping && !arrived)) return;
  before = new Map((rested?.scopes ?? []).flatMap(({ title, values }) =>
    values.map(([name, value]) => [`${title} ${name}`, value])));
  rested = state.where;
}

function showVariables() {
  if (state.view !== "code") return;
  const scopes = (state.where?.scopes ?? []).flatMap(({ title, values }) => [
    html("h2", {}, title),
    html("dl", {}, values.map(([name, value]) => {
      const changed = !state.playing && before.size > 0 && before.get(`${title} ${name}`) !== value;
      return html("div", { class: changed && "changed" }, html("dt", {}, name), html("dd", {}, value));
    })),
  ]);
  const isHex = state.chosen?.kind === "hex";
  $("into-library").parentElement.hidden = isHex;
  const why = isHex
    ? "A hex does not show its variables."
    : "Switch to the stubs to step by line and see the variables.";
  const none = state.debugger ? "No variables just now." : why;
  $("variables").replaceChildren(...(scopes.length ? scopes : [html("p", {}, none)]));
}

watch(["documents", "shown"], listFiles);
watch(["documents", "shown", "drafts", "where", "playing", "failure", "crash", "stopped", "view"], showLine);
watch(["where", "stepping", "catchingUp"], noteRest);
watch(["where", "stepping", "debugger", "view", "chosen"], showVariables);
watch(["drafts", "shown"], () => (followedRow = null));
let stepped = false;
watch(["where"], () => {
  if (state.where?.next && !stepped) update({ view: "code", pane: state.pane && "variables" });
  stepped = Boolean(state.where?.next);
});
new ResizeObserver(() => (followedRow === null ? editor.resize() : reveal(followedRow))).observe($("source"));
$("file").addEventListener("change", () => show(state.documents.find((file) => file.id === $("file").value)));
