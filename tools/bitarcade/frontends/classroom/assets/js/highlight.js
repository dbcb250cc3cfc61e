// Colours Python. It need not be valid Python, since a file with an error is shown too.

import { html } from "./dom.js";

const KEYWORDS =
  "and as assert break class continue def del elif else except False finally for from global if " +
  "import in is lambda None nonlocal not or pass raise return True try while with yield";
const TOKEN = new RegExp(
  [
    "(?<comment>#.*)",
    String.raw`(?<string>"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)`,
    String.raw`(?<keyword>\b(?:${KEYWORDS.replaceAll(" ", "|")})\b)`,
    String.raw`(?<number>\b\d[\w.]*)`,
  ].join("|"),
  "g",
);
const DEEPEST_HANG = 16;

/** An <li> for each line. */
export function highlight(source) {
  const text = source.trimEnd();
  const lines = text.split("\n").map((line) =>
    html("li", { "--indent": Math.min(line.length - line.trimStart().length, DEEPEST_HANG) }));
  let line = 0;
  let done = 0;
  const add = (piece, kind) => {
    piece.split("\n").forEach((part, index) => {
      if (index) line++;
      if (part) lines[line].append(kind ? html("span", { class: kind }, part) : part);
    });
  };
  for (const match of text.matchAll(TOKEN)) {
    add(text.slice(done, match.index));
    add(match[0], Object.keys(match.groups).find((kind) => match.groups[kind]));
    done = match.index + match[0].length;
  }
  add(text.slice(done));
  const fragment = new DocumentFragment();
  for (const one of lines) fragment.append(one);
  return fragment;
}
