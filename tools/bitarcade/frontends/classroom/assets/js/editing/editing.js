// The editor's bar and keys, the note that says what is being edited, and the drawer below.

import { $, choice, html, setText } from "../dom.js";
import { run } from "../running.js";
import { state, update, watch } from "../store.js";
import { editor } from "./ace.js";
import { hasRun, isEditable } from "./documents.js";
import { allStored, draftOf, hasNoFile, noteOutsideText, sameText } from "./drafts.js";
import { revert } from "./files.js";

const PANES = ["variables", "numbers", "changes", "problems"];
const SIZES = [0.85, 0.95, 1.06, 1.25, 1.5, 1.8, 2.2];

let size = SIZES.indexOf(1.06);
let blurAfterLoad = null;

const notRun = () => state.documents.some((file) => isEditable(file) && file.ran !== undefined && !hasRun(file));

function status() {
  const { chosen, shown } = state;
  if (state.connected && state.start?.[0] !== state.loaded?.id) return "Starting…";
  if (!state.mayEdit) return "";
  if (chosen.kind === "hex") return "A hex is for reading only.";
  if (!chosen.entry) return "To edit, choose one program.";
  if (shown?.library) return "lib is for reading only.";
  if (notRun()) return "Ctrl+Enter runs your edits.";
  if (editor.isFocused()) return "Esc leaves the editor.";
  if (!draftOf(chosen)) return state.savedAs?.replace(/ .*[\\/]/, " ") ?? "";
  return chosen.home || hasNoFile(chosen) ? "Not saved yet." : "This is your copy.";
}

/** Anything that the user should know before typing on. */
function warning() {
  const edits = Object.entries(draftOf(state.chosen)?.edits ?? {});
  if (!state.mayEdit) {
    const kept = edits.length ? "Your edits are kept, but are not shown. " : "";
    return [`${kept}To edit, open the whole address that bitarcade demo printed.`];
  }
  if (!allStored()) return ["This browser cannot keep your edits. Save or download them before you leave."];
  const saved = (name) => state.documents.find((file) => file.id === name)?.saved;
  const clashes = ([name, edit]) =>
    saved(name) && ![edit.beganAs, edit.text].some((text) => sameText(text, saved(name)));
  const [name] = (state.chosen.home && edits.find(clashes)) || [];
  if (!name) return [];
  const button = html("button", { class: "button", click: () => revert([name]) }, "Use the file");
  return [`${name} has changed on the disk. These are your edits.`, button];
}

function showStatus() {
  if (!state.chosen) return;
  setText($("edit-status"), status());
  $("edit-status").title = state.savedAs ?? "";
  const [words = "", ...buttons] = warning();
  const note = $("edit-note");
  if (note.firstChild?.textContent !== words) note.replaceChildren(html("span", {}, words), ...buttons);
  $("edit-note").hidden = !words;
  $("edit-note").classList.toggle("quiet", !state.mayEdit && !draftOf(state.chosen));
  $("run").classList.toggle("primary", notRun());
  const editable = state.mayEdit && Boolean(state.chosen.entry);
  for (const node of document.querySelectorAll(".when-editable")) node.hidden = !editable;
  if (!editable && state.pane && state.pane !== "variables") update({ pane: "variables" });
}

/** Once the program has started, the keys work the board. If it does not build, typing goes on. */
function runEdits() {
  run();
  blurAfterLoad = state.loaded;
}

function blurOnceStarted() {
  if (!blurAfterLoad || state.start[0] !== blurAfterLoad.id) return;
  blurAfterLoad = null;
  if (editor.isFocused() && !state.failure && !notRun()) editor.execCommand("blurTextInput");
}

function setUpKeys() {
  const keys = { Enter: runEdits, s: () => $("save").click() };
  addEventListener("keydown", (event) => {
    const action = (event.ctrlKey || event.metaKey) && !event.altKey && keys[event.key];
    if (!action || $("run").hidden || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  }, { capture: true });
  // Ace takes the release of Enter as a wish to type, even if it ends Ctrl+Enter.
  let entered = false;
  editor.renderer.scroller.addEventListener("keydown", (event) => (entered = event.key === "Enter" && !event.repeat));
  addEventListener("keyup", (event) => {
    if (event.key === "Enter" && event.target === editor.renderer.scroller && !entered) event.stopPropagation();
    entered = false;
  }, { capture: true });
  // A click on code that cannot be edited must not turn the page's keys off. Ace takes the focus
  // again just after a press, so this has to come later still.
  editor.on("click", () => setTimeout(() => {
    if (editor.getReadOnly() && editor.selection.isEmpty()) editor.execCommand("blurTextInput");
  }));
}

/** Pasted or dropped code may be a pupil's, unless it was copied from this same program. */
function watchForOutsideText() {
  let copied = null;
  editor.on("copy", ({ text }) => (copied = text));
  watch(["shown"], () => (copied = null));
  editor.on("paste", ({ text }) => text.replaceAll("\r", "") === copied || noteOutsideText(state.chosen));
  editor.container.addEventListener("drop", () => noteOutsideText(state.chosen), { capture: true });
}

function setUpSize() {
  const grow = (by) => {
    size = Math.max(0, Math.min(size + by, SIZES.length - 1));
    editor.setFontSize(`${SIZES[size]}rem`);
  };
  $("smaller").addEventListener("click", () => grow(-1));
  $("larger").addEventListener("click", () => grow(1));
  grow(0);
}

function setUpDrawer() {
  const showPane = choice($("panes"), (pane) => update({ pane: pane === state.pane ? null : pane }));
  watch(["pane"], () => {
    showPane(state.pane);
    for (const pane of PANES) $(`pane-${pane}`).hidden = pane !== state.pane;
  });
  update({ pane: "variables" });
}

setUpDrawer();
setUpKeys();
watchForOutsideText();
setUpSize();
$("run").addEventListener("click", runEdits);
$("undo-edit").addEventListener("click", () => editor.execCommand("undo"));
$("redo-edit").addEventListener("click", () => editor.execCommand("redo"));
watch(["start"], blurOnceStarted);
watch(["chosen", "documents", "shown", "drafts", "mayEdit", "loaded", "savedAs", "connected"], showStatus);
for (const event of ["focusin", "focusout"]) editor.container.addEventListener(event, showStatus);
