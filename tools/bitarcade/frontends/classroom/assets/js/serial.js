// The serial view: what the program prints, warnings about it, and a line to type to it.

import { $, html, keepAtEnd, listBoards, setText } from "./dom.js";
import { send } from "./link.js";
import { state, watch } from "./store.js";

function showSerial() {
  const several = state.serial.length > 1;
  const texts = state.serial.map((text, board) => (several && text ? `Board ${board + 1}\n${text}\n` : text));
  keepAtEnd($("serial"), (box) => setText(box, texts.join("")));
}

function showNotices() {
  const notices = new Set([...(state.program?.warnings ?? []), ...state.notices]);
  $("notices").replaceChildren(...[...notices].map((notice) => html("li", {}, notice)));
  $("views").querySelector("[value=serial]").classList.toggle("warned", notices.size > 0);
}

function warnOfDropped(text) {
  const dropped = [...new Set(text.match(/[^ -~]/gu))].join(" ");
  const why = "A micro:bit's input() takes only plain letters, digits and signs";
  setText($("typing-note"), dropped && `${why}, so it leaves out ${dropped}`);
}

export function setUpSerial() {
  watch(["on"], () => listBoards($("typing-to"), state.on));
  $("typed").addEventListener("input", () => warnOfDropped($("typed").value));
  watch(["serial", "view"], () => state.view === "serial" && showSerial());
  watch(["program", "notices"], showNotices);
  $("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    send({ do: "type", board: Number($("typing-to").value), text: $("typed").value });
    $("typed").value = "";
  });
}
