// Touch buttons. The arrows and the world's own keys are always there; the rest are made
// from the controls that the game says matter now.

const $ = (id) => document.getElementById(id);

const arrows = ["left", "right", "up", "down"];
const inBar = ["escape", "?", "\t", "f1", "f2"];
const labels = { enter: "OK", " ": "Space", "\b": "Erase", "\x7f": "Delete", prior: "Up", next: "Down" };

let shown = "";

export function showControls(controls) {
  // Replacing a button under a finger would lose the tap.
  if (shown === JSON.stringify(controls)) return;
  shown = JSON.stringify(controls);
  const actions = controls
    .filter(({ keys }) => !keys.some((key) => arrows.includes(key)))
    .flatMap(({ keys, does }) => action(keys.filter((key) => !inBar.includes(key)), does));
  $("actions").replaceChildren(...(actions.length ? actions : [button("enter", "")]));
}

// action returns a control's buttons. Many, like 1 to 4, share a row and go without words.
function action(keys, does) {
  if (keys.length <= 2) return keys.map((key) => button(key, does));
  const row = document.createElement("div");
  row.role = "group";
  row.ariaLabel = does;
  row.append(...keys.map((key) => button(key, "")));
  return [row];
}

function button(key, does) {
  const element = document.createElement("button");
  const label = document.createElement("b");
  label.textContent = labels[key] ?? key;
  element.append(label, does);
  element.dataset.key = key;
  return element;
}

// A held arrow repeats like a key, in milliseconds.
const firstRepeat = 280, nextRepeat = 125;

export function listenToButtons(send) {
  const press = (key) => send({ type: "key", key });

  let repeating;
  let held = null;
  const hold = (key, delay) => {
    send({ type: "key", key, repeat: key === held, releases: true });
    held = key;
    repeating = setTimeout(() => hold(key, nextRepeat), delay);
  };
  const release = () => {
    clearTimeout(repeating);
    if (held) send({ type: "release", key: held });
    held = null;
  };
  $("pad").addEventListener("pointerdown", ({ target }) => {
    release();
    if (target.dataset.key) hold(target.dataset.key, firstRepeat);
  });
  for (const ending of ["pointerup", "pointercancel", "pointerout"]) $("pad").addEventListener(ending, release);
  $("pad").addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", release);

  for (const group of [$("bar"), $("actions")]) {
    group.addEventListener("click", ({ target }) => {
      const key = target.closest("button")?.dataset.key;
      if (key) press(key);
    });
  }
  // A phone opens its keyboard only during a tap, so this cannot wait for the world.
  $("keyboard").onclick = () => $("line").focus();
  $("chat").onclick = () => {
    press("\t");
    $("line").focus();
  };
}
