// The browser's Back does what the page's own Back does. The page stays on an extra entry in
// the history, and returns to it each time that Back leaves it.

import { $ } from "./dom.js";
import { tap } from "./door.js";
import { leaveChat } from "./talk.js";

let address = location.href;

// setQuery names the table in the address bar, so that a reload returns there and it can be shared.
export function setQuery(query) {
  if (query !== location.search) history.replaceState(history.state, "", location.pathname + query);
  address = location.href;
}

// Browsers skip an entry that was added before any tap or key, so it is added at the first one.
function addEntry() {
  if (!$("world").hidden && !history.state?.playing) history.pushState({ playing: true }, "", address);
}

export function listenToBack() {
  for (const type of ["pointerup", "keydown"]) addEventListener(type, addEntry, true);
  addEventListener("submit", addEntry);
  addEventListener("popstate", ({ state }) => {
    if (state?.playing) return history.replaceState(state, "", address);
    if ($("world").hidden) return history.back();
    history.forward();
    if (!leaveChat()) tap("escape");
  });
}
