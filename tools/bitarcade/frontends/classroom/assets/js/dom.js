// Small helpers for building the page. Strings always become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

/** An attribute may be a CSS variable, or a function, which listens for the event of that name. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Leaves the node alone if it already says this, so that a screen reader is not told twice. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A row of buttons of which one is pressed. Returns the function that shows which. */
export function choice(group, onChoose) {
  const buttons = [...group.querySelectorAll("button")];
  for (const button of buttons) button.addEventListener("click", () => onChoose(button.value));
  return (value) => {
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === `${value}`);
  };
}

/** Fill a <select> with the boards, keeping its choice while their number stays the same. */
export function listBoards(select, boards) {
  const options = boards.map((_, board) => html("option", { value: board }, `Board ${board + 1}`));
  if (options.length !== select.length) select.replaceChildren(...options);
  select.hidden = options.length < 2;
}

/** Redraw a box, and stay at its end unless the user has scrolled up. */
export function keepAtEnd(box, redraw) {
  const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 8;
  redraw(box);
  if (atEnd) box.scrollTop = box.scrollHeight;
}

/** "00900:00000:..." as 25 brightnesses. */
export const levels = (picture) =>
  [...picture.replace(/\D/g, "").padEnd(25, "0").slice(0, 25)].map(Number);

export const icon = (picture) =>
  html("span", { class: "icon" }, levels(picture).map((level) => html("i", { "--level": level })));

export function meter(name, used, total, words) {
  const tone = used > total ? "over" : used > 0.9 * total ? "tight" : "";
  const bar = html("meter", { max: total, value: used, "aria-label": name, "aria-valuetext": words });
  return html("div", { class: `meter ${tone}` }, html("p", {}, html("strong", {}, name), html("span", {}, words)), bar);
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const baseName = (path) => path?.split(/[\\/]/).at(-1);

/** "game.py, line 3", or as much of that as is known. */
export const place = (error) =>
  [baseName(error.file), error.line && `line ${error.line}`].filter(Boolean).join(", ");

export const explain = (error, placed = false) =>
  `${placed && place(error) ? `${place(error)}: ${error.what}` : sentence(error.what)} ${error.advice}`.trim();

export function download(blob, name) {
  const url = URL.createObjectURL(blob);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
