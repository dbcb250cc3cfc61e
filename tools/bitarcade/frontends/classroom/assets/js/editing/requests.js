// Asking the server about the chosen program, as it is in the editor.

import { post } from "../link.js";
import { state } from "../store.js";
import { forServer } from "./drafts.js";

export const ask = async (route, body) => (await post(`api/edit/${route}`, body)).json();

export const askAboutProgram = (route, more = {}) =>
  ask(route, { program: state.chosen.id, draft: forServer(state.chosen), ...more });

/** A function that does `work` once calls to it have stopped for a moment, and never twice at once. */
export function debounced(ms, work) {
  let timer = 0;
  let last = Promise.resolve();
  return () => {
    clearTimeout(timer);
    const mine = setTimeout(() => (last = last.then(() => timer === mine && work())), ms);
    timer = mine;
  };
}
