// The page shows a world that runs in the universe's process, and tells it what the player does.
// It knows no game and no menu. This file joins its parts together.

import { listenToBack, setQuery } from "./back.js";
import { listenToButtons } from "./buttons.js";
import { Connection } from "./connection.js";
import { $, byTouch, paint, setText } from "./dom.js";
import { send, sendThrough } from "./door.js";
import { download } from "./download.js";
import { askWho, hideEntrance, player, remember, signOut, universe } from "./entrance.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { load, save } from "./storage.js";
import { forgetDraft, listenToTalk } from "./talk.js";
import { clearView, listenToDialog, showFrame, shown } from "./view.js";

const screen = new Screen($("stage"), $("screen"), $("text"));
const ownTitle = document.title;
const prefersLight = matchMedia("(prefers-color-scheme: light)");
let seated = false, firstFrame = true, reported = "";

// The theme and the games' preferences belong to the device, whoever plays on it.
const looks = load("localStorage", "looks") ?? {};
const keepLooks = (changed) => save("localStorage", Object.assign(looks, changed), "looks");

// What the door may say; messages.go describes each.
const handlers = {
  frame(frame) {
    showFrame(frame);
    screen.show(frame);
    document.title = shown.title || ownTitle;
    if (frame.bell) ring();
    // A new connection's world takes the page to be in focus.
    if (firstFrame && !document.hasFocus()) send({ type: "blur" });
    firstFrame = false;
    if (frame.pictures?.images || "game" in frame) reportSize();
  },
  remember({ table, watch, theme, ...who }) {
    remember(who);
    if (theme) keepLooks({ theme });
    // Until the world has reached a table, the link that brought us still holds.
    seated ||= table !== "";
    if (seated) setQuery(table ? "?" + new URLSearchParams({ [watch ? "watch" : "table"]: table }) : "");
  },
  prefer: ({ preferences }) => keepLooks({ preferences }),
  download({ table }) {
    const failed = ({ message }) => paint($("banner"), { text: "The game was not saved: " + message, ink: 0xffffff, paper: 0xb81a26 });
    download(table, player().password).catch(failed);
  },
  reload() {
    connection.close();
    location.replace(location.pathname); // the table in the address bar was the other universe's
  },
  end({ reason }) {
    connection.close();
    signOut();
    forgetDraft();
    clearView();
    document.title = ownTitle;
    $("world").hidden = true;
    askWho(reason, enter);
  },
};

const device = () => ({ ...screen.measure(), touch: byTouch.matches, light: prefersLight.matches });

const connection = new Connection({
  hello() {
    [seated, firstFrame, reported] = [false, true, JSON.stringify(device())];
    const link = new URLSearchParams(location.search);
    return {
      type: "hello",
      universe,
      ...player(),
      ...looks,
      ...device(),
      game: link.get("game") ?? "",
      table: link.get("watch") || link.get("table") || "",
      watch: link.has("watch"),
    };
  },
  receive: (message) => handlers[message.type]?.(message),
  status: (text) => setText($("offline"), text),
});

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
  connection.open();
}

function reportSize() {
  if ($("world").hidden || reported === JSON.stringify(device())) return;
  reported = JSON.stringify(device());
  send({ type: "size", ...device() });
}

// A window that is being dragged is measured again when it comes to rest.
let settling;
function resize() {
  screen.repaint();
  clearTimeout(settling);
  settling = setTimeout(reportSize, 80);
}

// Zooming, or moving to another monitor, changes the pixels but perhaps not the size.
function watchPixels() {
  const changed = () => (resize(), watchPixels());
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

sendThrough(connection);
new ResizeObserver(resize).observe($("stage"));
for (const query of [byTouch, prefersLight]) query.addEventListener("change", resize);
watchPixels();
listenToKeys();
listenToPointer(screen, () => shown.motion);
listenToButtons();
listenToTalk();
listenToDialog();
listenToBack();

if (player()) enter();
else askWho("", enter);
