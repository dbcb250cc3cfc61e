// New, Open, Save, Download, and going back to the saved text.

import { $, baseName, download, explain, html, setText } from "../dom.js";
import { openHex } from "../hex.js";
import { listPrograms, post } from "../link.js";
import { choose, run } from "../running.js";
import { state, update, watch } from "../store.js";
import { editor, rewrite } from "./ace.js";
import { entryFile } from "./documents.js";
import { browserOnlyPrograms, create, draftOf, forget, forServer, hasNoFile, record, rememberSaved } from "./drafts.js";
import { askAboutProgram } from "./requests.js";

const LARGEST_FILE = 8_000_000;
const NEW_PROGRAM = `from microbit import *

while True:
    if button_a.is_pressed():
        display.show(Image.HAPPY)
    else:
        display.show(Image.ASLEEP)
    sleep(20)
`;

/** Gives the label of the button that was pressed, or "" for Cancel. */
function question(title, words, labels = [], name = null) {
  const dialog = $("question");
  setText($("question-title"), title);
  setText($("question-words"), words);
  $("question-name").hidden = name === null;
  $("new-name").value = name ?? "";
  const button = (label, answer) => html("button", { class: "button", click: () => dialog.close(answer) }, label);
  const buttons = [...labels.map((label) => button(label, label)), button(labels.length ? "Cancel" : "Close", "")];
  $("question-buttons").replaceChildren(html("span", { class: "gap" }), ...buttons);
  $("new-name").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    buttons[0].click();
  };
  dialog.returnValue = "";
  dialog.showModal();
  (name === null ? buttons.at(-1) : $("new-name")).focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** Without the server, the list of its programs stays as it was. */
async function goTo(id) {
  const served = state.programs.filter((program) => !hasNoFile(program));
  const { programs } = (await listPrograms()) ?? { programs: [...browserOnlyPrograms(served), ...served] };
  update({ programs, view: "code" });
  choose(programs.find((program) => program.id === id) ?? programs[0]);
}

async function open(file) {
  if (file.size > LARGEST_FILE) {
    throw { file: file.name, what: "the file is too large.", advice: "Nothing that large fits on a micro:bit." };
  }
  const { programs, warning } = await (await post(`api/edit/open?name=${encodeURIComponent(file.name)}`, file)).json();
  const ids = programs.map((program) => program.id ?? create(program));
  await goTo(ids[0]);
  update({ openedMenu: ids });
  const names = state.programs.filter(({ id }) => ids.includes(id)).map(({ name }) => name).join(", ");
  const more = ids.length > 1 && `It holds a menu of ${ids.length} programs: ${names}. Put on a board has them ticked.`;
  const notes = [more, warning && `Warning: ${warning}`].filter(Boolean).join("\n");
  if (notes) await question(`Opened ${file.name}`, notes);
}

/** Names every file that was written. */
function savedWords({ path, written }) {
  const alone = written.length === 1 && written[0] === baseName(path);
  return alone ? `Saved ${path}` : `Saved ${path} (wrote ${written.join(", ")})`;
}

async function saveAs() {
  const program = state.chosen;
  const draft = () => forServer(program) ?? { entry: program.entry, files: {}, data: {} };
  const { files } = await askAboutProgram("brought", { draft: draft() });
  const plan = files.length
    ? `It writes main.py, ${files.join(", ")} in a new folder of this name, where bitarcade demo was started.`
    : "It goes in the folder where bitarcade demo was started.";
  let name = program.home || !hasNoFile(program) ? `my_${program.entry}` : program.entry;
  if (files.length) name = name.replace(/\.py(\.txt)?$/i, "");
  let words = "No file is replaced.";
  while (await question(`Save as a new ${files.length ? "folder" : "file"}`, `${plan}\n${words}`, ["Save"], name)) {
    name = $("new-name").value;
    const before = JSON.stringify(draftOf(program));
    const saved = await askAboutProgram("save", { as: name, draft: draft() })
      .catch((error) => void (words = explain(error, true)));
    if (!saved) continue;
    if (before === JSON.stringify(draftOf(program))) forget(program);
    await goTo(saved.id);
    rememberSaved(state.chosen);
    update({ savedAs: savedWords(saved) });
    return;
  }
}

async function save(seen = {}) {
  const program = state.chosen;
  if (!program.home) return saveAs();
  const edits = Object.entries(draftOf(program)?.edits ?? {});
  if (!edits.length) return update({ savedAs: "There is nothing to save." });
  const beganAs = { ...Object.fromEntries(edits.map(([name, edit]) => [name, edit.beganAs])), ...seen };
  const files = state.documents.filter((file) => !file.library);
  const { changed, path, written } = await askAboutProgram("save", { beganAs });
  if (Object.keys(changed).length) {
    const title = `${Object.keys(changed).join(" and ")} changed on the disk`;
    const words = "Something else saved it after you began editing here. Replacing it loses those changes.";
    const answer = await question(title, words, ["Keep both…", "Replace it"]);
    return answer === "Replace it" ? save({ ...seen, ...changed }) : answer && saveAs();
  }
  // What was typed while the server was saving is an edit of the new file.
  for (const [name, { text }] of edits) files.find((file) => file.id === name).saved = text;
  const saved = Object.fromEntries(files.map((file) => [file.name, file.saved]));
  forget(program);
  for (const file of files) record(program, file.name, file.session.getValue(), saved);
  update({ written: state.written + 1, savedAs: savedWords({ path, written }) });
  run();
}

/** Undo brings the edits back. */
export function revert(names) {
  for (const file of state.documents) if (names.includes(file.id)) rewrite(file.session, file.saved);
  run();
}

async function discard() {
  const program = state.chosen;
  if (!hasNoFile(program)) return revert(Object.keys(draftOf(program)?.edits ?? {}));
  const warning = "What this browser keeps of it will be gone. No file is touched.";
  if (!(await question(`Delete ${program.name}?`, warning, ["Delete it"]))) return;
  forget(program);
  await goTo(null);
}

function downloadCode() {
  const file = state.shown ?? entryFile();
  if (file) download(new Blob([file.session.getValue()]), file.name);
}

const withErrorDialog = (title, action) => async () => {
  $("files").close();
  try {
    await action();
  } catch (error) {
    if (!error.what) throw error;
    question(title, explain(error, true));
  }
};

const startNew = async () => {
  await goTo(create({ entry: "my_program.py", files: { "my_program.py": NEW_PROGRAM } }));
  editor.focus();
};
for (const [id, action] of Object.entries({
  "file-new": startNew,
  "file-open": () => $("file-picker").click(),
  "file-save-as": saveAs,
  "file-py": downloadCode,
  "file-hex": () => openHex({ afresh: true }),
  "file-discard": discard,
  save: () => save(),
})) $(id).addEventListener("click", withErrorDialog("It was not saved", action));
$("file-picker").addEventListener("change", withErrorDialog("It could not be opened", () => {
  const [file] = $("file-picker").files;
  $("file-picker").value = "";
  return file && open(file);
}));
$("open-files").addEventListener("click", () => {
  setText($("file-discard"), hasNoFile(state.chosen) ? "Delete this program…" : "Undo all my edits");
  $("file-discard").disabled = !draftOf(state.chosen);
  $("files").showModal();
});
watch(["shown", "documents"], () => ($("file-py").disabled = !state.shown));
watch(["mayEdit"], () => ($("open-files").hidden = !state.mayEdit));
watch(["shown"], () =>
  state.savedAs && state.shown && !state.savedAs.includes(state.chosen.home || "\0") && update({ savedAs: null }));
