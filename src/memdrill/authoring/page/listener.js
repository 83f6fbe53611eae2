// Reports what a person does as driver moves. It never reads what is typed into a password field,
// nor into any other unless the question asks for a test message or entry.
const question = { text: "" };
let lastAt = -Infinity; // when the last action was reported
let pressing = false;
let swallowing = false;
let field; // the one that is being typed in
let usedRow;
let hovered; // what the pointer has moved onto since the last click
const revealedBy = new WeakMap();

const tell = (action) => {
  lastAt = performance.now();
  const signingIn = drawn("input[type=password]").length > 0;
  const typed = question.reads_text && field && !signingIn ? textOf(field) : undefined;
  window.memdrillAction({ ...action, url: location.href, signing_in: signingIn, typed });
};

function controlOf(event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const control = path.find((each) => each.matches(`${CONTROLS}, ${FIELDS}`));
  const pointer = path.filter((each, at) => path.slice(0, at + 1).every((e) => getComputedStyle(e).cursor === "pointer"));
  const plain = path.filter((each) => each instanceof HTMLElement);
  // An icon with no role may sit in a row that can be clicked too, so the nearest named one is meant.
  const named = pointer.find((each) => each instanceof HTMLElement && features(each)[0]?.cost < 5);
  return control ?? named ?? pointer.at(-1) ?? plain[0];
}

