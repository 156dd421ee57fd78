// The mouse and the finger on the game's canvas.

import { canSwipe } from "./buttons.js";
import { $ } from "./dom.js";
import { hold, send } from "./door.js";
import { leaveChat } from "./talk.js";

// A finger that moves this many CSS pixels is swiping. One that rests this many milliseconds
// is making a long press.
const swipe = 24, longPress = 450;
// rowHeight is how many CSS pixels of a touchpad scroll one row. A wheel's notch is more than notch.
const rowHeight = 32, notch = 48;
// motionPause is the least time between two reports of the mouse, in milliseconds.
const motionPause = 50;

// listenToPointer needs the screen, and a function that says whether the game follows the mouse.
export function listenToPointer(screen, wantsMotion) {
  const stage = $("stage");
  const sendAt = (event, message) => {
    const cell = screen.cellAt(event);
    if (cell) send({ ...message, ...cell });
  };
  listenToPresses(stage, (event, long) => sendAt(event, { type: "click", long }));

  let scrolled = 0;
  const wheel = (event) => {
    const isNotch = event.deltaMode !== event.DOM_DELTA_PIXEL || Math.abs(event.deltaY) >= notch;
    scrolled += isNotch ? Math.sign(event.deltaY) * rowHeight : event.deltaY;
    const rows = Math.trunc(scrolled / rowHeight);
    scrolled -= rows * rowHeight;
    if (rows) sendAt(event, { type: "wheel", rows });
  };
  stage.addEventListener("wheel", wheel, { passive: true });

  let mouse = null, lastCell = "";
  const reportMouse = () => {
    const cell = JSON.stringify(screen.cellAt(mouse));
    if (cell !== lastCell) sendAt(mouse, { type: "motion" });
    [mouse, lastCell] = [null, cell];
  };
  stage.addEventListener("pointermove", (event) => {
    if (!wantsMotion()) return;
    if (!mouse) setTimeout(reportMouse, motionPause);
    mouse = event;
  });
}

// listenToPresses tells taps, long presses and swipes apart. A swipe holds an arrow down until the
// finger lifts or turns.
function listenToPresses(stage, click) {
  let press = null;
  const end = () => {
    clearTimeout(press?.timer);
    press?.release?.();
    press = null;
  };
  stage.addEventListener("pointerdown", (event) => {
    end(); // a second finger is zooming
    if (!event.isPrimary || (leaveChat() && event.pointerType !== "mouse")) return;
    if (event.button === 2) return click(event, true);
    press = { from: event };
    if (event.pointerType !== "mouse") press.timer = setTimeout(() => (end(), click(event, true)), longPress);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!press || event.pointerType === "mouse") return;
    const across = event.clientX - press.from.clientX, down = event.clientY - press.from.clientY;
    if (Math.hypot(across, down) < swipe) return;
    if (!canSwipe()) return end();
    const key = Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    press.from = event;
    if (key === press.key) return;
    end();
    press = { from: event, key, release: hold(key) };
  });
  stage.addEventListener("pointerup", () => {
    if (press && !press.key) click(press.from, false);
    end();
  });
  stage.addEventListener("pointercancel", end);
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
