// The Ace editor, set up to keep the page's security policy and to suit a projector.

import { $ } from "../dom.js";

// Ace empties an element with innerHTML = "". No other markup is allowed.
window.trustedTypes?.createPolicy("default", { createHTML: (markup) => (markup === "" ? "" : null) });
ace.config.set("useStrictCSP", true);

export const { Range } = ace.require("ace/range");

export const editor = ace.edit($("source"), {
  enableKeyboardAccessibility: true,
  enableMobileMenu: false,
  behavioursEnabled: false, // A bracket that closes itself leaves a beginner with one too many.
  textInputAriaLabel: "Source code",
  showPrintMargin: false,
  showFoldWidgets: false,
  displayIndentGuides: false,
  highlightActiveLine: false,
  highlightSelectedWord: false,
  scrollPastEnd: 0.3,
  readOnly: true,
});
// These would load parts of Ace that are not served, or take a key that the browser has.
const UNWANTED_COMMANDS = ["showSettingsMenu", "openCommandPalette", "gotoline", "goToNextError", "goToPreviousError"];
editor.commands.removeCommands(UNWANTED_COMMANDS);

export function newSession(text, isPython = true) {
  const session = ace.createEditSession(text, isPython ? "ace/mode/python" : "ace/mode/text");
  session.setOptions({ useWorker: false, newLineMode: "unix", tabSize: 4, useSoftTabs: true, wrap: true });
  return session;
}

/** Change only the lines that differ, as one step of Undo. Gives the first row that changed. */
export function rewrite(session, text) {
  const [old, lines] = [session.doc.getAllLines(), text.split("\n")];
  const most = Math.min(old.length, lines.length) - 1;
  let head = 0;
  let tail = 0;
  while (head < most && old[head] === lines[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
  const last = old.length - 1 - tail;
  session.markUndoGroup();
  if (old.length === lines.length) {
    for (let row = head; row <= last; row++) session.replace(new Range(row, 0, row, old[row].length), lines[row]);
  } else {
    session.replace(new Range(head, 0, last, old[last].length), lines.slice(head, lines.length - tail).join("\n"));
  }
  session.markUndoGroup();
  return head;
}

export function reveal(row) {
  editor.resize();
  const margin = editor.getLastVisibleRow() - editor.getFirstVisibleRow() > 8 ? 2 : 0;
  const inView = row >= editor.getFirstVisibleRow() + margin && row < editor.getLastVisibleRow() - margin;
  if (!inView) editor.scrollToLine(row, true, false);
}

/** A function that marks one line and its number with a class, and unmarks the last. */
export function lineMarker(className) {
  let marked = null;
  return (session, row) => {
    if (marked?.session === session && marked?.row === row) return;
    marked?.session.removeMarker(marked.id);
    marked?.session.removeGutterDecoration(marked.row, className);
    marked = null;
    if (!session) return;
    const range = new Range(row, 0, row, Math.max(1, session.getLine(row).length));
    session.addGutterDecoration(row, className);
    marked = { session, row, id: session.addMarker(range, `${className}-line`, "fullLine") };
  };
}
