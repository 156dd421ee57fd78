// The keyboard. Text fields, buttons and Tab work as on any web page. Other keys go to the world.

import { $ } from "./dom.js";
import { send } from "./door.js";
import { leaveChat } from "./talk.js";

const keyNames = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Home: "home", End: "end",
  Enter: "enter", Escape: "escape", Backspace: "\b", Delete: "\x7f",
  PageUp: "prior", PageDown: "next", F1: "f1", F2: "f2",
};

const isField = (target) => target.matches?.("input, select");
const isPlaying = () => !$("stage").hidden && !$("dialog").open;

export function listenToKeys() {
  // held has the name that each key was pressed with, since Shift may change before its release.
  const held = new Map();
  const release = (code) => {
    if (held.has(code)) send({ type: "release", key: held.get(code) });
    held.delete(code);
  };

  addEventListener("keydown", (event) => {
    const key = $("world").hidden ? null : keyOf(event);
    if (!key) return;
    const { code, repeat, target } = event;
    if ((key === "escape" && leaveChat()) || moveInLists(key, target)) return event.preventDefault();
    // An Enter that is held down must not press the button of each page that it opens.
    if (key === "enter" && repeat && !isPlaying()) event.preventDefault();
    if (!isForWorld(key, target)) return;
    event.preventDefault();
    if (held.get(code) !== key) release(code);
    held.set(code, key);
    send({ type: "key", key, place: placeOf(code), repeat, releases: true });
  });
  // A Mac reports no other key's release while Command is down.
  addEventListener("keyup", ({ key, code }) => (key === "Meta" ? [...held.keys()] : [code]).forEach(release));
  addEventListener("focus", () => send({ type: "focus" }));
  addEventListener("blur", () => {
    held.clear();
    send({ type: "blur" });
  });
  addEventListener("paste", (event) => {
    if (isPlaying() && !isField(event.target)) send({ type: "paste", text: event.clipboardData.getData("text").slice(0, 1000) });
  });
}

function isForWorld(key, target) {
  if (["escape", "f1", "f2"].includes(key)) return true;
  if (isField(target) || (["enter", " "].includes(key) && target.matches?.("button, summary"))) return false;
  // Outside a game, a letter chooses a row. The keys that scroll are the browser's.
  return isPlaying() || ([...key].length === 1 && key !== " ");
}

// moveInLists lets the arrows move the focus from row to row, and reports whether they did.
function moveInLists(key, target) {
  const step = { up: -1, down: 1 }[key];
  if (!step || !target.closest?.(".list")) return false;
  const rows = [...target.closest("dialog, main").querySelectorAll(".list button")];
  rows.at((rows.indexOf(target) + step) % rows.length).focus();
  return true;
}

// placeOf returns the letter or digit that a US keyboard has in the place of a key.
const placeOf = (code) => /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();

// keyOf returns the world's name for a key, or null for one that the browser should have.
function keyOf(event) {
  // AltGr types characters, and arrives on Windows as Ctrl with Alt. So does a Mac's Option, alone.
  const option = event.altKey && navigator.platform.startsWith("Mac");
  const shortcut = event.metaKey || event.ctrlKey !== (event.altKey && !option);
  // In Safari, the key that ends a word in an input method has only its keyCode to show that.
  if (shortcut || event.isComposing || event.keyCode === 229 || !event.key) return null;
  return keyNames[event.key] ?? ([...event.key].length === 1 ? event.key : null);
}
