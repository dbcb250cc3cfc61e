// "Put on a board": tick games, watch the storage fill, and download or flash the hex.

import { $, download, explain, html, icon, meter } from "./dom.js";
import { forServer } from "./editing/drafts.js";
import { offerToFlash } from "./flash.js";
import { post } from "./link.js";
import { label, sections } from "./picker.js";
import { state, watch } from "./store.js";

const ticked = new Set();
/** The program that was on screen when the user last changed a tick. */
let tickedBeside = null;
let built = null;
let measuring = false;
let edits = 0;

/** In the order of the menu on the board: a whole bundle's own, or else that of the list. */
function buildRequest() {
  const programs = state.programs.filter((program) => ticked.has(program.id));
  const bundle = state.programs.find(({ members }) =>
    members?.length === ticked.size && members.every((id) => ticked.has(id)));
  if (bundle) programs.sort((a, b) => bundle.members.indexOf(a.id) - bundle.members.indexOf(b.id));
  const drafts = Object.fromEntries(programs.map((program) => [program.id, forServer(program)]));
  return { programs: programs.map((program) => program.id), drafts, editor: $("for-editor").checked };
}

function say(news, trouble = []) {
  const line = (bad) => (words) => html("span", { class: bad }, `${words} `);
  $("hex-message").replaceChildren(...trouble.map(line("bad")), ...news.map(line(false)));
}

function showMeters(used, chunks) {
  $("hex-meters").replaceChildren(...Object.entries(chunks ?? {}).map(([model, total]) =>
    meter(`${model.toUpperCase()} storage`, used, total, `${used} of ${total} chunks`)));
}

function enableButtons(allowed) {
  for (const id of ["download", "flash"]) $(id).setAttribute("aria-disabled", !allowed);
}

const warnings = (report) => report.warnings.map((warning) => `Warning: ${warning}`);

/** What the server built. A hex that was built elsewhere has no `menu` to tell of. */
function contents({ name, menu }) {
  if (!menu) return `${name}.hex, as it is.`;
  if (!menu.length) return "One program, which starts as soon as the board does.";
  return `${menu.length} programs behind a menu: A browses and B starts.`;
}

/** A file may have been saved since the ticks were measured, so ask again before a hex leaves. */
const fetchReport = async (chosen) => (await post("api/storage", chosen)).json();

/** Bundling takes a moment, so ticks made meanwhile are measured together afterwards. */
async function measure() {
  edits++;
  built = null;
  enableButtons(false);
  if (measuring) return;
  measuring = true;
  say(["Measuring…"]);
  let report, measured;
  while (measured !== edits) {
    measured = edits;
    report = await fetchReport(buildRequest()).catch((error) => ({ error }));
  }
  measuring = false;
  showMeters(report.used, report.chunks);
  if (report.error) return ticked.size ? say([], [explain(report.error, true)]) : say([explain(report.error)]);
  built = report;
  enableButtons(true);
  say([...(report.warnings.length ? [] : [contents(report)]), ...report.notes], warnings(report));
}

function tick(program) {
  const box = html("input", { type: "checkbox" });
  box.checked = ticked.has(program.id);
  box.addEventListener("change", () => {
    if (box.checked) ticked.add(program.id);
    else ticked.delete(program.id);
    tickedBeside = state.chosen.id;
    measure();
  });
  return html("label", { class: "tick" }, box, icon(program.icon), label(program));
}

function list() {
  const tickable = state.programs.filter((program) => program.kind !== "menu");
  $("hex-list").replaceChildren(...sections(tickable, "ticks", tick));
  measure();
}

async function downloadHex() {
  const name = `${built.name}.hex`;
  const chosen = buildRequest();
  const report = await fetchReport(chosen);
  download(await (await post("api/hex", chosen)).blob(), name);
  const next = chosen.editor ? "Pupils open it in the Python Editor" : "Drag it onto the MICROBIT drive";
  const done = `Downloaded ${name}. ${next}.`;
  say([done, ...report.notes], warnings(report));
}

async function flash() {
  const chosen = buildRequest();
  const report = await fetchReport(chosen);
  if (report.error) throw report.error;
  await offerToFlash(chosen, warnings(report));
}

/** With the program on screen ticked, unless the user has chosen other ticks beside it. */
export function openHex({ afresh = false } = {}) {
  const { chosen } = state;
  if (chosen && (afresh || !ticked.size || tickedBeside !== chosen.id)) {
    tickedBeside = null;
    ticked.clear();
    const fromHex = state.openedMenu[0] === chosen.id;
    for (const id of chosen.kind === "menu" ? chosen.members : fromHex ? state.openedMenu : [chosen.id]) ticked.add(id);
  }
  list();
  $("hex").showModal();
}

$("open-hex").addEventListener("click", () => openHex());
// A file was saved, or the server has come back, so what was said may no longer be true.
watch(["start", "draftsElsewhere"], () => $("hex").open && measure());
addEventListener("focus", () => $("hex").open && !built && measure());
$("for-editor").addEventListener("change", measure);
$("untick").addEventListener("click", () => {
  ticked.clear();
  list();
});
for (const [id, action] of [["download", downloadHex], ["flash", flash]]) {
  $(id).addEventListener("click", () => built && action().catch((error) => say([], [explain(error, true)])));
}
