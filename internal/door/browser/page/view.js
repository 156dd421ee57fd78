// The view keeps the page the same as the world's document, and moves the focus to what is new.

import { fill, forgetPad, showPad } from "./buttons.js";
import { $, byTouch, colour, keep, make, paint, setText } from "./dom.js";
import { send, tap } from "./door.js";
import { showLog } from "./talk.js";
import { showParts } from "./widgets.js";

// shown has the newest value of each field of the frames; see frame.go.
export const shown = {};

let place = "", reading;

export function showFrame(frame) {
  Object.assign(shown, frame);
  const { game, pad, bar } = shown;
  if (frame.colours) showColours(frame.colours);
  if (frame.bar) for (const name of ["heading", "detail", "status", "warning"]) setText($(name), bar[name]);
  if (frame.banner) paint($("banner"), frame.banner);
  if ("parts" in frame) showParts($("parts"), frame.parts);
  if ("log" in frame) showLog(frame.log);
  if ("actions" in frame) showButtons($("actions"), frame.actions);
  if (!game && shown.log) forgetPad();
  if ("game" in frame || "pad" in frame) showPad(game, pad);
  if ("words" in frame) showWords(frame.words);
  $("help").hidden = !bar.help;
  $("stage").hidden = !game;
  $("world").classList.toggle("playing", !!game);
  // A game that has the arrows while it "types" only wants Esc, and a keyboard needs no field.
  $("type").hidden = !game?.typing || !byTouch.matches || !!pad?.some(({ key }) => ["arrows", "up", "left"].includes(key));
  if ("dialog" in frame) showDialog(frame.dialog);
  if (!shown.dialog) followWithFocus();
}

export function clearView() {
  showDialog(null);
  showColours(null);
  forgetPad();
  place = "";
}

function showColours(colours) {
  const root = document.documentElement;
  for (const name of ["paper", "ink", "faint", "accent"]) root.style.setProperty("--" + name, colours ? colour(colours[name]) : "");
  root.style.colorScheme = colours?.light ? "light" : "";
  document.querySelector('meta[name="theme-color"]').content = getComputedStyle(root).getPropertyValue("--paper");
}

// A screen reader is given the position once it has stood still for a moment. It gets the
// canvas's text only from a game that has no words.
function showWords(words) {
  clearTimeout(reading);
  reading = setTimeout(() => setText($("words"), words), 250);
  $("text").setAttribute("aria-hidden", words !== "");
}

function showButtons(parent, buttons) {
  keep(parent, buttons ?? [], ({ key, does }) => key + does, () => make("button"), fill);
}

function showDialog(dialog) {
  const element = $("dialog"), isNew = dialog?.widget !== element.widget;
  element.widget = dialog?.widget;
  if (isNew && element.open) element.close();
  setText($("question"), dialog?.title);
  showParts($("answers"), dialog?.parts);
  showButtons($("dialog-buttons"), dialog?.buttons);
  if (!dialog || element.open) return;
  element.showModal();
  element.querySelector("input, .current, #dialog-buttons button, #dismiss").focus();
}

// followWithFocus puts the focus on the likeliest thing when the page changes, or if it was lost.
function followWithFocus() {
  const now = `${shown.bar.heading} ${shown.bar.detail} ${!!shown.game}`;
  const focused = document.activeElement, isLost = focused === document.body || !focused?.getClientRects().length;
  const likeliest = $("main").querySelector("#stage:not([hidden]), .current, .settings .main, .pager");
  if (!likeliest || (now === place && (!isLost || byTouch.matches))) return;
  likeliest.focus({ preventScroll: now === place });
  place = now;
}

export function listenToDialog() {
  // The world closes a dialog. A browser may do so too, for the phone's Back.
  $("dialog").addEventListener("cancel", (event) => {
    event.preventDefault();
    tap("escape");
  });
  // OK names its dialog, so that a second tap does not press Enter on the page below.
  $("dialog-buttons").addEventListener("click", (event) => {
    if (event.target.closest("button")?.dataset.key !== "enter") return;
    event.stopPropagation();
    send({ type: "choose", widget: $("dialog").widget });
  });
}
