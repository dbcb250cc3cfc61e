// The words under the board: the program's goal and controls, and whatever the LEDs are saying.

import { $, html, setText } from "./dom.js";
import { controls } from "./picker.js";
import { state, watch } from "./store.js";

const LONG = 48; // Characters, which fill two lines at the largest size.
const LONGEST = 110;

let shown = "";
let announced = "";

const tail = (text, most) => (text.length > most ? `…${text.slice(-most)}` : text);

/** [what to write large, what to write small above it] */
function words({ text, earlier, over }) {
  if (!over) return [text, earlier.join("  ·  ")];
  return [`Game over. Score ${over.score}.${over.waits ? " Press A+B to play again." : ""}`, text];
}

function showTold() {
  const all = state.stories.map(words);
  const room = state.view === "board" && all.length === 1 ? 2 * LONGEST : LONGEST;
  if (JSON.stringify([all, room]) === shown) return;
  shown = JSON.stringify([all, room]);
  const columns = all.map(([large, small], board) => {
    const spare = Math.max(LONG, room - 2 * large.length) / all.length;
    return html(
      "div",
      {},
      large && all.length > 1 && html("small", {}, `Board ${board + 1}`),
      small && large.length <= LONG && html("p", { class: "earlier" }, tail(small, spare)),
      html("p", { class: large.length > LONG ? "headline long" : "headline" }, tail(large, LONGEST)),
    );
  });
  $("told").replaceChildren(...(all.some(([large]) => large) ? columns : []));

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

export function setUpStory() {
  watch(["stories", "view"], showTold);
  watch(["stories", "chosen"], showGoal);
}
