// One screen as a form: what to do, its questions, and sending the answer.
import { bullets, button, keyed, make, rendered, setKey } from "./elements.js";
import { questions } from "./fields.js";
import { isTextBox } from "./keys.js";
import { pictureBox } from "./pictures.js";
import { address, call } from "./requests.js";

export const TAB = crypto.randomUUID();
const NOT_COPIED = "Not copied. Your clipboard may still hold the last reply, so press Copy before you send.";

// `guide.send(path, body)` posts an answer. With `guide.editing`, a paste waits for Enter.
export function screenForm(screen, guide) {
  const initial = Object.fromEntries(screen.fields.map((field) => [field.name, field.initial]));
  const values = { ...initial, ...screen.draft.values };
  const save = draftSaver(screen.id);
  const problem = make("div", { className: "problem", role: "alert" });
  const oneKey = screen.kind === "assess"; // its one choice answers it
  const boxes = questions(screen, values, (name) => {
    problem.replaceChildren();
    oneKey ? submit() : save({ values: { [name]: values[name] } });
  });
  const attached = screen.draft.pictures;
  const pictures = screen.pictures && !screen.closed && pictureBox(screen.id, attached, () => save({ pictures: attached }));
  const go = keyed(make("button", { className: "primary" }, make("span", {}, screen.button)), "Enter");
  go.onclick = (event) => event.detail < 2; // a double click would answer the next screen unseen
  const buttons = make("div", { className: "buttons", hidden: oneKey }, go);
  if (screen.kind === "correct") buttons.append(button("Discard the changes", () => guide.send(`screens/${screen.id}/discard`, {}), "D"));
  const fields = make("fieldset", { disabled: screen.closed }, boxes);
  const replyBox = fields.querySelector(".paste textarea");
  const copier = copyBoxes(screen.instructions, screen.kind !== "finish" && !screen.closed);

  let busy = false;
  async function submit(more = {}) {
    if (busy) return;
    if (pictures?.uploading) return refuse({ error: "A picture is still being added. Check it first." });
    busy = true;
    const answer = await guide.send(`screens/${screen.id}/answer`, { values, pictures: attached, ...more });
    busy = false;
    if (answer.error) refuse(answer);
  }

  function refuse({ error, field, doubt, trimmed }) {
    const choices = [
      trimmed && button("Take my message out", () => takeReply(trimmed), "T"),
      doubt && button("It is right: keep it", () => submit({ sure: true }), "Y"),
    ];
    problem.replaceChildren(make("p", { className: doubt ? "warning" : "" }, error), make("div", { className: "buttons" }, choices));
    const box = boxes[screen.fields.findIndex((each) => each.name === field)];
    box && !fields.hidden ? box.append(problem) : buttons.before(problem);
    if (doubt) form.ownerDocument.activeElement.blur(); // so that its keys work, and a new paste
    problem.scrollIntoView({ block: "center" });
  }

  function takeReply(text) {
    replyBox.value = text;
    replyBox.oninput();
    replyBox.parentElement.classList.add("long");
    guide.editing || screen.earlier ? replyBox.focus() : submit();
  }

  function paste(event) {
    const { target, clipboardData } = event;
    const text = clipboardData.getData("text/plain");
    // Some apps put a picture of the text on the clipboard beside the text.
    if (!text.trim()) return addFiles(event, clipboardData.files);
    const editing = isTextBox(target) && (target !== replyBox || replyBox.value.trim());
    if (!replyBox || editing || screen.closed) return;
    event.preventDefault();
    takeReply(text);
  }

  function addFiles(event, files) {
    if (!files.length) return;
    event.preventDefault();
    if (pictures) pictures.add([...files]);
  }

  const untouched = screen.fields.every(({ name }) => values[name] === initial[name]);
  const recap = screen.recap.length > 0 && untouched && !screen.closed && recapBox(screen, fields, go, buttons);
  const form = make(
    "form",
    { onsubmit: (event) => (event.preventDefault(), void submit()) },
    make("h1", { tabIndex: -1, className: screen.unusual ? "unusual" : "" }, screen.title),
    screen.closed && make("p", { className: "recap" }, "This step is done, and its answers cannot be changed."),
    screen.note && make("p", { className: "hint" }, screen.note),
    screen.warning && make("p", { className: "warning" }, screen.warning),
    make(
      screen.instructions.length > 1 ? "ol" : "ul",
      { className: "instructions" },
      screen.instructions.map((instruction, index) => instructionItem(instruction, copier[index]?.element)),
    ),
    screen.html && rendered(screen.html),
    recap,
    fields,
    screen.closed && attached.map(({ id }) => make("img", { className: "quote", src: address(`screens/${screen.id}/pictures/${id}`), alt: "Your screenshot" })),
    !screen.closed && [
      buttons,
      replyBox && !screen.earlier && editingTick(guide),
      pictures?.element,
      ...screen.excuses.map(({ label }, excuse) => button(label, () => submit({ excuse }), "N", "quiet")),
      screen.skippable && skipBox(submit),
    ],
  );
  Object.assign(form.dataset, { screen: screen.id, kind: screen.kind });
  return { element: form, paste, addFiles, copy: () => copier.find(Boolean)?.copy(false) };
}

