// The secret that allows editing. It is taken out of the address at once, since a projector shows
// that to the room, and is shared with this browser's other tabs.

const KEY = "bitarcade secret";

let secret = new URLSearchParams(location.search).get("secret");
if (secret) history.replaceState(null, "", location.pathname + location.hash);
try {
  secret ??= localStorage.getItem(KEY);
} catch {
  // With storage turned off, it lasts until a reload.
}

export const withSecret = (route) =>
  (secret ? `${route}${route.includes("?") ? "&" : "?"}secret=${encodeURIComponent(secret)}` : route);

/** Call once the server has accepted it, so that an old address cannot replace a good secret. */
export function shareSecret() {
  try {
    localStorage.setItem(KEY, secret);
  } catch {
    // As above.
  }
}

/** A server that starts again has a new secret, and opens a new tab with it. */
export function onNewSecret(react) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== KEY || !newValue || newValue === secret) return;
    secret = newValue;
    react();
  });
}
