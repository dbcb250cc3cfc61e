// The list of games and lessons, and the name and controls of the one that is running.

import { $, html, icon, sentence } from "./dom.js";
import { draftOf, hasNoFile } from "./editing/drafts.js";
import { choose } from "./running.js";
import { state, watch } from "./store.js";

const GROUPS = { "*": "Your program", "+": "Not saved yet" };

/** Its name, and whether it has edits that are not in a file. */
export const label = (program) => [
  html("span", {}, program.name),
  ...(state.mayEdit && !hasNoFile(program) && draftOf(program) ? [html("small", { class: "edited" }, " edited")] : []),
];

/** A menu's games in its order, then the menu. With no menu listed, each game is in one group only. */
function inGroup(programs, group) {
  const menu = programs.find((one) => one.kind === "menu" && one.group === group);
  if (!menu) return programs.filter((one) => one.group === group);
  return [...menu.members.map((id) => programs.find((one) => one.id === id)), menu];
}

/** A headed section for each bundle, with `item(program)` for each of its programs. */
export function sections(programs, className, item) {
  const groups = [...new Set(programs.map((program) => program.group))];
  return groups.map((group) => html(
    "section",
    {},
    html("h3", {}, GROUPS[group] ?? group),
    html("div", { class: className }, inGroup(programs, group).map(item)),
  ));
}

function tile(program) {
  const click = () => {
    $("picker").close();
    document.activeElement.blur(); // Or Space would open the list again, and not press A+B.
    choose(program);
  };
  return html(
    "button",
    { class: "tile", "aria-current": `${program.id === state.chosen.id}`, click },
    icon(program.icon),
    html(
      "span",
      { class: "words" },
      html("strong", {}, label(program)),
      html("span", {}, program.summary),
      html("small", {}, controls(program)),
    ),
  );
}

export const controls = (program) =>
  (program.controls.startsWith("none") ? `Controls: ${program.controls}` : sentence(program.controls));

function showChosen() {
  const { chosen } = state;
  $("program-icon").replaceChildren(...icon(chosen.icon).children);
  document.title = `${chosen.name} · bitarcade classroom`;
}

/** Some browsers hide their scroll bars, so a list says when it goes on. */
function showWhenMoreBelow(list) {
  const look = () => (list.nextElementSibling.hidden = list.scrollTop + list.clientHeight > list.scrollHeight - 20);
  list.addEventListener("scroll", look);
  new ResizeObserver(look).observe(list);
}

for (const id of ["picker-list", "hex-list"]) showWhenMoreBelow($(id));
watch(["chosen"], showChosen);
watch(["chosen", "drafts", "draftsElsewhere"], () =>
  state.chosen && $("program-name").replaceChildren(...label(state.chosen)));
$("choose").addEventListener("click", () => {
  $("picker-list").replaceChildren(...sections(state.programs, "tiles", tile));
  $("picker").showModal();
  $("picker-list").querySelector("[aria-current=true]")?.focus();
});
