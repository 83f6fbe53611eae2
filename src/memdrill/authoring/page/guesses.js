// The likeliest locator for a part of a driver, from the page alone. Each gives nothing if in doubt.
const MEMORY = /memor|personali[sz]|remember|erinner|mémoire|记忆|記憶/i;
const multiline = () => drawn(FIELDS).filter((e) => !e.matches("input") && !nearest(parentOf(e), FIELDS));
const unplaced = (element, options) => {
  const { locator, placed } = locate(element, options);
  return placed ? undefined : locator;
};

function likelyComposer() {
  const named = (e) => /message|prompt|ask|chat/i.test([e.id, e.name, e.placeholder, e.ariaLabel].join(" "));
  const boxes = multiline().length ? multiline() : drawn(FIELDS).filter((e) => named(e) && !/search/i.test(e.outerHTML));
  const empty = boxes.filter((e) => !textOf(e).trim());
  // A box with text in it may be a document, so its name must say that it holds a draft.
  const found = empty.length === 1 ? empty : (empty.length ? empty : boxes).filter(named);
  return found.length === 1 ? unplaced(found[0]) : undefined;
}

function likelyNewChat() {
  const named = (e) => /^\W*(start )?(a )?new (chat|conversation|session|thread|topic|task)\W*$/i.test(nameOf(e).name || e.title);
  const button = drawn("button:enabled, [role=button]").find((e) => named(e) && !nearest(e, "a[href]"));
  return button && unplaced(button);
}

// The usable buttons that share a name or an icon with the one that was clicked last.
function buttonsLikeLast() {
  const names = (e) => [...features(e), ...iconFeatures(e)].filter(({ cost }) => cost < 8).map(({ css }) => css);
  const known = touched.clicked.slice(-1).flatMap(names);
  const usable = drawn("button:enabled, [role=button]").filter((e) => e.ariaDisabled !== "true");
  return usable.filter((e) => names(e).some((css) => known.includes(css))).flatMap((e) => unplaced(e) ?? []);
}

// The fields of a form that takes a password and at most a name, and that makes no account.
function likelySignIn() {
  const fields = drawn(FIELDS);
  const [passwords, names] = [true, false].map((secret) => fields.filter((e) => e.matches("[type=password]") === secret));
  if (passwords.length !== 1 || names.length > 1 || multiline().length || passwords[0].autocomplete === "new-password") return;
  const submit = drawn("button:not([type=button]), [type=submit]", passwords[0].form ?? undefined).map((e) => nameOf(e).name || e.value);
  if (submit.some((name) => /sign ?up|register|create|set /i.test(name)) && !submit.some((name) => /(sign|log) ?in/i.test(name))) return;
  return { email: names[0] && locate(names[0]).locator, password: locate(passwords[0]).locator };
}

const signedInSign = () => likelyComposer() ?? landmarks()[0];

function likelyPanel() {
  const sign = textNodes(document.body).findLast((node) => MEMORY.test(node.data) && !nearest(parentOf(node), "nav, a[href]") && !isBehind(parentOf(node)));
  return sign && panelAround(parentOf(sign));
}

// The one switch whose nearest words are about memory.
function likelySwitch() {
  const words = (e) => nameOf(e).name || squeezed(ancestryOf(e).find((each) => squeezed(each.textContent))?.textContent);
  const found = drawn(SWITCHES).filter((e) => MEMORY.test(words(e).slice(0, 80)));
  return found.length === 1 ? locate(found[0]).locator : undefined;
}

// Rows that hold a text and a button to delete it.
function likelyRows() {
  const removes = (e) => /delete|remove|trash|forget/i.test(`${nameOf(e).name} ${e.title} ${e.getAttribute("class")} ${e.innerHTML.slice(0, 200)}`);
  const buttons = matching("button, [role=button]").filter((e) => removes(e) && !/all|clear|account|chat/i.test(nameOf(e).name) && !nearest(e, "nav, aside"));
  const content = (e) => [...textNodes(e).map(parentOf), ...matching("input", e).filter((field) => field.value)].filter((each) => each.matches("input") || !nearest(each, CONTROLS));
  for (const button of buttons) {
    const row = ancestryOf(button).slice(1, 6).find((each) => content(each).length);
    const holder = row && isDrawn(row) && content(row).toSorted((a, b) => textOf(b).length - textOf(a).length)[0];
    const keys = holder && !row.matches(PANELS) && rowKeys(holder);
    if (keys?.rows.length) return { row: keys.rows[0], text: keys.text };
  }
}

// The one control outside the rows that has one of these names.
function likelyMore(rows, names) {
  const named = (e) => [e.rel, e.ariaLabel, e.title, e.textContent.trim()].some((name) => names.includes(name));
  const found = drawn("button, a, [role=button], [role=link]").filter((e) => named(e) && !e.matches("[aria-haspopup]") && !nearest(e, "aside") && !rows.some((row) => holds(row, e)));
  return found.length === 1 ? unplaced(found[0]) : undefined;
}

function likelyDocument() {
  const boxes = drawn(CODE_EDITORS).length ? drawn(CODE_EDITORS) : multiline().filter((e) => MEMORY.test(`${e.id} ${e.name} ${nameOf(e).name}`));
  return boxes.length === 1 ? unplaced(boxes[0], { lasting: true }) : undefined;
}

// One line for each field and control: its locator, and its words if the locator lacks them.
const controlList = () =>
  [...new Set([...drawn(FIELDS), ...drawn(CONTROLS), ...drawn("[onclick], [tabindex='0'], [title]")])]
    .filter((e) => !e.matches("label") || e.control?.matches(SWITCHES))
    .filter((e, _, all) => all.filter((other) => other.localName === e.localName && other.className === e.className).indexOf(e) < 12)
    .slice(0, 120)
    .map((element) => {
      const { locator } = locate(element);
      const name = (nameOf(element).name || element.title || "").slice(0, 40);
      return locator.includes(name) ? locator : `${locator}   (${name})`;
    });
