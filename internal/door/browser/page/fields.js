// The widgets that hold a value. Each sends all of its text, so the world gets exactly what is shown.

import { keep, make, setText, spans } from "./dom.js";
import { send } from "./door.js";

const typed = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

function onSubmit(element, submit) {
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

export const field = {
  create({ widget, inputs: [{ value, placeholder, limit, secret }] }) {
    const input = make("input", { ...typed, type: secret ? "password" : "text", value, placeholder, maxlength: limit, "aria-labelledby": "question" });
    const element = make("form", { class: "line" }, input, make("button", { class: "main" }, "OK"));
    return onSubmit(element, () => send({ type: "edit", widget, text: input.value, done: true }));
  },
  update() {},
};

export const slider = {
  create({ widget, inputs: [{ name }] }) {
    const input = make("input", { type: "range", "aria-label": name });
    input.oninput = () => send({ type: "edit", widget, text: input.value });
    return make("div", { class: "slider" }, input, make("span"));
  },
  update({ firstChild: input, lastChild: label }, { inputs: [{ value, limit, help }] }) {
    input.max = limit ?? 0;
    if (!input.matches(":active")) input.value = value;
    setText(label, help);
  },
};

// A form's button comes first, since most people want the settings as they are.
export const form = {
  create({ widget, title }) {
    const element = make("form", { class: "settings" },
      make("button", { class: "main" }, title), make("p", { class: "problem", role: "alert" }), make("div"),
      make("details", {}, make("summary", {}, "More settings"), make("div")));
    const sendValue = (control) => {
      control.edited = false;
      send({ type: "edit", widget, item: control.name, text: control.value });
    };
    element.oninput = ({ target }) => (target.edited = true);
    element.onchange = ({ target }) => sendValue(target);
    return onSubmit(element, () => {
      [...element.elements].filter((control) => control.edited).forEach(sendValue);
      send({ type: "edit", widget, done: true });
    });
  },
  update({ children: [, problem, usual, more] }, { lines = [], inputs = [] }) {
    problem.replaceChildren(...lines.flatMap(spans));
    const advanced = inputs.filter((input) => input.advanced);
    keep(usual, inputs.filter((input) => !input.advanced), (input) => input.name, createSetting, updateSetting);
    keep(more.lastChild, advanced, (input) => input.name, createSetting, updateSetting);
    more.hidden = advanced.length === 0;
  },
};

function createSetting({ name, choices, numeric }) {
  const id = "setting-" + name.replaceAll(" ", "-"), shared = { id, name, "aria-describedby": id + "-help" };
  const control = choices
    ? make("select", shared, ...choices.map(([value, label]) => make("option", { value }, label)))
    : make("input", { ...shared, ...typed, inputmode: numeric ? "numeric" : undefined });
  return make("div", { class: "setting" }, make("label", { for: id }, name), control, make("small", { id: id + "-help" }));
}

function updateSetting({ children: [, control, note] }, { value, help, problem }) {
  if (!control.edited) control.value = value;
  control.setAttribute("aria-invalid", !!problem);
  setText(note, problem ?? help);
}
