// A control for each number and switch at the top of a program. It edits the source, and runs it.

import { $, html } from "../dom.js";
import { run } from "../running.js";
import { state, watch } from "../store.js";
import { Range, reveal } from "./ace.js";
import { isEditable, show } from "./documents.js";
import { debounced } from "./requests.js";

const RUN_AFTER_MS = 500;
const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const AMOUNT = String.raw`${NUMBER}(?: ?/ ?\d+)?`;
const LITERAL = String.raw`True|False|${AMOUNT}|[(\[]${AMOUNT}(?:, ?${AMOUNT}){1,4}[)\]]`;
const SETTING = new RegExp(String.raw`^(([A-Z][A-Z0-9_]*)(?:: \w+)? ?= ?)(${LITERAL}) *(?:# *(.*))?$`);
const VALUE = new RegExp(String.raw`(True|False|${NUMBER})( ?/ ?\d+)?`, "g");

const runSoon = debounced(RUN_AFTER_MS, run);
let listed = "";

/** One for each value, so three for LEVELS = (1, 2, 3). Of a fraction, the top can be changed. */
function settings() {
  return state.documents.filter(isEditable).flatMap((file) => file.session.doc.getAllLines().flatMap((line, row) => {
    const [, start, name, values, help = ""] = line.match(SETTING) ?? [];
    if (!name || file.session.getTokenAt(row, 1)?.type.includes("string")) return [];
    const parts = [...values.matchAll(VALUE)];
    return parts.map(({ 1: text, 2: over = "", index }, part) => ({
      file, row, text, over, help,
      column: start.length + index,
      label: parts.length > 1 ? `${name}[${part}]` : name,
    }));
  }));
}

function set(index, text) {
  const { file, row, column, text: old } = settings()[index];
  file.session.markUndoGroup();
  file.session.replace(new Range(row, column, row, column + old.length), text);
  show(file);
  reveal(row);
  runSoon();
}

/** A step that can be felt: 50 from 500, 10 from 50, 1 from 4, and 0.25 from 1.25. */
function stepFrom(text) {
  const size = Math.abs(text);
  if (text.includes(".")) return size >= 1 ? 0.25 : 0.05;
  return size >= 200 ? 50 : size >= 40 ? 10 : 1;
}

function control({ label, text, over, help }, index) {
  if (text === "True" || text === "False") {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => set(index, box.checked ? "True" : "False"));
    return html("div", { title: help }, html("label", { class: "check" }, box, label));
  }
  const box = html("input", { type: "text", inputmode: "decimal", "aria-label": label });
  box.addEventListener("change", () => {
    const typed = box.value.trim().replace(/^(-?)\./, "$10.");
    if (new RegExp(`^${NUMBER}$`).test(typed)) {
      set(index, typed.replace(/^(-?)0+(?=\d)/, "$1"));
    } else {
      box.setCustomValidity(`"${box.value}" is not a number such as 12 or 0.5, so ${label} has not changed.`);
      box.reportValidity();
    }
    showNumbers(box);
  });
  for (const event of ["input", "blur"]) box.addEventListener(event, () => box.setCustomValidity(""));
  const step = (sign, way) => {
    const button = html("button", { class: "button square", "aria-label": `${label} ${way}` }, sign < 0 ? "−" : "+");
    button.addEventListener("click", () => {
      const now = settings()[index].text;
      const value = `${Number((Number(now) + sign * stepFrom(now)).toFixed(6))}`;
      set(index, now.includes(".") && !value.includes(".") ? `${value}.0` : value);
    });
    return button;
  };
  const stepper = [step(-1, "down"), box, over && html("span", {}, over), step(1, "up")];
  return html("div", { title: help }, html("span", { class: "name" }, label), stepper);
}

/** The controls are kept while only values change, so that the focus stays where it is. */
function showNumbers(finished = null) {
  if (state.pane !== "numbers") return;
  const all = settings();
  const names = JSON.stringify(all.map((one) => [one.label, one.over, one.help, Number.isNaN(Number(one.text))]));
  if (names !== listed) {
    const none = html("p", {}, "Give a number a name in capitals, such as SPEED = 3, and it shows here.");
    $("pane-numbers").replaceChildren(...(all.length ? all.map(control) : [none]));
  }
  listed = names;
  $("pane-numbers").querySelectorAll("input").forEach((box, index) => {
    const halfTyped = box === document.activeElement && box !== finished;
    if (box.type === "checkbox") box.checked = all[index].text === "True";
    else if (!halfTyped) box.value = all[index].text;
  });
}

watch(["pane", "documents", "drafts"], () => showNumbers());
