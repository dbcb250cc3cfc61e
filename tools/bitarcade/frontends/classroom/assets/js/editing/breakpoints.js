// A click on a line's number, or F9, makes the stubs pause before that line.

import { send } from "../link.js";
import { state, update, watch } from "../store.js";
import { editor } from "./ace.js";
import { hasRun } from "./documents.js";

/** For each document, anchors that move with their lines. */
const anchors = new Map();
/** For each document, the lines as they were when its text was last the board's. */
const onBoard = new Map();

const linesOf = (file) => [...new Set((anchors.get(file) ?? []).map((anchor) => anchor.row + 1))];

function draw(file) {
  file.session.setBreakpoints(linesOf(file).map((line) => line - 1));
}

function sendBreakpoints() {
  for (const file of state.documents) if (hasRun(file)) onBoard.set(file, linesOf(file));
  const lines = Object.fromEntries(state.documents.map((file) => [file.id, onBoard.get(file) ?? []]));
  send({ do: "breakpoints", lines });
}

/** A load carries every edit, so it can carry the lines as they are now. */
function prepareForLoad() {
  update({ breakpoints: Object.fromEntries(state.documents.map((file) => [file.id, linesOf(file)])) });
}

function toggle(row) {
  const file = state.shown;
  if (!file) return;
  const { session } = file;
  const old = anchors.get(file) ?? [];
  const runs = (at) =>
    session.getTokens(at).some((token) => token.value.trim() && !/string|comment/.test(token.type)) &&
    !/^\s*else:/.test(session.getLine(at));
  while (!linesOf(file).includes(row + 1) && row < session.getLength() && !runs(row)) row++;
  if (row >= session.getLength()) return;
  const here = old.filter((anchor) => anchor.row === row);
  for (const anchor of here) anchor.detach();
  const column = session.getLine(row).search(/\S/) + 1;
  if (here.length) anchors.set(file, old.filter((anchor) => anchor.row !== row));
  else anchors.set(file, [...old, session.doc.createAnchor(row, column)]);
  draw(file);
  prepareForLoad();
  sendBreakpoints();
}

// Ace must not see this press. It would take the focus, and P or N would then be typed.
editor.container.addEventListener("mousedown", (event) => {
  if (event.button !== 0 || !event.target.closest(".ace_gutter")) return;
  event.stopPropagation();
  event.preventDefault();
  toggle(editor.renderer.screenToTextCoordinates(event.clientX, event.clientY).row);
  editor.execCommand("blurTextInput");
}, { capture: true });
const exec = () => toggle(editor.getCursorPosition().row);
editor.commands.addCommand({ name: "breakpoint", bindKey: "F9", readOnly: true, exec });
// Anchors move after the change has been announced.
watch(["drafts", "documents"], () => queueMicrotask(() => {
  for (const file of state.documents) if (anchors.has(file)) draw(file);
  prepareForLoad();
}));
watch(["documents"], () => state.documents.some((file) => anchors.has(file)) && sendBreakpoints());
watch(["debugger"], () => editor.container.classList.toggle("no-debugger", !state.debugger));
