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

const boardNames = {
  id: "board names",
  triggerCharacters: ["."],
  async getCompletions(_, session, at, prefix, give) {
    const none = { offers: [] };
    const order = { source: session.getValue(), before: before(session, at) };
    const { offers } = inText(session, at) ? none : await ask("complete", order).catch(() => none);
    give(null, offers.map((offer) => ({
      value: offer.name,
      meta: offer.from,
      score: offer.needs ? 0 : 1000,
      docText: [offer.name + offer.call, offer.help, offer.needs && `Adds: ${offer.needs}`].filter(Boolean).join("\n"),
      needs: offer.needs,
      completer: boardNames,
    })));
  },
  onInsert(_, { needs }) {
    if (needs) addImport(editor.session, needs);
  },
};

/** The program's own words, and Python's, but not after a dot or in a comment. */
const atWordStartOnly = (completer) => ({
  getCompletions(_, session, at, prefix, give) {
    const inAttributeOrImport = /\.\w*$|^\s*(from|import) /.test(before(session, at));
    if (inText(session, at) || inAttributeOrImport || /^\d/.test(prefix)) return give(null, []);
    completer.getCompletions(editor, session, at, prefix, (error, words) =>
      give(error, words.map(({ value }) => ({ value, meta: "", score: 500 }))));
  },
});

const completers = [boardNames, atWordStartOnly(textCompleter), atWordStartOnly(keyWordCompleter)];
editor.setOptions({ enableBasicAutocompletion: completers, enableLiveAutocompletion: completers });
editor.setOption("liveAutocompletionDelay", 120);
const popup = ace.require("ace/autocomplete").Autocomplete.for(editor);
Object.assign(popup, { editor, exactMatch: true, parentNode: $("main") });
popup.getPopup().textInput.getElement().disabled = true; // The list is an editor too, but unused as one.
// Enter ends the line unless a name was picked with the arrows. Tab takes the first.
let picked = false;
editor.commands.on("afterExec", ({ command }) => (picked = /^(Up|Down|Page)/i.test(command.name)));
popup.keyboardHandler.bindKey("Return", () => {
  if (picked) return popup.insertMatch();
  popup.detach();
  return false;
});
