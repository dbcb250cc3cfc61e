// What `check` finds: by reading as the user types, and by playing when Check is pressed.

import { $, explain, html, place, sentence, setText } from "../dom.js";
import { state, update, watch } from "../store.js";
import { editor, Range, reveal } from "./ace.js";
import { fileAt, show } from "./documents.js";
import { draftOf, forServer } from "./drafts.js";
import { askAboutProgram, debounced } from "./requests.js";

const BOARDS = ["v1", "v2"];
const READ_AFTER_MS = 700;

/** Each is about one version of the code, and is shown only while that is in the editor. */
let reading = { of: null, found: [] };
let checked = { of: null, verdicts: [] };
let underlined = [];

const version = () => JSON.stringify([
  state.chosen?.id,
  state.chosen && forServer(state.chosen),
  state.chosen?.home && state.documents.map((file) => file.saved),
]);

/** One entry for what both boards found. */
function found() {
  const now = version();
  const played = checked.of === now ? checked.verdicts.flatMap((verdict) => verdict?.found ?? []) : [];
  const all = new Map();
  for (const one of [...played, ...(reading.of === now ? reading.found : [])]) {
    const key = `${one.file} ${one.line} ${one.what}`;
    all.set(key, { ...one, boards: [...new Set([...(all.get(key)?.boards ?? []), ...one.boards])] });
  }
  return [...all.values()].sort((one, other) => one.warning - other.warning);
}

const heading = (one) => [one.warning && "Warning", one.boards.length === 1 && one.boards[0].toUpperCase(), place(one)]
  .filter(Boolean).join(" · ");

function mark(problems) {
  for (const [session, id] of underlined) session.removeMarker(id);
  underlined = [];
  for (const file of state.documents) {
    const { session } = file;
    const here = problems.filter((one) => one.line && fileAt(one.file) === file)
      .map((one) => ({
        row: Math.min(one.line, session.getLength()) - 1,
        text: explain(one),
        type: one.warning ? "warning" : "error",
      }));
    if (here.length || session.getAnnotations().length) session.setAnnotations(here);
    for (const { row, type } of here) {
      const range = new Range(row, Math.max(0, session.getLine(row).search(/\S/)), row, session.getLine(row).length);
      underlined.push([session, session.addMarker(range, `underline of-${type}`, "text")]);
    }
  }
}

function item(one) {
  const file = one.line && fileAt(one.file);
  const title = html(file ? "button" : "strong", {}, heading(one));
  title.addEventListener("click", () => {
    if (!file) return;
    show(file);
    editor.gotoLine(one.line, Math.max(0, file.session.getLine(one.line - 1).search(/\S/)));
    reveal(one.line - 1);
    editor.focus();
  });
  const advice = html("p", { class: "advice" }, one.advice);
  return html("li", { class: one.warning && "warning" }, title, html("p", {}, sentence(one.what)), advice);
}

function showProblems() {
  const problems = found();
  mark(problems);
  const verdicts = checked.of === version() ? checked.verdicts : [];
  $("verdicts").replaceChildren(...verdicts.map((verdict, board) => (verdict
    ? html("p", { class: verdict.passed ? "passed" : "failed" }, verdict.headline)
    : html("p", {}, `${BOARDS[board].toUpperCase()}: checking…`))));
  const notes = new Set(verdicts.flatMap((verdict) => verdict?.notJudged ?? []));
  const none = reading.of === version() && !problems.length && !verdicts.length;
  $("problems").replaceChildren(
    ...problems.map(item),
    ...[...notes].map((note) => html("li", { class: "aside" }, `Not judged: ${note}`)),
    ...(none ? [html("li", { class: "aside" }, "Reading found nothing wrong. Check plays it on both boards.")] : []),
  );
  setText($("problem-count"), problems.length ? `${problems.length}` : "");
}

async function read() {
  const of = version();
  if (!state.mayEdit || !state.chosen?.entry || state.view !== "code" || reading.of === of) return;
  const theirs = state.chosen.home || draftOf(state.chosen);
  const answer = theirs ? await askAboutProgram("read").catch(() => null) : { found: [] };
  if (answer) reading = { of, found: answer.found };
  showProblems();
}

async function check() {
  update({ pane: "problems" });
  if (checked.of === version() && checked.verdicts.includes(null)) return;
  const mine = { of: version(), verdicts: BOARDS.map(() => null) };
  checked = mine;
  showProblems();
  await Promise.all(BOARDS.map(async (board, index) => {
    const failed = (error) => ({ headline: `${board.toUpperCase()}: not checked. ${explain(error)}` });
    mine.verdicts[index] = await askAboutProgram("check", { board }).catch(failed);
    showProblems();
  }));
}

watch(["drafts", "documents"], showProblems);
watch(["drafts", "documents", "view"], debounced(READ_AFTER_MS, read));
$("check").addEventListener("click", check);
