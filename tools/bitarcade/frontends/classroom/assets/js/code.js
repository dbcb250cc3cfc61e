// The code view: the source, the line that the program is on or failed at, and its variables.

import { $, html, setText } from "./dom.js";
import { highlight } from "./highlight.js";
import { currentError, state, watch } from "./store.js";

let shown = null;
let followed = "";
let before = new Map();

const files = () => state.program?.files ?? [];

function open(path) {
  const file = files().find((one) => one.path === path) ?? files()[0];
  if (file === shown) return;
  shown = file;
  $("file").value = file?.path ?? "";
  $("source").replaceChildren(highlight(file?.text ?? ""));
  $("source").scrollTop = 0;
}

function listFiles() {
  const group = (label, library) => {
    const options = files().filter((file) => file.library === library)
      .map((file) => html("option", { value: file.path }, file.name));
    return options.length ? [html("optgroup", { label }, options)] : [];
  };
  $("file").replaceChildren(...group("Program", false), ...group("lib", true));
  $("file").hidden = !files().length;
  followed = "";
  shown = null;
  open(null);
}

function reveal(line) {
  const box = $("source");
  const margin = Math.min(2 * line.offsetHeight, box.clientHeight / 4);
  const top = line.offsetTop - box.scrollTop;
  if (top < margin || top + line.offsetHeight > box.clientHeight - margin) {
    box.scrollTop = line.offsetTop - box.clientHeight / 2.5;
  }
}

function showLine() {
  const error = currentError();
  const failed = error?.line && { path: error.file, line: error.line };
  const place = failed || (state.where?.line && state.where);
  // Follow the program when it moves on, but let the user read elsewhere while it runs or rests.
  const key = place ? `${place.path} ${place.line} ${state.playing || state.time?.[1]}` : "";
  const follow = place && key !== followed && (!state.playing || !followed || failed);
  if (follow && state.view === "code") open(place.path);

  for (const old of $("source").querySelectorAll("[aria-current], .wrong")) {
    old.removeAttribute("aria-current");
    old.classList.remove("wrong");
  }
  const line = place && place.path === shown?.path && $("source").children[place.line - 1];
  if (line && failed) line.classList.add("wrong");
  else if (line) line.setAttribute("aria-current", "step");
  if (follow && state.view === "code") {
    followed = key;
    if (line) reveal(line);
  }
  const doing = state.where?.next ? "Next: line" : "Waiting in line";
  setText($("line-status"), place && !failed ? `${doing} ${place.line}` : "");
}

function showVariables() {
  if (state.view !== "code") return;
  const now = new Map();
  const scopes = (state.where?.scopes ?? []).flatMap(({ title, values }) => [
    html("h2", {}, title),
    html("dl", {}, values.map(([name, value]) => {
      const key = `${title} ${name}`;
      now.set(key, value);
      const changed = !state.playing && before.size > 0 && before.get(key) !== value;
      return html("div", { class: changed && "changed" }, html("dt", {}, name), html("dd", {}, value));
    })),
  ]);
  before = now;
  const none = state.debugger ? "No variables just now." : "Switch to the stubs to step by line and see the variables.";
  $("variables").replaceChildren(...(scopes.length ? scopes : [html("p", {}, none)]));
}

export function setUpCode() {
  watch(["program"], listFiles);
  watch(["program", "where", "playing", "failure", "crash", "view"], showLine);
  watch(["where", "debugger", "view"], showVariables);
  new ResizeObserver(() => {
    const line = $("source").querySelector("[aria-current], .wrong");
    if (line) reveal(line);
  }).observe($("source"));
  $("file").addEventListener("change", () => {
    open($("file").value);
    showLine();
  });
}
