// Everything that the page sends to the door passes through here.

import { $ } from "./dom.js";

let connection;

export function sendThrough(chosen) {
  connection = chosen;
}

export const isOffline = () => $("offline").textContent !== "";

// send shows at once that input has left, since the answer may be slow. Input made while there
// is no connection is dropped, or it would be played much later.
export function send(message) {
  if (["key", "click", "choose"].includes(message.type)) {
    if (isOffline()) return;
    $("sent").animate({ opacity: [1, 0] }, 400);
  }
  connection.send(message);
}

// tap presses a key and lets it go, so that it is never taken for one that is held.
export function tap(key) {
  send({ type: "key", key, releases: true });
  send({ type: "release", key });
}

// A held arrow repeats like a key, in milliseconds.
const firstRepeat = 280, nextRepeat = 125;

export const arrows = ["left", "right", "up", "down"];

// hold presses a key for a finger, and returns the function that lets it go.
export function hold(key) {
  let timer;
  const press = (repeat) => {
    send({ type: "key", key, repeat, releases: true });
    if (arrows.includes(key)) timer = setTimeout(press, repeat ? nextRepeat : firstRepeat, true);
  };
  const release = () => {
    clearTimeout(timer);
    removeEventListener("blur", release);
    send({ type: "release", key });
  };
  addEventListener("blur", release);
  press(false);
  return release;
}
