// The game's buttons. None changes its meaning under a thumb: those that the instructions list
// have places of their own, and any other takes a place that has been empty for a while.

import { $, make } from "./dom.js";
import { arrows, hold, tap } from "./door.js";

// A place stays empty for this many milliseconds before it has another use.
const rest = 3000;

const symbols = { left: "←", right: "→", up: "↑", down: "↓", home: "⇤", end: "⇥" };
const names = { enter: "Enter", " ": "Space", escape: "Esc", "\b": "Backspace", "\x7f": "Delete" };

// A place has a button, and the time at which it was last offered if it is not offered now.
let places = [];
let current = null, offered = [], tidying;

const idOf = ({ key, does }) => key + " " + does;

// fill writes on a button. The key is shown to somebody with a keyboard, or to tell it from others.
export function fill(element, { key, does, shared }) {
  element.dataset.key = key;
  element.classList.toggle("shared", !!shared);
  // Many keys with one long meaning, like 1 to 4, have room only for its last word.
  element.replaceChildren(make("span", {}, shared ? does.split(" ").at(-1) : does), " ", make("kbd", {}, symbols[key] ?? names[key] ?? key));
  return element;
}

// showPad takes the game on the screen, or null, and the buttons that it offers now.
export function showPad(game, buttons) {
  $("pad").hidden = !game;
  if (!game) return;
  if (game.name !== current) begin(game);
  offered = buttons ?? [];
  const moving = offered.some(({ key }) => key === "arrows");
  if (moving) $("arrows").hidden = false;
  for (const arrow of $("arrows").children) arrow.setAttribute("aria-disabled", !moving);
  arrange();
}

// forgetPad is for leaving a table. A page of help, which comes and goes, keeps the places.
export function forgetPad() {
  current = null;
}

export const canSwipe = () => offered.some(({ key }) => key === "arrows" || arrows.includes(key));

function begin({ name, buttons }) {
  current = name;
  const own = (buttons ?? []).filter(({ key }) => key !== "arrows" && !arrows.includes(key));
  $("arrows").hidden = !buttons?.some(({ key }) => key === "arrows");
  $("pad").classList.toggle("few", own.length <= 2);
  $("pad").classList.toggle("single", own.length === 1 && $("arrows").hidden);
  places = own.map((button) => ({ id: idOf(button), kept: true, element: fill(make("button"), button) }));
  $("slots").replaceChildren(...places.map((place) => place.element));
}

function arrange() {
  const now = performance.now(), buttons = offered.filter(({ key }) => key !== "arrows");
  for (const place of places) {
    const isOffered = buttons.some((button) => idOf(button) === place.id);
    place.emptied = isOffered ? undefined : (place.emptied ?? now);
  }
  const isFree = (place) => !place.kept && now - place.emptied >= rest;
  for (const button of buttons) {
    if (places.some((place) => place.id === idOf(button))) continue;
    const place = places.find(isFree) ?? places[places.push({ element: $("slots").appendChild(make("button")) }) - 1];
    Object.assign(place, { id: idOf(button), emptied: undefined });
    fill(place.element, button);
  }
  while (places.length && isFree(places.at(-1))) places.pop().element.remove();
  for (const { element, kept, emptied } of places) {
    // A kept button only fades, and so keeps the focus from turn to turn.
    element.setAttribute("aria-disabled", emptied !== undefined);
    element.classList.toggle("unused", emptied !== undefined && !kept);
  }
  if (document.activeElement?.classList.contains("unused")) $("stage").focus();
  clearTimeout(tidying);
  if (places.some((place) => !place.kept && now - place.emptied < rest)) tidying = setTimeout(arrange, rest);
}

// A finger holds a game's button down. A keyboard or a screen reader only clicks it.
export function listenToButtons() {
  const keyOf = ({ target }) => target.closest('[data-key]:not([aria-disabled="true"])')?.dataset.key;
  const held = new Map();
  let pressed = null;
  $("pad").addEventListener("pointerdown", (event) => {
    pressed = keyOf(event);
    if (pressed && !held.has(event.pointerId)) held.set(event.pointerId, hold(pressed));
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, ({ pointerId }) => {
      held.get(pointerId)?.();
      held.delete(pointerId);
    });
  }
  // The keys must go on reaching the game after a click with the mouse.
  $("pad").addEventListener("mousedown", (event) => event.preventDefault());
  $("pad").addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", () => (pressed = null), true);
  $("world").addEventListener("click", (event) => {
    const key = keyOf(event);
    if (key && !(key === pressed && $("pad").contains(event.target))) tap(key);
    if (key && event.detail && $("bar").contains(event.target) && !$("stage").hidden) $("stage").focus();
    pressed = null;
  });
}
