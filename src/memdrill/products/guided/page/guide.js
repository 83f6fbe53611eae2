// Shows the screen that waits, or an earlier one. All state is memdrill's, drafts too.
import { button, make, rendered } from "./elements.js";
import { float } from "./floating.js";
import { TAB, screenForm } from "./form.js";
import { pressControl } from "./keys.js";
import { call } from "./requests.js";

const root = document.getElementById("guide");
const $ = (id) => root.querySelector(`#${id}`);
const view = () => root.ownerDocument.defaultView;
const ACCOUNTS = { taught: "main account", control: "second account" };

const guide = { editing: false, setEditing, send };
let state = { version: -1 };
let shown; // the screen on the page, with its form; null during a wait
let earlier = null; // after Back, the number of the answered screen that is shown
let lastWho;
let ended = false;

function update(next) {
  if (next.run && state.run && next.run !== state.run) beginNextDrill();
  if (ended || (next.offline && state.next_drill)) return;
  const stopped = next.offline || (next.stopped && !next.ended);
  $("offline").hidden = !stopped;
  if (stopped && !shown) $("main").replaceChildren();
  if (stopped || next.error || next.version < state.version) return;
  if (next.ended) return (state = next), end();
  const saidBefore = state.last_reply;
  // On a page that has just been opened, the clipboard may hold the reply.
  const moved = state.version >= 0 && next.screen?.id !== state.screen?.id;
  if (next.editing !== state.editing) guide.editing = next.editing;
  if ($("editing")) $("editing").checked = guide.editing;
  state = next;
  if (earlier === null) show(state.screen);
  if (earlier === null && moved) shown?.form.copy();
  if (state.last_reply !== saidBefore) {
    const saved = state.last_reply && [make("p", { className: "hint" }, "The last reply that you pasted"), rendered(state.last_reply)];
    $("saved").replaceChildren(...(saved || []));
  }
  const others = state.products.length > 1 || !state.screen ? state.products : [];
  $("products").replaceChildren(...others.filter((p) => p.name !== state.screen?.product).map(productLine));
  showTools();
}

function show(screen) {
  if (!screen) {
    shown = null;
    showHeader(null);
    return $("main").replaceChildren(waiting(state.products));
  }
  const same = shown?.id === screen.id;
  const changedElsewhere = same && screen.draft.revision > shown.revision && screen.draft.tab !== TAB;
  if (same && !changedElsewhere) return;
  shown = { id: screen.id, revision: screen.draft.revision, form: screenForm(screen, guide) };
  $("main").replaceChildren(shown.form.element);
  if (same) return;
  showHeader(screen);
  document.title = `Your turn: ${screen.title}`;
  view().scrollTo(0, 0);
  root.querySelector("h1").focus({ preventScroll: true });
}

function showHeader(screen) {
  const header = root.querySelector("header");
  const who = [screen?.product, ACCOUNTS[screen?.account]].filter(Boolean).join(", ");
  const moved = who && !screen.earlier && lastWho && lastWho !== who;
  if (who && !screen.earlier) lastWho = who;
  header.className = [screen?.account, moved && "moved", screen?.earlier && "earlier"].filter(Boolean).join(" ");
  $("who").textContent = moved ? `Now go to ${who}` : who || "memdrill";
  const back = screen?.earlier && screen.kind !== "clear" && "An earlier step";
  $("place").textContent = [back, screen?.place].filter(Boolean).join(". ");
  $("progress").hidden = false;
  $("progress").value = state.progress;
}

function showTools() {
  const position = earlier ?? state.answered;
  const small = view() !== window || location.hash === "#small";
  const wanted = JSON.stringify([position, earlier, small, state.clearable, state.unsaved]);
  $("saved").hidden = earlier !== null || ["welcome", "assess", "finish"].includes(state.screen?.kind);
  $("query").hidden = earlier !== null || !state.query;
  $("query").textContent = `Saved. ${state.query} If not, go Back.`;
  if ($("tools").dataset.shows === wanted) return;
  $("tools").dataset.shows = wanted;
  $("unsaved").hidden = state.unsaved === null || state.unsaved === earlier;
  $("unsaved").replaceChildren("Your correction is not saved. ", button("Go back to it", () => goTo(state.unsaved)));
  const tools = [
    position > 0 && button("Back", () => goTo(position - 1), "B"),
    earlier === null && state.clearable && button("Clear replies for sharing", () => goTo(state.answered), "S"),
    earlier !== null && button("Return to the current step", () => goTo(null), "R"),
    !small && button("Float over the product", () => float(root, listen), "F", "float"),
  ];
  $("tools").replaceChildren(...tools.filter(Boolean));
}

async function goTo(number) {
  const answer = number === null ? state : await call(`earlier/${number}`);
  if (answer.error) return;
  earlier = number;
  // The draft may have grown since the state was last fetched.
  show(number === null ? (await call("state")).screen : answer.screen);
  showTools();
}

function setEditing(on) {
  guide.editing = on;
  call(`editing/${Number(on)}`, {});
}

async function send(path, body) {
  const finishing = earlier === null && state.screen?.kind === "finish";
  const answer = await call(path, body);
  if (answer.error) return answer;
  earlier = null;
  finishing ? end() : update(answer);
  return answer;
}

function end() {
  ended = true;
  shown = null;
  for (const part of ["offline", "query", "unsaved", "tools", "saved", "products"]) $(part).hidden = true;
  document.title = "memdrill guide";
  const [title, text] = state.next_drill
    ? ["One moment", `The ${state.next_drill} drill appears here by itself. If it does not, see the terminal.`]
    : ["Thank you", "You can close this page. The terminal shows the scores, and where the report is."];
  $("main").replaceChildren(make("section", {}, make("h1", {}, title), make("p", {}, text)));
}

function beginNextDrill() {
  [state, earlier, ended] = [{ version: -1 }, null, false];
  $("tools").hidden = $("products").hidden = false;
  if (guide.editing) setEditing(true);
}

function clock(seconds) {
  const whole = Math.ceil(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return parts.slice(parts[0] ? 0 : 1).map((n, i) => String(n).padStart(i ? 2 : 1, "0")).join(":");
}

const productLine = ({ name, status }) => make("li", {}, make("b", {}, name), ` ${status}`);

function waiting(products) {
  const waits = products.map((product) => product.seconds).filter(Boolean);
  const left = waits.length ? clock(Math.min(...waits)) : "";
  document.title = left ? `${left} to wait` : "memdrill guide";
  const text = `${left ? "Leave the product alone." : "memdrill is working."} The next step appears here by itself.`;
  const timer = left && make("p", { className: "timer", role: "timer" }, left);
  return make("section", {}, make("h1", {}, left ? "Wait" : "One moment"), timer, make("p", {}, text));
}

function listen(target) {
  target.onkeydown = (event) => void pressControl(event);
  target.document.onpaste = (event) => void shown?.form.paste(event);
  target.ondragover = (event) => void (event.dataTransfer.types.includes("Files") && event.preventDefault());
  target.ondrop = (event) => void shown?.form.addFiles(event, event.dataTransfer.files);
  if (state.version >= 0) showTools();
}

listen(window);
// The server holds each request until something changes. Timers would slow down in a hidden tab.
while (!ended || state.next_drill) {
  const next = await call(`state?after=${state.version}`);
  update(next);
  const pause = (resolve) => [window, view()].forEach((each) => each.setTimeout(resolve, 1000));
  if (next.error || next.stopped || next.ended) await new Promise(pause);
}
