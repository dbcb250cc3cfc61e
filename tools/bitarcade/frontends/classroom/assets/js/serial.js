// The serial view: what the program prints, warnings about it, and a line to type to it.

import { $, html, keepAtEnd, listBoards, setText } from "./dom.js";
import { send } from "./link.js";
import { boardStatus, state, watch } from "./store.js";

function showSerial() {
  const panes = $("serial").children;
  const pane = (_, board) => html("div", {}, html("h2"), html("pre", {
    class: "serial", tabindex: 0, role: "group", "aria-label": `Serial output of board ${board + 1}`,
  }));
  if (panes.length !== state.on.length) $("serial").replaceChildren(...state.on.map(pane));
  [...panes].forEach(({ children: [heading, lines] }, board) => {
    setText(heading, `Board ${board + 1} · ${boardStatus(board)}`);
    keepAtEnd(lines, (box) => setText(box, state.serial[board] ?? ""));
  });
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

watch(["on"], () => listBoards($("typing-to"), state.on));
$("typed").addEventListener("input", () => warnOfDropped($("typed").value));
watch(["on", "serial", "view", "crashes", "ended", "playing", "waiting"], () =>
  state.view === "serial" && showSerial());
watch(["program", "notices"], showNotices);
$("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ do: "type", board: Number($("typing-to").value), text: $("typed").value });
  $("typed").value = "";
});
