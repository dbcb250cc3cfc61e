// The words under the board: the program's goal and controls, and whatever the LEDs are saying.

import { $, html, setText } from "./dom.js";
import { controls } from "./picker.js";
import { isData, state, watch } from "./store.js";

const LONG = 48; // Characters, which fill two lines at the largest size.

let announced = "";

const tail = (text, most) => (text.length > most ? `…${text.slice(-most)}` : text);

/** [what to write large, what to write small, the printed lines that were not scrolled] */
function words({ text, earlier, over, printed }, board) {
  const lines = isData(state.tables[board]) ? [] : printed;
  if (!over) return [text, lines.length ? "" : earlier.join("  ·  "), lines];
  return [`Game over. Score ${over.score}.${over.waits ? " Press A+B to play again." : ""}`, text, lines];
}

function showTold() {
  const all = state.stories.map(words);
  document.querySelectorAll(".told").forEach((place, board) => {
    const [large, small, lines = []] = all[board] ?? [];
    const shown = JSON.stringify(all[board]);
    if (place.shown === shown) return;
    place.shown = shown;
    place.replaceChildren(...[
      large && html("p", { class: large.length > LONG ? "headline long" : "headline" }, large),
      lines.length && html("ul", { class: "printed" }, lines.map((line) => html("li", {}, line))),
      small && html("p", { class: "earlier" }, tail(small, LONG)),
    ].filter(Boolean));
  });

  // Text comes a letter at a time, which is no use spoken, but the ending comes whole.
  const ending = state.stories[0]?.over?.waits ? all[0][0] : "";
  if (ending && ending !== announced) $("spoken").replaceChildren(ending);
  announced = ending;
}

function showGoal() {
  const game = state.stories[0]?.game;
  const known = game && state.programs.find((one) => one.id === game.name);
  const program = known || state.chosen;
  if (!program) return;
  const browsing = game && !game.started;
  const menu = state.programs.find((one) => one.kind === "menu");
  setText($("menu-game"), game?.name ?? "");
  setText($("summary"), program.summary);
  const back = game ? " M goes back to the menu." : "";
  setText($("controls"), browsing ? menu.controls : controls(program) + back);
}

watch(["on", "stories", "tables"], showTold);
watch(["stories", "chosen"], showGoal);
