// The log and the chat, and the field for a game that reads text.

import { $, byTouch, keep, make, spans } from "./dom.js";
import { isOffline, send, tap } from "./door.js";
import { load, save } from "./storage.js";

let widget = null, entries = new Map();

// showLog takes a logChange from frame.go, or null on a page with no log.
export function showLog(log) {
  $("talk").hidden = !log;
  $("chat").hidden = $("open-chat").hidden = !log?.widget;
  if (!log) return openChat(false);
  const known = new Map([...entries, ...(log.items ?? []).map((item) => [item.id, item])]);
  entries = new Map(log.order.map((id) => [id, known.get(id)]));
  // A screen reader reads what is added to a log, but not what a new one starts with.
  const isNew = log.widget !== widget;
  const element = isNew ? make("div", { id: "log", role: "log", "aria-label": "News and chat", tabindex: -1 }) : $("log");
  keep(element, [...entries.values()], (item) => item.id, () => make("p"), (row, item) => row.replaceChildren(...spans(item.cells)));
  if (isNew) $("log-box").replaceChildren(element);
  widget = log.widget;
}

// openChat is for a small screen, where the chat lies over the page. A phone opens its keyboard
// only during a tap, so this does not wait for the world.
export function openChat(open) {
  const wasOpen = $("world").classList.contains("chatting");
  $("world").classList.toggle("chatting", open);
  $("open-chat").setAttribute("aria-expanded", open);
  if (open) $("line").focus();
  return wasOpen;
}

// leaveChat closes the chat, and reports whether the person was in it.
export function leaveChat() {
  const focused = $("chat").contains(document.activeElement), wasOpen = openChat(false);
  if (focused || wasOpen) (document.querySelector("#stage:not([hidden]), #parts button") ?? $("back")).focus();
  return focused || wasOpen;
}

export function forgetDraft() {
  save("sessionStorage", ($("line").value = ""), "draft");
}

export function listenToTalk() {
  $("line").value = load("sessionStorage", "draft") ?? "";
  $("line").oninput = () => save("sessionStorage", $("line").value, "draft");
  $("open-chat").onclick = () => leaveChat() || openChat(true);
  $("chat").onsubmit = (event) => {
    event.preventDefault();
    if (isOffline()) return; // the text stays, to be sent again
    send({ type: "edit", widget, text: $("line").value, done: true });
    forgetDraft();
    if (byTouch.matches || !$("stage").hidden) leaveChat();
  };
  // The world gives pasted text only to a game that is reading some, so it is never played as moves.
  $("type").onsubmit = (event) => {
    event.preventDefault();
    if (isOffline()) return;
    send({ type: "paste", text: $("typed").value });
    tap("enter");
    $("typed").value = "";
  };
}
