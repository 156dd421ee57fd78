// The entrance asks who is playing, and remembers the answer.
//
// A tab remembers its player, so that a reload asks nothing. The browser remembers the
// last one too, but a new tab asks first, because lab accounts are shared.

import { $ } from "./dom.js";
import { load, loadCookie, save, saveCookie } from "./storage.js";

// Two classes may take turns at one address, so each universe has a player of its own. The first
// release kept one for the whole address.
export const universe = document.body.dataset.universe;
const forAddress = load("localStorage");

let current = load("sessionStorage", universe);
let last = load("localStorage", universe) ?? loadCookie() ?? forAddress;

// player returns what registers this tab's player, or null if nobody has entered.
export const player = () => current;

// remember notes whom the universe has welcomed. With no token, it forgets them.
export function remember({ name, token, quiet, password, activity }) {
  last = token ? { name, token, quiet } : null;
  saveCookie(last);
  current = last && { ...last, password, activity };
  save("sessionStorage", current, universe);
  save("localStorage", last, universe);
  if (forAddress && (!token || token === forAddress.token)) save("localStorage", null);
  $("form").reset(); // the next person must find no code or password in it
}

export function signOut() {
  current = null;
  save("sessionStorage", null, universe);
}

// askWho shows the form with a notice, and calls entered when it has been filled in.
export function askWho(notice, entered) {
  $("entrance").hidden = false;
  $("notice").textContent = notice ?? "";
  // Somebody who has typed a name and was refused wants to correct it.
  offer($("name").value && $("name").value !== last?.name ? null : last);
  $("other").onclick = () => offer(null);
  $("form").onsubmit = (event) => {
    event.preventDefault();
    const who = $("known").hidden ? { name: $("name").value, code: $("code").value } : last;
    current = { ...who, password: $("password")?.value };
    entered();
  };
}

function offer(known) {
  $("known").hidden = $("continue").disabled = !known;
  $("newcomer").hidden = $("newcomer").disabled = !!known;
  // Enter presses the form's first button, which must be one that is in use.
  $("continue").type = known ? "submit" : "button";
  $("continue").textContent = `Continue as ${known?.name}`;
  ($("password") ?? $(known ? "continue" : "name")).focus();
}

export function hideEntrance() {
  document.activeElement?.blur();
  $("entrance").hidden = true;
}