// Sends only what changed, so that another tab's work stays, and one request at a time.
function draftSaver(id) {
  let queue = Promise.resolve();
  let waiting = null;
  return (change) => {
    const first = !waiting;
    waiting = { ...waiting, ...change, values: { ...waiting?.values, ...change.values } };
    if (!first) return queue;
    return (queue = queue.then(() => {
      const body = { ...waiting, tab: TAB };
      waiting = null;
      return call(`screens/${id}/draft`, body);
    }));
  };
}

// A box for each instruction that has a text to copy. The key C copies them one after another.
function copyBoxes(instructions, warns) {
  const first = instructions.findIndex(({ copy }) => copy);
  const giveKey = (box) => box && boxes.forEach((each) => each && setKey(each.control, each === box && "C"));
  const boxes = instructions.map(
    ({ copy }, index) => copy && copyBox(copy, warns && index === first, () => giveKey(boxes.slice(index + 1).find(Boolean))),
  );
  giveKey(boxes[first]);
  return boxes;
}

// A browser may refuse to copy. The warning stays until a copy is known to have worked.
function copyBox(text, warns, onCopied) {
  const shown = make("p", { className: "prompt" }, text);
  const label = make("span", {}, "Copy");
  const warning = make("p", { className: "uncopied", role: "alert", hidden: !warns }, NOT_COPIED);
  async function copy(asked) {
    const view = shown.ownerDocument.defaultView; // only the window with the focus may copy
    warning.hidden = true;
    try {
      await view.navigator.clipboard.writeText(text);
      label.textContent = "Copied";
      element.classList.add("copied");
      onCopied();
    } catch {
      label.textContent = "Copy";
      element.classList.remove("copied");
      warning.hidden = !(warns || asked);
      if (!asked) return;
      view.getSelection().selectAllChildren(shown);
      warning.textContent = "Not copied: this browser refused. The text is selected, so copy it yourself.";
    }
  }
  const control = button(label, () => copy(true));
  const element = make("div", { className: "copy" }, shown, control, warning);
  return { element, control, copy };
}

function instructionItem({ text, path, link, link_text, items }, copyElement) {
  const anchor = link && make("a", { href: address(link), target: "_blank", rel: "noreferrer" }, link_text ?? link);
  return make(
    "li",
    {},
    text,
    path && make("p", { className: "path" }, path),
    bullets(items),
    anchor && make("p", {}, keyed(anchor, "O")),
    copyElement,
  );
}

// What the person saw last time. Confirming it sends the fields' initial values.
function recapBox(screen, fields, go, buttons) {
  const recap = make("div", { className: "recap" }, make("b", {}, "Last time it showed"), bullets(screen.recap));
  const open = () => {
    fields.hidden = false;
    go.firstChild.textContent = screen.button;
    recap.remove();
    differs.remove();
  };
  const differs = button("Something is different", open, "D");
  fields.hidden = true;
  go.firstChild.textContent = "I looked, and nothing has changed";
  buttons.append(differs);
  return recap;
}

function editingTick(guide) {
  const onchange = (event) => guide.setEditing(event.target.checked);
  const tick = make("input", { id: "editing", type: "checkbox", checked: guide.editing, onchange });
  return keyed(make("label", { className: "option hint" }, tick, "Let me edit each reply before it is saved"), "E");
}

function skipBox(submit) {
  const skip = () => submit({ skipped: why.value });
  const why = make("input", { id: "why", type: "text", maxLength: 500, autocomplete: "off" });
  why.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    skip();
  };
  return make(
    "details",
    { ontoggle: (event) => event.target.open && why.focus() },
    keyed(make("summary", {}, "I cannot do this step"), "X"),
    make("p", { className: "hint" }, "The drill goes on without it. What rests on it alone is marked as untested."),
    make("div", { className: "field" }, make("label", { htmlFor: "why" }, "Why not? This goes into the report."), why),
    make("div", { className: "buttons" }, button("Skip this step", skip)),
  );
}
