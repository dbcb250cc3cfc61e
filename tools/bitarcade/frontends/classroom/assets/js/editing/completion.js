// Offers names as they are typed, with a line of help, and adds the import that one needs.

import { $ } from "../dom.js";
import { editor } from "./ace.js";
import { ask } from "./requests.js";

const { keyWordCompleter, textCompleter } = ace.require("ace/ext/language_tools");

/** After the last import at the top of the file or, with none, after the opening text. */
function addImport(session, line) {
  let row = 0;
  for (let at = 0; at < session.getLength(); at++) {
    const text = session.getLine(at);
    const isText = session.getTokens(at).every((token) => /string|comment/.test(token.type));
    if (/^(import|from) [^(]*$/.test(text) && !isText) row = at + 1;
    else if (text.trim() && !isText) break;
    else if (text.trim() && !session.getLines(0, at).some((one) => /^(import|from) /.test(one))) row = at + 1;
  }
  session.insert({ row, column: 0 }, `${line}\n`);
}

const inText = (session, { row, column }) => /string|comment/.test(session.getTokenAt(row, column)?.type ?? "");
const before = (session, { row, column }) => session.getLine(row).slice(0, column);

/** The program's own words, and Python's, but not after a dot or in an import. */
function plainWords(session, at, prefix) {
  if (/\.\w*$|^\s*(from|import) /.test(before(session, at)) || /^\d/.test(prefix)) return [];
  const words = [];
  for (const completer of [textCompleter, keyWordCompleter]) {
    completer.getCompletions(editor, session, at, prefix, (_, found) => words.push(...found));
  }
  return words.map(({ value }) => ({ value, meta: "", score: 500 }));
}

// One list, given whole. Ace drops a part that is still to come once the parts it has stop matching.
const names = {
  id: "names",
  triggerCharacters: ["."],
  async getCompletions(_, session, at, prefix, give) {
    if (inText(session, at)) return give(null, []);
    const words = plainWords(session, at, prefix);
    const order = { source: session.getValue(), before: before(session, at) };
    const { offers } = await ask("complete", order).catch(() => ({ offers: [] }));
    give(null, words.concat(offers.map((offer) => ({
      value: offer.name,
      meta: offer.from,
      score: offer.needs ? 0 : 1000,
      docText: [offer.name + offer.call, offer.help, offer.needs && `Adds: ${offer.needs}`].filter(Boolean).join("\n"),
      needs: offer.needs,
      completer: names,
    }))));
  },
  onInsert(_, { needs }) {
    if (needs) addImport(editor.session, needs);
  },
};

editor.setOptions({ enableBasicAutocompletion: [names], enableLiveAutocompletion: [names] });
const popup = ace.require("ace/autocomplete").Autocomplete.for(editor);
Object.assign(popup, { editor, exactMatch: true, parentNode: $("main") });
popup.getPopup().textInput.getElement().disabled = true; // The list is an editor too, but unused as one.
editor.commands.on("exec", ({ command, args }) => {
  // While one word's list is open or awaited, Ace asks for no other.
  const endsWord = command.name === "insertstring" && /\W/.test(args);
  const givesUpWaiting = !popup.getPopup().isOpen && !["insertstring", "backspace"].includes(command.name);
  if (endsWord || givesUpWaiting) popup.detach();
});
// Enter ends the line unless a name was picked with the arrows. Tab takes the first.
let picked = false;
editor.commands.on("afterExec", ({ command }) => (picked = /^(Up|Down|Page)/i.test(command.name)));
popup.keyboardHandler.bindKey("Return", () => {
  if (picked) return popup.insertMatch();
  popup.detach();
  return false;
});
