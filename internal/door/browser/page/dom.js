// Small helpers for making elements. Text is only ever added as text, never as HTML.

export const $ = (id) => document.getElementById(id);

export const byTouch = matchMedia("(pointer: coarse)");

export const colour = (rgb) => "#" + rgb.toString(16).padStart(6, "0");

// make returns an element with some attributes and children.
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// setText leaves equal text alone, or a screen reader would read it out again.
export function setText(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

// paint gives an element a span's text and look; see display.Span.
export function paint(element, { text, ink, paper, bold }) {
  setText(element, text);
  element.style.color = ink === undefined ? "" : colour(ink);
  element.style.background = paper === undefined ? "" : colour(paper);
  element.classList.toggle("bold", !!bold);
  return element;
}

export const spans = (line) => line.map((span) => paint(make("span"), span));

// keep makes an element's children match some data. A child whose key is still there is kept,
// and with it the focus and any finger that is on it.
export function keep(parent, data, keyOf, create, update) {
  const old = new Map([...parent.children].map((child) => [child.key, child]));
  const children = data.map((datum, i) => {
    const key = keyOf(datum, i), child = old.get(key) ?? Object.assign(create(datum), { key });
    old.delete(key);
    const shown = JSON.stringify(datum);
    if (child.shown !== shown) update(child, datum);
    child.shown = shown;
    return child;
  });
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  const focused = document.activeElement;
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
  if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
}
