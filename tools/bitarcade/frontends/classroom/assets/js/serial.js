// The serial view: what the program prints, warnings about it, and a line to type to it.

import { $, html, setText } from "./dom.js";
import { send } from "./link.js";
import { state, watch } from "./store.js";

function showSerial() {
  const box = $("serial");
  const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 8;
  const both = state.serial.length > 1;
  setText(box, state.serial
    .map((text, board) => (both && text ? `Board ${board + 1}\n${text}\n` : text)).join(""));
  if (atEnd) box.scrollTop = box.scrollHeight;
}

function showNotices() {
  const notices = new Set([...(state.program?.warnings ?? []), ...state.notices]);
  $("notices").replaceChildren(...[...notices].map((notice) => html("li", {}, notice)));
  $("views").querySelector("[value=serial]").classList.toggle("warned", notices.size > 0);
}

function listBoards() {
  const options = state.on.map((_, board) => html("option", { value: board }, `Board ${board + 1}`));
  if (options.length !== $("typing-to").length) $("typing-to").replaceChildren(...options);
  $("typing-to").hidden = options.length < 2;
}

function warnOfDropped(text) {
  const dropped = [...new Set(text.match(/[^ -~]/gu))].join(" ");
  const why = "A micro:bit's input() takes only plain letters, digits and signs";
  setText($("typing-note"), dropped && `${why}, so it leaves out ${dropped}`);
}

export function setUpSerial() {
  watch(["on"], listBoards);
  $("typed").addEventListener("input", () => warnOfDropped($("typed").value));
  watch(["serial", "view"], () => state.view === "serial" && showSerial());
  watch(["program", "notices"], showNotices);
  $("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    send({ do: "type", board: Number($("typing-to").value), text: $("typed").value });
    $("typed").value = "";
  });
}
