// Shows the card that waits, and sends back its answer. All state is memdrill's, drafts too.
import { button, call, make } from "./elements.js";
import { pictureBox } from "./pictures.js";

const $ = (id) => document.getElementById(id);
const ACCOUNTS = { taught: "main account", control: "second account" };
let showing; // the id of the card on the page, or null
let lastSeat; // the product and account of the card before
let addPictures;
let requests = 0;
let ended = false;

function show(state) {
  const { card, products } = state;
  const listed = card && card.kind !== "finish" ? products.filter((p) => p.name !== card.product) : products;
  $("products").replaceChildren(...listed.map(productLine));
  if (state.ended) return end();
  if (card && card.id === showing) return;
  const changed = showing !== (card?.id ?? null);
  showing = card?.id ?? null;
  addPictures = null;
  $("main").replaceChildren(card ? cardForm(card) : waiting(products));
  if (!changed) return;
  if (card) {
    document.title = `Your turn: ${card.title}`;
    scrollTo(0, 0);
    $("title").focus({ preventScroll: true });
  }
  if ($("pasted").open) listReplies();
}

function end() {
  ended = true;
  $("footer").hidden = $("offline").hidden = true;
  document.title = "memdrill guide";
  const text = "The terminal shows the scores and where the report is. You can close this page.";
  $("main").replaceChildren(make("section", {}, make("h1", {}, "Thank you"), make("p", {}, text)));
}

function clock(seconds) {
  const whole = Math.ceil(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return parts.slice(parts[0] ? 0 : 1).map((n, i) => String(n).padStart(i ? 2 : 1, "0")).join(":");
}

const productLine = ({ name, status, seconds }) =>
  make("li", {}, make("b", {}, name), ` ${status}`, seconds ? ` ${clock(seconds)} left to wait.` : "");

function waiting(products) {
  const waits = products.map((product) => product.seconds).filter(Boolean);
  const left = waits.length ? clock(Math.min(...waits)) : "";
  document.title = left ? `${left} to wait` : "memdrill guide";
  const text = left
    ? "Leave the product alone meanwhile. The next step appears here by itself."
    : "memdrill is working. The next step appears here by itself.";
  const timer = left && make("p", { className: "timer", role: "timer" }, left);
  return make("section", {}, make("h1", {}, left ? "Wait" : "One moment"), timer, make("p", {}, text));
}

function banner(card) {
  if (!card.product) return null;
  const seat = [card.product, ACCOUNTS[card.account]].filter(Boolean).join(", ");
  const moved = !card.aside && lastSeat && lastSeat !== seat;
  if (!card.aside) lastSeat = seat;
  const className = `${card.account ?? ""} ${moved ? "moved" : ""}`;
  return make("header", { className }, make("b", {}, moved ? `Now go to ${seat}` : seat), make("span", {}, card.place));
}

function copyBox(text) {
  const shown = make("p", { className: "prompt" }, text);
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(shown);
      copy.textContent = "Selected: now copy it";
    }
  });
  return make("div", { className: "copy" }, shown, copy);
}

const bullets = (items) => items.length > 0 && make("ul", {}, items.map((item) => make("li", {}, item)));

const stepItem = ({ text, path, copy, link, items }) =>
  make(
    "li",
    {},
    text,
    path && make("p", { className: "path" }, path),
    link && make("p", {}, make("a", { href: link, target: "_blank", rel: "noreferrer" }, link)),
    bullets(items),
    copy && copyBox(copy),
  );

function fieldBox(field, values, changed) {
  const { name, kind, label, hint, options, heading } = field;
  const set = (value) => {
    values[name] = value;
    changed();
  };
  const hinted = hint && make("p", { className: "hint" }, hint);
  const option = (type, value, text, onchange) =>
    make("label", { className: "option" }, make("input", { type, name, value, checked: values[name] === value, onchange }), text);
  if (kind === "choice") {
    const radios = Object.entries(options).map(([value, text]) => option("radio", value, text, () => set(value)));
    return make("fieldset", { className: "field" }, make("legend", {}, label), hinted, radios);
  }
  if (kind === "tick") {
    const tick = option("checkbox", "yes", label, (event) => set(event.target.checked ? "yes" : ""));
    return make("div", {}, heading && make("p", { className: "heading" }, heading), hinted, tick);
  }
  // Some browsers send what is spell-checked to their maker.
  const properties = { name, id: `field-${name}`, value: values[name], spellcheck: false, autocomplete: "off" };
  const input = make(kind === "text" ? "textarea" : "input", { ...properties, oninput: () => set(input.value) });
  return make("div", { className: "field" }, make("label", { htmlFor: input.id }, label), hinted, input);
}

// Sends one draft at a time, so that an older one never lands on a newer.
function saver(card, draft) {
  let queue = Promise.resolve();
  let queued = false;
  return () => {
    if (queued) return queue;
    queued = true;
    return (queue = queue.then(() => {
      queued = false;
      return call(`cards/${card.id}/draft`, draft);
    }));
  };
}

