// A game's "changes to try": a click makes one, and another click undoes it.

import { $, explain, html, setText } from "../dom.js";
import { run } from "../running.js";
import { state, watch } from "../store.js";
import { reveal, rewrite } from "./ace.js";
import { entryFile, show } from "./documents.js";
import { ask, debounced } from "./requests.js";

const LIST_AFTER_MS = 150;

let listed = "";

/** The page's Markdown has only code in backticks, and links. */
const words = (text) => text.replace(/\[([^\]]*)\]\([^)]*\)|\*\*/g, "$1").split("`")
  .map((part, index) => (index % 2 ? html("code", {}, part) : part));

async function changesIn(file) {
  const source = file.session.getValue();
  const { changes } = await ask("changes", { program: file.program.id, source });
  return source === file.session.getValue() ? changes : changesIn(file);
}

async function toggle(title) {
  const file = entryFile();
  const change = (await changesIn(file)).find((one) => one.title === title);
  if (!change?.source || file !== entryFile()) return;
  show(file);
  reveal(rewrite(file.session, change.source));
  run();
}

function showMessage(text) {
  listed = "";
  $("pane-changes").replaceChildren(html("p", {}, text));
}

const showFailure = (error) => showMessage(explain(error));

function item({ title, words: text }) {
  const button = html("button", { class: "button", click: () => toggle(title).catch(showFailure) });
  return html("div", {}, button, html("p", {}, html("strong", {}, words(title)), " ", words(text), html("small")));
}

async function list() {
  const file = entryFile();
  if (state.pane !== "changes" || !file) return;
  const changes = await changesIn(file).catch(showFailure);
  if (!changes) return;
  if (!changes.length) return showMessage("Each of bitarcade's games and lessons has changes to try here.");
  const titles = JSON.stringify(changes.map((change) => change.title));
  if (titles !== listed) $("pane-changes").replaceChildren(...changes.map(item));
  listed = titles;
  changes.forEach(({ title, made, source }, index) => {
    const row = $("pane-changes").children[index];
    const button = row.querySelector("button");
    row.classList.toggle("made", made);
    setText(button, made ? "Undo" : "Apply");
    button.setAttribute("aria-label", `${button.textContent}: ${title.replaceAll("`", "")}`);
    button.setAttribute("aria-disabled", source === null);
    setText(row.querySelector("small"), source === null ? "The lines that it changes have been edited." : "");
  });
}

watch(["pane", "documents", "drafts"], debounced(LIST_AFTER_MS, list));
