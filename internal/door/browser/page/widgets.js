// Widgets turn the parts of a document into HTML. display/document.go describes each kind.

import { keep, make, setText, spans } from "./dom.js";
import { send } from "./door.js";
import { field, form, slider } from "./fields.js";

// showParts makes an element's children match some parts.
export function showParts(parent, parts) {
  const keyOf = (part, i) => `${part.kind} ${part.widget ?? i}`;
  keep(parent, parts ?? [], keyOf, (part) => kinds[part.kind].create(part), (element, part) => kinds[part.kind].update(element, part));
}

const text = (name) => ({
  create: () => make("div", { class: name }),
  update: (element, { lines }) => element.replaceChildren(...lines.map((line) => make("p", {}, ...spans(line)))),
});

// In a long text, a bold line is a heading, and the spans before a line's last are its label.
const pager = {
  create: () => make("article", { class: "pager", tabindex: 0, "aria-labelledby": "heading" }),
  update(element, { lines = [], atEnd }) {
    const row = (line) => {
      if (line.length === 1 && line[0].bold && !atEnd) return make("h2", {}, ...spans(line));
      return make("p", {}, make("span", { class: "label" }, ...spans(line.slice(0, -1))), ...spans(line.slice(-1)));
    };
    element.classList.toggle("history", !!atEnd);
    element.replaceChildren(...lines.map(row));
    if (atEnd) queueMicrotask(() => (element.scrollTop = element.scrollHeight));
  },
};

const panel = {
  create: () => make("section", { class: "panel" }, make("h2"), make("div")),
  update(element, { title, parts }) {
    setText(element.firstChild, title);
    element.firstChild.hidden = !title;
    showParts(element.lastChild, parts);
  },
};

const list = {
  create: () => make("ul", { class: "list" }),
  update(element, { widget, items }) {
    const create = ({ id }) => {
      const button = make("button", { type: "button" });
      button.onclick = () => send({ type: "choose", widget, item: id });
      return make("li", {}, button);
    };
    keep(element, items, (item) => item.id, create, ({ firstChild: button }, { cells, about, current }) => {
      // The spaces keep the cells apart for a screen reader.
      button.replaceChildren(...spans(cells).flatMap((cell) => [cell, " "]), about ? make("small", {}, about) : "");
      button.classList.toggle("current", !!current);
    });
  },
};

const table = {
  create: () => make("table"),
  update(element, { header, items }) {
    const rows = items.map(({ cells }) => make("tr", {}, ...spans(cells).map((cell) => make("td", {}, cell))));
    if (header) rows.unshift(make("tr", {}, ...header.map((name) => make("th", { scope: "col" }, name))));
    element.replaceChildren(make("tbody", {}, ...rows));
  },
};

const kinds = { text: text("text"), notice: text("notice"), pager, panel, list, table, field, form, slider };
