// Asks before erasing any board, then shows each one's progress.

import { $, explain, html, sentence, setText } from "./dom.js";
import { post } from "./link.js";

const PROGRESS = { saving: 1, copying: 2, retrying: 2, confirming: 3, flashed: 4 };
const OUTCOMES = ["flashed", "failed", "unconfirmed"];

let busy = false;

const count = (number) => `${number} board${number === 1 ? "" : "s"}`;

async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function showStep(row, { stage, message }) {
  if (stage === "note") return row.append(html("small", {}, sentence(message)));
  row.dataset.stage = stage;
  setText(row.querySelector(".step"), sentence(message));
  const bar = row.querySelector("progress");
  bar.value = PROGRESS[stage] ?? 0;
  bar.hidden = OUTCOMES.includes(stage);
}

function ask(title, text, no, yes, onYes) {
  setText($("flashing-title"), title);
  setText($("flashing-warning"), text);
  setText($("flashing-close"), no);
  setText($("flashing-go"), yes);
  $("flashing-go").hidden = false;
  $("flashing-go").onclick = onYes;
}

function confirmWithoutBackup(order, rows, unread) {
  const text = "No backup could be made of the boards marked “not erased”. A brand-new board " +
    "cannot be read, and has nothing to lose. Nor can one with a MakeCode program, or whose " +
    "port is in use: what is on it would be gone for good.";
  ask(`Erase ${count(unread.length)} with no backup?`, text, "Leave as is", "Erase anyway", () => {
    for (const name of unread) rows.get(name).querySelectorAll("small").forEach((n) => n.remove());
    flash({ ...order, erase_unread: true }, rows, unread);
  });
}

async function flash(order, rows, boards) {
  busy = true;
  $("flashing-go").hidden = true;
  setText($("flashing-close"), "Close");
  $("flashing-close").focus();
  setText($("flashing-title"), `Flashing ${count(boards.length)}…`);
  setText($("flashing-warning"), "Leave them plugged in.");
  let trouble = "";
  const unread = [];
  try {
    const response = await post("api/flash", { ...order, boards });
    for await (const step of jsonLines(response)) {
      if (step.stage === "unread") unread.push(step.board);
      else showStep(rows.get(step.board), step);
    }
  } catch (error) {
    trouble = error.what ? explain(error, true) : "The server stopped. Check each board.";
  }
  busy = false;
  if (unread.length && !trouble) return confirmWithoutBackup(order, rows, unread);
  const flashed = [...rows.values()].filter((row) => row.dataset.stage === "flashed").length;
  setText($("flashing-title"), `${flashed} of ${count(rows.size)} flashed`);
  setText($("flashing-warning"), trouble);
}

export async function offerToFlash(order, warnings) {
  if (busy) return $("flashing").showModal();
  const { boards, backups } = await (await post("api/attached", {})).json();
  const rows = new Map(boards.map((name) => [name, html(
    "li",
    {},
    html("strong", {}, name),
    html("span", { class: "step" }),
    html("progress", { max: PROGRESS.flashed, value: 0, hidden: "", "aria-label": "Progress" }),
  )]));
  $("flashing-boards").replaceChildren(...rows.values());
  const erasing = "Flashing replaces everything on a board, so its files are first saved in " +
    `${backups}. If a board cannot be read, you will be asked before it is erased.`;
  const text = [...warnings, erasing].join("\n");
  const go = () => flash(order, rows, boards);
  ask(`Erase and flash ${count(rows.size)}?`, text, "Cancel", "Erase and flash", go);
  $("flashing").showModal();
}
