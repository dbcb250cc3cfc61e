// The connection to this tab's boards. It keeps trying, so the page outlives a server restart.

import { $, explain, setText } from "./dom.js";
import { state, update } from "./store.js";

const RETRY_MS = 500;
const LOST = "The server has stopped. Run bitarcade demo again, and this page will carry on.";

let socket = null;

export function send(command) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
}

/** POST some JSON. Throws {what, advice} if the server says no or is not there. */
export async function post(route, body) {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw { what: LOST, advice: "" };
  });
  if (response.ok) return response;
  const unexpected = { what: "the server failed.", advice: "Its terminal may say why." };
  throw (await response.json().catch(() => ({}))).error ?? unexpected;
}

/** Calls `onOpen` with the list of programs each time that there is a fresh worker. */
export async function connect(onOpen) {
  let why = LOST;
  const retry = () => {
    update({ connected: false, playing: false, hz: [] });
    setText($("connection"), why);
    setTimeout(() => connect(onOpen), RETRY_MS);
  };
  const listed = await listPrograms();
  if (!listed) return retry();

  socket = new WebSocket(`ws://${location.host}/api/board`);
  socket.onopen = () => onOpen(listed);
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.refused) {
      why = explain(news.refused);
      return;
    }
    if (news.stopped) why = "";
    if (!state.connected) {
      setText($("connection"), "");
      news.connected = true;
    }
    update(news);
  };
}

export const listPrograms = () =>
  fetch("api/programs").then((response) => response.json()).catch(() => null);
