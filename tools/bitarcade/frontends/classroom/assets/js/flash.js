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

async function flash(order, rows) {
  busy = true;
  $("flashing-go").hidden = true;
  setText($("flashing-close"), "Close");
  $("flashing-close").focus();
  setText($("flashing-title"), `Flashing ${count(rows.size)}…`);
  setText($("flashing-warning"), "Leave them plugged in.");
  let trouble = "";
  try {
    const response = await post("api/flash", { ...order, boards: [...rows.keys()] });
    for await (const step of jsonLines(response)) showStep(rows.get(step.board), step);
  } catch (error) {
    trouble = error.what ? explain(error, true) : "The server stopped. Check each board.";
  }
  busy = false;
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
  setText($("flashing-title"), `Erase and flash ${count(rows.size)}?`);
  const erasing = "Flashing replaces everything on a board. If MicroPython " +
    `answers on its serial port, its files are first saved in ${backups}. ` +
    "Anything else, such as a MakeCode program, is lost.";
  setText($("flashing-warning"), [...warnings, erasing].join("\n"));
  setText($("flashing-close"), "Cancel");
  $("flashing-go").hidden = false;
  $("flashing-go").onclick = () => flash(order, rows);
  $("flashing").showModal();
}
