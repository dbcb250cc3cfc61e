// The bar at the top, the choice of view, and the error above it.

import { $, choice, place, sentence, setText } from "./dom.js";
import { runOn } from "./running.js";
import { currentError, state, update, watch } from "./store.js";

const showBackEnd = choice($("back-ends"), (on) => runOn(state.on.map(() => on)));
watch(["on"], () => {
  showBackEnd(new Set(state.on).size === 1 && state.on[0]);
  $("two-boards").setAttribute("aria-pressed", state.on.length > 1);
  setText($("two-boards"), `${Math.max(state.on.length, 2)} boards`);
});
watch(["chosen"], () => {
  for (const button of document.querySelectorAll("button[value=stubs]")) {
    button.disabled = state.chosen.kind === "hex";
  }
});
$("two-boards").addEventListener("click", () =>
  runOn(state.on.length > 1 ? [state.picked[0]] : [state.picked[0], state.picked[0]]));
$("open-keys").addEventListener("click", () => $("keys").showModal());
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

const showView = choice($("views"), (view) => update({ view }));
watch(["view"], () => {
  showView(state.view);
  $("main").dataset.view = state.view;
  for (const view of ["world", "code", "serial", "data"]) $(`view-${view}`).hidden = view !== state.view;
});

function showError() {
  const error = currentError();
  $("error").hidden = !error;
  if (!error) return;
  const crashed = error === state.crash;
  const whose = crashed && state.on.length > 1 ? `Board ${state.crashes.findIndex(Boolean) + 1}: ` : "";
  $("error").classList.toggle("of-board", crashed);
  setText($("error-place"), whose + place(error));
  setText($("error-what"), sentence(error.what));
  setText($("error-advice"), error.advice);
  // Leaving a box in mid-word would turn the rest of the word into shortcuts.
  const typing = document.activeElement.matches("[type=text]");
  const othersRun = crashed && !state.ended.every(Boolean);
  if (error.line && state.view !== "code" && !typing && !othersRun) update({ view: "code" });
}

watch(["stopped", "failure", "crashes"], showError);
