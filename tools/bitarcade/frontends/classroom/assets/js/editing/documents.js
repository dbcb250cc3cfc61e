// The files of the chosen program, each with its own text, cursor and Undo.
//
// A document is {program, id, name, library, session, saved, ran, path}. `saved` is its text without
// edits, `ran` the text that the board has, and `path` what the board's reports call it.

import { baseName } from "../dom.js";
import { state, update, watch } from "../store.js";
import { editor, newSession, rewrite } from "./ace.js";
import { draftOf, hasNoFile, keyOf, record, sameText } from "./drafts.js";

const documentsByKey = new Map();
let rewriting = false;

export const isEditable = (file) => Boolean(state.mayEdit && file && !file.library && file.program.entry);
export const hasRun = (file) => sameText(file.session.getValue(), file.ran);
export const entryFile = () => state.documents.find((file) => !file.library && file.name === state.chosen.entry);

/** A copy of a shipped file has another path than the file, but the same name. */
export const fileAt = (path) => state.documents.find((file) => file.path === path) ??
  state.documents.find((file) => !file.library && file.name === baseName(path));

export function show(file) {
  if (file === state.shown) return;
  editor.setSession(file?.session ?? newSession(""));
  update({ shown: file });
}

function edited(file) {
  if (rewriting) return;
  const own = state.documents.filter((one) => !one.library && one.saved !== undefined);
  const saved = Object.fromEntries(own.map((one) => [one.name, one.saved]));
  record(file.program, file.name, file.session.getValue(), saved);
}

/** The document for this file, with this text. Text from elsewhere can be undone like typing. */
function documentFor(program, id, text) {
  const key = `${keyOf(program)} ${id}`;
  if (!documentsByKey.has(key)) {
    const isPython = program.kind !== "hex" || id.endsWith(".py");
    const file = { id, name: id, library: false, session: newSession(text, isPython) };
    file.session.on("change", () => edited(file));
    documentsByKey.set(key, file);
  }
  const file = Object.assign(documentsByKey.get(key), { program });
  rewriting = true;
  if (!sameText(file.session.getValue(), text)) rewrite(file.session, text);
  rewriting = false;
  return file;
}

function rebuildDocuments() {
  const { chosen, loaded } = state;
  const fresh = loaded?.program === chosen.id && state.start?.[0] === loaded.id;
  const files = fresh ? state.program?.files ?? [] : [];
  const running = new Map(files.map((one) => [one.library ? one.path : one.name, one]));
  const draft = (state.mayEdit && draftOf(chosen)) || { edits: {}, kept: {} };
  const ids = new Set([...running.keys(), ...Object.keys(draft.kept), ...Object.keys(draft.edits)]);
  const documents = [...ids].map((id) => {
    const board = running.get(id);
    const hidden = !board || hasNoFile(chosen) || id in (loaded.draft?.files ?? {});
    const known = documentsByKey.get(`${keyOf(chosen)} ${id}`)?.saved;
    const onDisk = fresh ? state.onDisk[id] : undefined;
    // A file that was deleted is saved as nothing.
    const saved = !hidden ? board.text : onDisk === null ? "" : onDisk ?? known ?? draft.kept[id];
    const file = documentFor(chosen, id, draft.edits[id]?.text ?? saved ?? board.text);
    if (board) Object.assign(file, { name: board.name, library: board.library });
    return Object.assign(file, { saved, ran: board?.text, path: board?.path });
  });
  update({ documents });
  show(documents.includes(state.shown) ? state.shown : entryFile() ?? documents[0] ?? null);
}

watch(["chosen"], () => keyOf(state.chosen) === keyOf(state.shown?.program ?? { id: "" }) || rebuildDocuments());
watch(["start", "program", "onDisk", "draftsElsewhere"], () =>
  state.start?.[0] === state.loaded?.id && state.chosen && rebuildDocuments());
watch(["shown", "mayEdit"], () => editor.setReadOnly(!isEditable(state.shown)));
