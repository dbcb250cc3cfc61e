// Under each board: a slider for each sensor that the program reads, and whatever it drives.

import { html, svg } from "./dom.js";
import { send } from "./link.js";
import { oncePerFrame, state, watch } from "./store.js";

const places = (selector) => [...document.querySelectorAll(`#boards ${selector}`)];
const pinName = (pin) => pin.replace(/^pin_?/, "Pin ");

function slider(board, { name, label, low, high, unit, at_first: atFirst }) {
  const range = { min: low, max: high };
  const input = html("input", { type: "range", ...range, name, "aria-label": label });
  const box = html("input", { type: "number", ...range, placeholder: "no wire", "aria-label": `${label} value` });
  const sign = unit === "degrees" ? "°" : unit;
  const show = (wired = true) => {
    if (box !== document.activeElement) box.value = wired ? input.value : "";
    input.setAttribute("aria-valuetext", wired ? `${input.value} ${sign}`.trim() : box.placeholder);
  };
  // The worker's echo of an earlier position must not pull the slider out of the user's hand.
  let awaited = null;
  const move = () => {
    awaited = input.valueAsNumber;
    send({ do: "set", board, name, value: awaited });
    show();
  };
  input.addEventListener("input", move);
  box.addEventListener("change", () => {
    if (box.value === "") return;
    input.value = box.value; // The slider rounds it, and keeps it within range.
    box.value = input.value;
    move();
  });
  box.addEventListener("keydown", ({ key }) => key === "Enter" && box.blur());
  box.addEventListener("blur", () => root.follow());
  const root = html("div", { class: "slider-row" }, html("span", {}, label), input, html("span", {}, box, sign));
  root.follow = () => {
    const value = state.settings[board]?.[name];
    if (awaited !== null && awaited !== value) return;
    awaited = null;
    input.value = value ?? atFirst;
    show(value !== undefined || !name.startsWith("pin"));
  };
  return root;
}

function showSliders() {
  places(".sliders").forEach((place, board) => {
    const sensors = state.sliders[board] ?? [];
    const made = JSON.stringify([state.start, sensors]);
    if (place.made !== made) place.replaceChildren(...sensors.map((one) => slider(board, one)));
    place.made = made;
    for (const one of place.children) one.follow();
  });
}

function pin({ pin: name, duty, angle, words }) {
  if (angle === null) {
    const lamp = html("i", { class: "lamp", "--duty": duty });
    return html("p", { class: "driven" }, lamp, html("span", {}, `${pinName(name)}: ${words}`));
  }
  const servo = svg(
    "svg",
    { class: "servo", viewBox: "-26 -26 52 38", "aria-hidden": true },
    svg("rect", { x: -16, y: -8, width: 32, height: 19, rx: 3 }),
    svg("path", { d: "M0 0H-22", "--angle": angle }),
  );
  return html("p", { class: "driven" }, servo, html("span", {}, `${pinName(name)}: servo at ${angle}°`));
}

/** A NeoPixel is far brighter than a screen, so the usual 32 out of 255 should still glow. */
const screenColour = ([red, green, blue, white = 0]) =>
  `rgb(${[red, green, blue].map((part) => Math.round(255 * ((part + white) / 255) ** 0.4))})`;

function strip([name, colours]) {
  const lit = colours.filter((colour) => colour.some(Boolean)).length;
  const label = `NeoPixels on ${pinName(name)}: ${lit} of ${colours.length} lit`;
  const pixel = (colour, n) =>
    html("i", { "--glow": colour.some(Boolean) ? screenColour(colour) : "#0000", title: `${n}: ${colour.join(", ")}` });
  const attributes = { class: "strip", role: "img", "aria-label": label, "--pixels": colours.length };
  return html("div", attributes, colours.map(pixel));
}

const message = ([ms, verb, words]) =>
  html("p", { class: "sent" }, html("span", {}, `${(ms / 1000).toFixed(1)} s · ${verb}`), words);

function showOutputs() {
  places(".outputs").forEach((place, board) => {
    const { pins = [], strips = [], messages = [] } = state.wired[board] ?? {};
    place.replaceChildren(...strips.map(strip), ...pins.map(pin), ...messages.map(message));
    for (const ring of place.closest(".unit").querySelectorAll("button.pin")) {
      const driven = pins.find((one) => one.pin === `pin${ring.dataset.control}`);
      ring.style.setProperty("--duty", driven?.duty ?? 0);
    }
  });
}

watch(["on", "start", "sliders", "settings"], showSliders);
watch(["on", "wired"], oncePerFrame(showOutputs));
