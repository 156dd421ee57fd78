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
