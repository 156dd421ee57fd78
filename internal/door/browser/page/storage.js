// What the browser keeps. It may refuse storage: the page then works, and a reload asks again.

// One host may offer several universes under different paths.
const keyOf = (topic) => "universe " + location.pathname + topic;

export function load(storage, topic = "") {
  try {
    return JSON.parse(window[storage].getItem(keyOf(topic)));
  } catch {
    return null;
  }
}

export function save(storage, value, topic = "") {
  try {
    window[storage].setItem(keyOf(topic), JSON.stringify(value));
  } catch {}
}

// Safari deletes storage after a week, but keeps the universe's cookie: see cookie.go. Other
// browsers do without it, as a cookie also goes to every other server on the universe's machine.
const isSafari = navigator.vendor.startsWith("Apple");
let cookie;

export function loadCookie() {
  try {
    return JSON.parse(document.body.dataset.kept);
  } catch {
    return null;
  }
}

export function saveCookie(value) {
  const body = value ? JSON.stringify(value) : "";
  if (!isSafari || body === cookie) return;
  cookie = body;
  fetch("player", { method: "PUT", body, keepalive: true }).catch(() => (cookie = undefined));
}