function questions(card, values, save) {
  const refresh = () => {
    const asked = {};
    card.fields.forEach(({ name, when }, index) => {
      const given = when && asked[when[0]];
      boxes[index].hidden = Boolean(when) && !(given && ["*", given].includes(when[1]));
      if (!boxes[index].hidden) asked[name] = values[name].trim();
    });
  };
  const boxes = card.fields.map((field) => fieldBox(field, values, () => (refresh(), save())));
  refresh();
  return boxes;
}

function wayOut(card, submit) {
  if (card.aside) return button(card.way_out, () => submit({ declined: "" }), "quiet");
  const why = make("input", { id: "why", maxLength: 500, autocomplete: "off" });
  why.onkeydown = (event) => event.key !== "Enter";
  return make(
    "details",
    { className: "way-out" },
    make("summary", {}, card.way_out),
    make("p", { className: "hint" }, "The drill goes on, and what rests on this step is marked as untested."),
    make("div", { className: "field" }, make("label", { htmlFor: "why" }, "Why not? This goes into the report."), why),
    button("Skip this step", () => submit({ declined: why.value })),
  );
}

function cardForm(card) {
  const initial = Object.fromEntries(card.fields.map((field) => [field.name, field.initial]));
  const draft = { values: { ...initial, ...card.draft?.values }, pictures: card.draft?.pictures ?? [] };
  const save = saver(card, draft);
  const problem = make("div", { className: "error", role: "alert" });
  const boxes = questions(card, draft.values, () => (problem.replaceChildren(), save()));
  const pictures = card.pictures ? pictureBox(card, draft.pictures, save) : null;
  addPictures = pictures?.add;
  const go = make("button", { className: "primary" }, card.button);
  const buttons = make("div", { className: "buttons" }, go);

  let busy = false;
  async function submit(more = {}) {
    if (busy) return;
    if (pictures?.uploading) return refuse({ error: "A picture is still being added. Check it first." });
    busy = true;
    const answer = await ask(`cards/${card.id}/answer`, { ...draft, ...more });
    busy = false;
    if (answer.error) refuse(answer);
    else if (card.kind === "finish") end();
  }
  function refuse({ error, field, doubt }) {
    problem.replaceChildren(make("p", {}, error), doubt ? button("Yes, I am sure", () => submit({ sure: true })) : "");
    const box = boxes[card.fields.findIndex((each) => each.name === field)];
    box ? box.append(problem) : buttons.before(problem);
    problem.scrollIntoView({ block: "center" });
  }

  const fields = make("div", {}, boxes);
  const untouched = card.fields.every(({ name }) => draft.values[name] === initial[name]);
  const recap = card.recap.length > 0 && untouched && make("div", { className: "recap" }, make("b", {}, "Last time it showed"), bullets(card.recap));
  if (recap) {
    fields.hidden = true;
    go.textContent = "I looked, and nothing has changed";
    const differs = button("Something is different", () => {
      fields.hidden = false;
      go.textContent = card.button;
      recap.remove();
      differs.remove();
    });
    buttons.append(differs);
  }
  // The second click of a double click would answer the next card unseen.
  go.onclick = (event) => event.detail < 2;
  const form = make(
    "form",
    { onsubmit: (event) => (event.preventDefault(), void submit()) },
    banner(card),
    make("h1", { id: "title", tabIndex: -1 }, card.title),
    card.warning && make("p", { className: "warning" }, card.warning),
    make("ol", { className: card.steps.length > 1 ? "" : "single" }, card.steps.map(stepItem)),
    recap,
    fields,
    pictures?.element,
    buttons,
    card.way_out && wayOut(card, submit),
  );
  Object.assign(form.dataset, { card: card.id, kind: card.kind });
  return form;
}

// Any request that answers with the state. One that a later request has overtaken is not shown.
async function ask(path, body) {
  const number = ++requests;
  const answer = await call(path, body);
  if (ended) return answer;
  const stopped = answer.offline || (answer.stopped && !answer.ended);
  $("offline").hidden = !stopped;
  if (stopped && !showing) $("main").replaceChildren();
  if (!stopped && !answer.error && number === requests) show(answer);
  return answer;
}

async function listReplies() {
  const { replies } = await call("replies");
  const item = ({ key, where, prompt, reply }) =>
    make(
      "li",
      {},
      make("p", { className: "hint" }, `${where}: ${prompt}`),
      make("p", { className: "reply" }, reply),
      button("Correct this reply", () => (($("pasted").open = false), ask(`replies/${key}`, {}))),
    );
  if (replies) $("replies").replaceChildren(...(replies.length ? replies.map(item) : [make("li", {}, "None yet.")]));
}

function takeFiles(event, files) {
  if (!files.length) return;
  event.preventDefault();
  addPictures?.([...files]);
}

$("pasted").ontoggle = () => $("pasted").open && listReplies();
addEventListener("paste", (event) => {
  // Some apps put a picture of the text on the clipboard beside the text.
  if (!event.clipboardData.getData("text/plain") || !event.target.matches("textarea, input")) {
    takeFiles(event, event.clipboardData.files);
  }
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => takeFiles(event, event.dataTransfer.files));
addEventListener("visibilitychange", () => document.hidden || ended || ask("state"));

let asked = 0;
while (!ended) {
  if (!showing || Date.now() - asked > 1000) {
    asked = Date.now();
    await ask("state");
  }
  await new Promise((resolve) => setTimeout(resolve, 250));
}
