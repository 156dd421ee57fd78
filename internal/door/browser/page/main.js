// The page is a screen and a keyboard for a world that runs in the universe's process.
// It knows no game. This file joins its parts together.

import { showControls, listenToButtons } from "./buttons.js";
import { Connection } from "./connection.js";
import { askWho, hideEntrance, player, remember, signOut } from "./entrance.js";
import { listenToKeys, listenToPointer, setMotion, setTyping } from "./input.js";
import { KeyGate } from "./keygate.js";
import { Screen } from "./screen.js";

const $ = (id) => document.getElementById(id);
const screen = new Screen($("stage"), $("screen"), $("text"));
const gate = new KeyGate((message) => connection.send(message));
const send = (message) => gate.send(message);
const ownTitle = document.title;
let seated = false, firstFrame = true;

// What the door may say; messages.go describes each.
const handlers = {
  frame(frame) {
    screen.show(frame);
    showControls(frame.controls);
    setTyping(frame.typing);
    gate.show(frame.typing);
    setMotion(frame.motion);
    document.title = frame.title ?? ownTitle;
    if (frame.bell) ring();
    // A new connection's world takes the page to be in focus.
    if (firstFrame && !document.hasFocus()) send({ type: "blur" });
    firstFrame = false;
    setColours(frame.paper, frame.ink);
  },
  remember({ table, watch, ...who }) {
    remember(who);
    // Until the world has reached a table, the link that brought us still holds.
    seated ||= table !== "";
    if (!seated) return;
    // The address bar names the table, so a reload returns there and it can be shared.
    const query = table ? "?" + new URLSearchParams({ [watch ? "watch" : "table"]: table }) : "";
    if (query !== location.search) history.replaceState(null, "", location.pathname + query);
  },
  download({ url }) {
    Object.assign(document.createElement("a"), { href: url, download: "" }).click();
  },
  end({ reason }) {
    connection.close();
    signOut();
    document.title = ownTitle;
    $("world").hidden = true;
    setColours("", "");
    askWho(reason, enter);
  },
};

const connection = new Connection({
  hello() {
    seated = false;
    firstFrame = true;
    const link = new URLSearchParams(location.search);
    return {
      type: "hello",
      ...player(),
      ...screen.measure(),
      game: link.get("game") ?? "",
      table: link.get("watch") || link.get("table") || "",
      watch: link.has("watch"),
    };
  },
  receive: (message) => handlers[message.type]?.(message),
  status(text) {
    $("banner").textContent = text;
    if (text) gate.cut();
  },
});

function setColours(paper, ink) {
  document.documentElement.style.setProperty("--paper", paper);
  document.documentElement.style.setProperty("--ink", ink);
}

// ring sounds a short note, and shakes a phone. A browser allows both only after a key or a tap.
function ring() {
  navigator.vibrate?.(120);
  const audio = new AudioContext(), note = new OscillatorNode(audio, { frequency: 880 });
  note.connect(new GainNode(audio, { gain: 0.1 })).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + 0.12);
  setTimeout(() => audio.close(), 500);
}

function enter() {
  hideEntrance();
  $("world").hidden = false;
  screen.clear();
  connection.open();
}

// A window that is being dragged is drawn again when it comes to rest.
let settling;
function resize() {
  clearTimeout(settling);
  settling = setTimeout(() => $("world").hidden || send({ type: "size", ...screen.measure() }), 80);
}

// Zooming, or moving to another monitor, changes the pixels but perhaps not the size.
function watchPixels() {
  const changed = () => (resize(), watchPixels());
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
new ResizeObserver(resize).observe($("stage"));
watchPixels();
listenToKeys(send);
listenToPointer(send, screen);
listenToButtons(send);

if (player()) enter();
else askWho("", enter);