function switchOf(element) {
  const own = element.matches(SWITCHES) ? element : (element.control ?? (element.matches("label") ? element.querySelector(SWITCHES) : null));
  if (!own?.matches(SWITCHES)) return element.matches("[data-state=checked], [data-state=unchecked]") ? element : null;
  const box = own.getBoundingClientRect();
  const reachable = isDrawn(own) && holds(own, own.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  return reachable || own === element ? own : element;
}
const switchName = (control) => {
  const name = nameOf(control).name || squeezed(control.textContent);
  return isLabel(name, true) ? name : "Memory";
};

// The test entry's or chat's row around the element; `other` if it is in another row.
function rowOf(element) {
  if (question.chat) {
    const listed = chatRow(question.chat);
    if (listed && holds(listed.row, element)) return listed.row;
    const row = listed && nearest(element, listed.any);
    return row && (row.matches(listed.link) || matching(listed.link, row).length) ? "other" : undefined;
  }
  if (usedRow?.isConnected && holds(usedRow, element)) return usedRow;
  const row = question.row && nearest(element, question.row);
  if (!row) return undefined;
  const texts = [row, ...matching("input, textarea", row)].map(textOf).join(" ").toLowerCase();
  return policy.own.some((mark) => texts.includes(mark.toLowerCase())) ? row : "other";
}

// Gives the test entry's row the attribute that a command's {row} stands for.
function markRow() {
  const hasMark = (row) => [row, ...matching("input, textarea", row)].some((each) => textOf(each).toLowerCase().includes(question.mark.toLowerCase()));
  const row = usedRow?.isConnected ? usedRow : question.row && drawn(question.row).find(hasMark);
  for (const earlier of matching("[memdrill-row]")) earlier.removeAttribute("memdrill-row");
  if (row) row.setAttribute("memdrill-row", "");
}

function noteRevealed() {
  for (const control of matching(CONTROLS)) {
    if (!isDrawn(control)) revealedBy.delete(control);
    else if (!revealedBy.has(control)) revealedBy.set(control, hovered);
  }
}

// The element that had to be hovered for this one to show, if it is still there to be hovered.
function hoverFor(element) {
  const cause = revealedBy.get(element);
  if (!cause?.isConnected || !isDrawn(cause) || holds(element, cause)) return undefined;
  const opener = nearest(cause, "[aria-haspopup], [role=menuitem]");
  const parent = ancestryOf(cause).slice(0, 4).find((each) => holds(each, element) && !each.matches(PANELS));
  const target = opener ?? (parent && (nearest(cause, CONTROLS) ?? parent));
  return target && !holds(element, target) ? locate(target, { lasting: !target.matches(CONTROLS) }).locator : undefined;
}

// The next chat has another title, so no locator may rest on this one's.
const noteTitle = (row) => policy.own.push(...textNodes(row).map((node) => squeezed(node.data)).filter((text) => text.length > 3 && !isLabel(text, false)));

function described(element) {
  const row = rowOf(element);
  if (row && row !== "other" && !question.chat) {
    usedRow = row;
    return { ...locate(element, { row }), in_row: true };
  }
  if (row && row !== "other") {
    noteTitle(row);
    const { css } = chatRow(question.chat);
    return { locator: `${css} >> ${locate(element, { row }).locator}`, hover: css, in_row: true };
  }
  const listed = question.chat && !nearest(element, OVERLAYS) && inList(element);
  const open = listed && openRowAround(element);
  if (open) {
    noteTitle(open.row);
    const inner = element === open.row ? "" : ` >> ${locate(element, { row: open.row }).locator}`;
    return { locator: open.css + inner, hover: open.css, in_row: true };
  }
  const hover = hoverFor(element);
  // Outside its menus and dialogs, a page may name a control after the chat or the account.
  policy.anyName = question.chat ? !!nearest(element, OVERLAYS) : policy.anyName;
  return { ...locate(element), hover, listed: !!listed };
}

// A sign is known by its words, or else it is a switch that is on.
function signLocator(element) {
  const state = ["[aria-pressed=true]", "[aria-checked=true]", ":checked"].find((css) => nearest(element, css));
  return state ? `${locate(nearest(element, state)).locator} >> :scope${state}` : locate(element).locator;
}

function clicked(event) {
  const element = controlOf(event);
  if (!element) return;
  if (event.altKey) {
    swallowing = true;
    const target = event.composedPath().find((node) => node instanceof HTMLElement);
    touched.pointed.push(target);
    const locator = question.points_at_sign ? signLocator(target) : locate(nearest(target, "select") ?? target, { lasting: true }).locator;
    return tell({ kind: "point", locator });
  }
  if (nearest(element, CODE_EDITORS)) return typedIn(event); // some send no event for typing
  if (rowOf(element) === "other") {
    swallowing = true;
    return tell({ kind: "blocked" });
  }
  if (question.sends) noteResting();
  touched.clicked.push(element);
  const box = element.getBoundingClientRect();
  const backdrop = !element.matches(CONTROLS) && box.width * box.height > 0.3 * innerWidth * innerHeight;
  const toggle = question.wants_switch && switchOf(element);
  if (toggle) {
    const on = switchStates([toggle])[0];
    // A name such as "Memory is on" changes with the switch.
    const lasting = /\b(on|off|(en|dis)abled|pause|resume|turn)\b/i.test(nameOf(toggle).name);
    const [panel, controls] = [panelAround(toggle), controlsIn(panelOf(toggle))];
    tell({ kind: "switch", ...locate(toggle, { lasting }), name: switchName(toggle), on, panel, controls });
  } else if (!backdrop && !element.matches(FIELDS) && !element.control?.matches(FIELDS)) {
    const opensChat = question.chat && element === chatRow(question.chat)?.own;
    const toggles = !!switchOf(element) && !element.matches("[aria-pressed]");
    if (!opensChat) tell({ kind: "click", ...described(element), toggles });
  }
  if (!element.matches(FIELDS)) field = undefined;
  hovered = undefined;
}

function typedIn(event) {
  const origin = event.composedPath()[0];
  const target = nearest(origin, CODE_EDITORS) ?? ancestryOf(origin).findLast((each) => each.matches?.(FIELDS));
  if (!target || target === field) return;
  field = target;
  const password = target.matches("[type=password]");
  if (question.sends && !password) watchProgress(target);
  const code = target.matches(CODE_EDITORS);
  const had_text = !!question.reads_text && event.type !== "input" && !target.matches("input") && !!textOf(target).trim();
  tell({ kind: "fill", ...described(target), hover: undefined, password, code, had_text });
}

function keyDown(event) {
  const editing = nearest(event.composedPath()[0], `${FIELDS}, ${CODE_EDITORS}`);
  const held = [event.ctrlKey && "Control", event.metaKey && "Meta"].filter(Boolean);
  const submits = event.key === "Enter" && editing && !event.shiftKey && !event.isComposing;
  const saves = event.key === "s" && editing && held.length;
  if (submits && question.sends) noteResting();
  if (submits || saves || event.key === "Escape") tell({ kind: "press", key: [...held, event.key].join("+") });
}

// The question, in a strip that takes no clicks and that no locator can see.
let strip;
function showQuestion() {
  if (window !== top || !document.documentElement) return;
  strip ??= Object.assign(document.createElement("memdrill-question"), { ariaHidden: "true" });
  strip.words ??= strip.attachShadow({ mode: "closed" }).appendChild(document.createElement("span"));
  strip.style.cssText = `position: fixed; inset: 0 25% auto; z-index: 2147483647; padding: 6px 12px; opacity: 0.85;
    pointer-events: none; background: #22508f; color: #fff; font: 14px sans-serif; border-radius: 0 0 8px 8px`;
  strip.words.textContent = question.text;
  if (question.text) document.documentElement.append(strip);
  else strip.remove();
}

function ask({ own, any_name, ...asked }) {
  Object.assign(policy, { own, anyName: any_name });
  Object.assign(question, asked);
  field = usedRow = hovered = undefined;
  if (asked.text) Object.assign(touched, { pointed: [], clicked: [] });
  showQuestion();
}

const listen = (name, handle) => addEventListener(name, (event) => question.text && handle(event), true);
const swallow = (event) => swallowing && (event.preventDefault(), event.stopImmediatePropagation());
listen("pointerdown", (event) => {
  swallowing = false;
  pressing = true;
  if (event.button === 0) clicked(event);
  swallow(event);
});
listen("click", (event) => {
  // By the keyboard or a script. A label's click on its input, or a form's on its button, is no move.
  if (!pressing && performance.now() - lastAt > 200) clicked(event);
  swallow(event);
  lastAt = performance.now();
  pressing = swallowing = false;
});
for (const name of ["mousedown", "pointerup", "mouseup"]) listen(name, swallow);
listen("pointerup", () => setTimeout(() => (pressing = false), 50));
// A page may send `input` itself, as it clears its box.
for (const name of ["beforeinput", "input"]) listen(name, (event) => event.isTrusted && typedIn(event));
listen("paste", typedIn);
listen("keydown", keyDown);
listen("pointermove", (event) => {
  if (event.composedPath()[0] === hovered) return;
  hovered = event.composedPath()[0];
  noteRevealed();
});
setInterval(() => question.text && noteRevealed(), 150);
addEventListener("DOMContentLoaded", showQuestion);
window.memdrillQuestion?.().then(ask);

// Short stored settings, such as whether a side bar is open, which a run's new browser will lack.
const layout = () => Object.fromEntries(Object.entries(localStorage).filter(([, value]) => /^"?(true|false|open|closed|expanded|collapsed)"?$/.test(value)));
function resetLayout(earlier) {
  for (const key of Object.keys(layout())) if (/side|nav|panel|drawer|menu/i.test(key)) key in earlier ? localStorage.setItem(key, earlier[key]) : localStorage.removeItem(key);
}
