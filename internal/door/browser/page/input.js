// The keyboard, the mouse and the finger, turned into the world's events.

const $ = (id) => document.getElementById(id);
const line = $("line");
const byTouch = () => document.body.classList.contains("touch");

const keyNames = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Home: "home", End: "end",
  Enter: "enter", Escape: "escape", Tab: "\t", Backspace: "\b", Delete: "\x7f",
  PageUp: "prior", PageDown: "next", F1: "f1", F2: "f2",
};

// mirrored is as much of the line as the world has been sent.
let mirrored = "";
let typing = false;

function emptyLine() {
  line.value = mirrored = "";
}

// setTyping follows whether the world is reading text. Text goes through a real input,
// because accents, other scripts and a phone's keyboard need one.
export function setTyping(now) {
  if (now === typing) return;
  typing = now;
  document.body.classList.toggle("typing", now);
  if (now && !byTouch()) line.focus({ preventScroll: true });
  if (!now) line.blur();
}

export function listenToKeys(send) {
  const press = (key) => send({ type: "key", key });

  // held has the name that each key was pressed with, since Shift may change before its release.
  const held = new Map();
  const release = (code) => {
    if (held.has(code)) send({ type: "release", key: held.get(code) });
    held.delete(code);
  };

  addEventListener("keydown", (event) => {
    const key = $("world").hidden ? null : keyOf(event);
    if (!key) return;
    event.preventDefault();
    if (key === "enter" || key === "escape") emptyLine();
    // A phone's keyboard gives no code, and no release that can be trusted.
    const { code, repeat } = event;
    if (!code) return press(key);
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

  // A phone's keyboard reports no keys and corrects whole words, so the difference is sent.
  const mirror = (event) => {
    if (event.isComposing && !byTouch()) return;
    const before = glyphs(mirrored), after = glyphs(line.value);
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (let i = same; i < before.length; i++) press("\b");
    for (const character of after.slice(same).join("")) press(character);
    mirrored = line.value;
    if (!byTouch()) emptyLine();
  };
  line.addEventListener("input", mirror);
  line.addEventListener("compositionend", mirror);
  line.addEventListener("blur", emptyLine);

  addEventListener("paste", (event) => {
    if ($("world").hidden || (event.target === line && byTouch())) return;
    event.preventDefault();
    send({ type: "paste", text: event.clipboardData.getData("text").slice(0, 1000) });
  });
}

// placeOf returns the letter or digit that a US keyboard has in the place of a key.
const placeOf = (code) => /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();

// keyOf returns the world's name for a key, or null for one that the browser should have.
function keyOf(event) {
  // AltGr types characters, and arrives on Windows as Ctrl with Alt. So does a Mac's Option, alone.
  const option = event.altKey && navigator.platform.startsWith("Mac");
  const shortcut = event.metaKey || event.ctrlKey !== (event.altKey && !option);
  if (shortcut || event.isComposing || !event.key || (event.key === "Tab" && event.shiftKey)) return null;
  const inLine = event.target === line;
  if (inLine && event.key === "Backspace" && line.value) return null;
  return keyNames[event.key] ?? (!inLine && [...event.key].length === 1 ? event.key : null);
}

// glyphs splits text as Backspace does.
function glyphs(text) {
  return Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(text), (part) => part.segment) : [...text];
}

// rowHeight is how many CSS pixels of wheel or drag scroll one row.
const rowHeight = 32;
// A wheel's notch is at least this many pixels, and a touchpad's steps are fewer.
const notch = 48;
// motionPause is the least time between two reports of the mouse, in milliseconds.
const motionPause = 50;

let wantsMotion = false;

// setMotion follows whether the world wants to know where the mouse is.
export function setMotion(now) {
  wantsMotion = now;
}

export function listenToPointer(send, screen) {
  const stage = $("stage");
  const sendAt = (event, message) => {
    const cell = screen.cellAt(event);
    if (cell) send({ ...message, ...cell });
  };
  let scrolled = 0;
  const scroll = (event, distance) => {
    scrolled += distance;
    const rows = Math.trunc(scrolled / rowHeight);
    scrolled -= rows * rowHeight;
    if (rows) sendAt(event, { type: "wheel", rows });
  };

  // The line keeps the focus, and with it a phone's keyboard.
  stage.addEventListener("mousedown", (event) => typing && event.preventDefault());
  stage.addEventListener("click", (event) => sendAt(event, { type: "click" }));
  const wheel = (event) => {
    const isNotch = event.deltaMode !== event.DOM_DELTA_PIXEL || Math.abs(event.deltaY) >= notch;
    if (!isNotch) scroll(event, event.deltaY);
    else if (event.deltaY) sendAt(event, { type: "wheel", rows: Math.sign(event.deltaY) });
  };
  stage.addEventListener("wheel", wheel, { passive: true });

  let mouse = null, lastCell = "";
  const reportMouse = () => {
    const cell = JSON.stringify(screen.cellAt(mouse));
    if (cell !== lastCell) sendAt(mouse, { type: "motion" });
    [mouse, lastCell] = [null, cell];
  };
  stage.addEventListener("pointermove", (event) => {
    if (!wantsMotion) return;
    if (!mouse) setTimeout(reportMouse, motionPause);
    mouse = event;
  });

  let finger = 0;
  stage.addEventListener("pointerdown", (event) => (finger = event.clientY));
  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    scroll(event, finger - event.clientY);
    finger = event.clientY;
  });
}
