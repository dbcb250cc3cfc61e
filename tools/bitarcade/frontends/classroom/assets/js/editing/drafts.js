// Edits that are not in a file yet. The browser stores each as it is typed, so none is lost.
//
// A draft is {version, name, entry, kept, edits, data}. `edits` has {text, beganAs} for each edited
// file, and `kept` the program's other files, so that a draft is whole even without its program.

import { state, update } from "../store.js";

const PREFIX = "bitarcade draft ";
const SAVED = "bitarcade saved";
const MOST_SAVED = 20;
const NO_FILE = "+";
const ICON = "00009:00090:00900:09000:99000";

/** What the browser refused to store. */
const unstored = new Map();
/** The keys of drafts that hold text from elsewhere: an earlier visit, another tab, or a paste. */
const fromElsewhere = new Set();

/** A new or opened program has no file, and nor has a draft of one that is not being served. */
export const hasNoFile = (program) => program.id.startsWith(NO_FILE);

export const keyOf = (program) => (hasNoFile(program) ? program.id.slice(1) : program.home || program.id);

function stored(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

function store(key, draft) {
  try {
    if (draft) localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + key);
    unstored.delete(key);
  } catch {
    unstored.set(key, draft);
  }
  update({ drafts: state.drafts + 1 });
}

function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unstored.keys()])].sort();
  } catch {
    return [...unstored.keys()];
  }
}

export const draftOf = (program) => stored(keyOf(program));
export const forget = (program) => store(keyOf(program), null);
export const typedHere = (program) => !fromElsewhere.has(keyOf(program));
export const noteOutsideText = (program) => fromElsewhere.add(keyOf(program));
export const allStored = () => ![...unstored.values()].some(Boolean);

/** A file gains a last newline when it is read, which is no edit. */
export const sameText = (one, other) => one?.replace(/\n$/, "") === other?.replace(/\n$/, "");

/** Note what a file now says. `saved` has the text of each of the program's files without edits. */
export function record(program, name, text, saved) {
  const draft = draftOf(program) ?? { version: 1, name: program.name, entry: program.entry, edits: {}, data: {} };
  draft.kept = { ...draft.kept, ...saved };
  if (sameText(text, saved[name])) delete draft.edits[name];
  else draft.edits[name] = { beganAs: saved[name], ...draft.edits[name], text };
  store(keyOf(program), Object.keys(draft.edits).length || hasNoFile(program) ? draft : null);
}

function freeName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} (${number})`;
  return name;
}

/** Keep a program that has no file, under a name that is not taken, and give its id. */
export function create({ entry, title = entry, files, data = {} }) {
  const name = freeName(title, [...state.programs, ...keys().map(stored)].map((one) => one?.name));
  const key = `${name.replace("/", " ")} ${Date.now()}`; // A key with a slash is a file's path.
  store(key, { version: 1, name, entry, kept: files, edits: {}, data });
  return NO_FILE + key;
}

/** The draft as the server takes it, or undefined if the program is as it was saved. */
export function forServer(program) {
  const draft = state.mayEdit && draftOf(program);
  if (!draft) return undefined;
  const edits = Object.entries(draft.edits).map(([name, edit]) => [name, edit.text]);
  const files = { ...(hasNoFile(program) && draft.kept), ...Object.fromEntries(edits) };
  return { entry: draft.entry, files, data: draft.data };
}

/** An entry for the picker for each draft that belongs to none of these programs. */
export function browserOnlyPrograms(programs) {
  const homes = new Set(programs.map(keyOf));
  const names = programs.map((program) => program.name);
  const nameOf = (key) => {
    const { name } = stored(key);
    const folder = key.split(/[\\/]/).at(-2);
    names.push(freeName(folder && names.includes(name) ? `${folder}/${name}` : name, names));
    return names.at(-1);
  };
  return keys().filter((key) => !homes.has(key) && stored(key)).map((key) => ({
    id: NO_FILE + key,
    name: nameOf(key),
    group: NO_FILE,
    kind: "game",
    summary: /[\\/]/.test(key) ? `Your edits to ${key}.` : "Not in a file yet. This browser keeps it.",
    controls: "",
    icon: ICON,
    entry: stored(key).entry,
  })).sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}

/** The `file` of each program that this browser has saved, which a new server is asked to list. */
export function savedFiles() {
  try {
    return JSON.parse(localStorage.getItem(SAVED)) ?? [];
  } catch {
    return [];
  }
}

export function rememberSaved({ file }) {
  try {
    localStorage.setItem(SAVED, JSON.stringify([...savedFiles(), file].slice(-MOST_SAVED)));
  } catch {
    // Its address still brings it back.
  }
}

for (const key of keys()) fromElsewhere.add(key);
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  fromElsewhere.add(key.slice(PREFIX.length));
  update({ draftsElsewhere: key });
});
addEventListener("beforeunload", (event) => allStored() || event.preventDefault());
