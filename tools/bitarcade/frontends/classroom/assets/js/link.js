// The connection to this tab's boards. It keeps trying, so the page outlives a server restart.

import { $, explain, setText } from "./dom.js";
import { browserOnlyPrograms, forServer, keyOf, savedFiles, typedHere } from "./editing/drafts.js";
import { onNewSecret, shareSecret, withSecret } from "./editing/secret.js";
import { NOT_RUNNING, state, update } from "./store.js";

const RETRY_MS = 500;

let socket = null;
let startedBy = "bitarcade demo";
/** The program that had to be stopped. Its message stays only as long as it is unchanged. */
let runaway = null;

const lost = () => `The server has stopped. Run this again, and the page will carry on:\n${startedBy}`;

/** Whatever starts a program starts it with its edits and breakpoints. */
function withEdits(load) {
  const sameProgram = state.shown && keyOf(state.shown.program) === keyOf(state.chosen);
  const breakpoints = sameProgram ? state.breakpoints : {};
  const edits = { draft: forServer(state.chosen), typed: typedHere(state.chosen) };
  update({ loaded: { ...load, ...edits, written: state.written, breakpoints } });
  return state.loaded;
}

export function send(order) {
  const command = order.do === "load" ? withEdits(order) : order;
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
}

/** POST a file, or some JSON. Throws {what, advice} if the server says no or is not there. */
export async function post(route, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(withSecret(route), { method: "POST", body: sent }).catch(() => {
    throw { what: lost(), advice: "" };
  });
  if (response.ok) return response;
  const unexpected = { what: "the server failed.", advice: "Its terminal may say why." };
  throw (await response.json().catch(() => ({}))).error ?? unexpected;
}

/** Calls `onOpen` with the list of programs each time that there is a fresh worker. */
export async function connect(onOpen) {
  let why = null;
  const retry = () => {
    update({ connected: false, playing: false, hz: [] });
    setText($("connection"), why ?? lost());
    setTimeout(() => connect(onOpen), RETRY_MS);
  };
  const listed = await listPrograms();
  if (!listed) return retry();

  socket = new WebSocket(withSecret(`ws://${location.host}/api/board`));
  socket.onopen = () => {
    if (listed.mayEdit) shareSecret();
    update({ mayEdit: listed.mayEdit });
    onOpen(listed);
  };
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.refused) {
      why = explain(news.refused);
      return;
    }
    if (news.stopped) {
      why = "";
      runaway = JSON.stringify(state.program?.files);
    } else if (state.stopped && news.program && JSON.stringify(news.program.files) !== runaway) {
      news.stopped = null;
      send({ do: "play", playing: true });
    }
    if (!state.connected) {
      setText($("connection"), "");
      news.connected = true;
    }
    update(news.running === false ? { ...NOT_RUNNING, ...news } : news);
  };
}

/** The server's programs, after those that only this browser has. */
export async function listPrograms() {
  const address = new URLSearchParams(location.hash.slice(1));
  const bookmarked = address.get("file") ?? address.get("program")?.match(/^\*(.+)/)?.[1];
  const saved = new URLSearchParams([...savedFiles(), bookmarked].filter(Boolean).map((file) => ["saved", file]));
  const listed = await fetch(withSecret(`api/programs?${saved}`)).then((response) => response.json()).catch(() => null);
  if (listed) startedBy = listed.command;
  if (listed?.mayEdit) listed.programs.unshift(...browserOnlyPrograms(listed.programs));
  return listed;
}

onNewSecret(() => socket?.close());
