// A screen's questions. Each writes its answer into `values`.
import { keyed, make } from "./elements.js";
import { address } from "./requests.js";

// `changed` is given the name of the field. Returns one box for each field, in order.
export function questions({ id, fields }, values, changed) {
  const keys = [..."1234567890AGHIJKLMPQVW"]; // the other letters belong to buttons
  const refresh = () => {
    const asked = {};
    fields.forEach(({ name, when }, index) => {
      const given = when && asked[when[0]];
      boxes[index].hidden = Boolean(when) && !(given && ["*", given].includes(when[1]));
      if (!boxes[index].hidden) asked[name] = values[name].trim();
    });
    // Keys go to the options that show, from the top.
    const options = boxes.flatMap((box) => [...box.querySelectorAll(".option")].map((option) => [option, box]));
    const free = [...keys];
    for (const [option, box] of options) {
      option.querySelector("kbd")?.remove();
      delete option.dataset.key;
      if (!box.hidden) keyed(option, free.shift());
    }
  };
  const boxes = fields.map((field) =>
    fieldBox(id, field, values[field.name], (value) => {
      values[field.name] = value;
      refresh();
      changed(field.name);
    }),
  );
  refresh();
  return boxes;
}

function fieldBox(screen, { name, kind, label, hint, options, heading, quote, picture }, value, set) {
  const hinted = hint && make("p", { className: "hint" }, hint);
  const option = (type, own, text, onchange) =>
    make("label", { className: "option" }, make("input", { type, name, value: own, checked: value === own, onchange }), text);
  if (kind === "choice") {
    const radios = Object.entries(options).map(([own, text]) => option("radio", own, text, () => set(own)));
    return make("fieldset", { className: "field" }, make("legend", {}, label), hinted, radios);
  }
  if (kind === "tick") {
    const tick = option("checkbox", "yes", label, (event) => set(event.target.checked ? "yes" : ""));
    const shown = [
      heading && make("p", { className: "heading" }, heading),
      quote && make("p", { className: "reply quote", dir: "auto" }, quote),
      picture && make("img", { className: "quote", src: address(`screens/${screen}/pictures/${name}`), alt: heading }),
    ];
    return make("div", { className: "tick" }, shown, hinted, tick);
  }
  // Some browsers send what is spell-checked to their maker.
  const properties = { name, id: `field-${name}`, value, spellcheck: false, autocomplete: "off" };
  const input = kind === "line" ? make("input", { ...properties, type: "text" }) : make("textarea", properties);
  input.oninput = () => set(input.value);
  return make("div", { className: `field ${kind}` }, make("label", { htmlFor: input.id }, label), hinted, input);
}
