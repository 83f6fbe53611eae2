// Finding the row of the test entry, or of the test chat, and a locator for all rows like it.
const ROW_TAGS = "li, tr, [role=row], [role=listitem], [role=option], [role=treeitem]";
const DIALOGS = "dialog, [role=dialog]";
const PANELS = `${OVERLAYS}, [role=tabpanel], main, body`;

const placeOf = (element) => ancestryOf(element).map((each) => each.localName).join();
const alike = (one, other) => {
  const common = [...one.classList].filter((name) => other.classList.contains(name)).length;
  return placeOf(one) === placeOf(other) && common * 2 >= Math.max(one.classList.length, other.classList.length);
};

function rowAround(holder) {
  const chain = until(holder, (each) => each.matches(PANELS) || matching(`h1, h2, h3, ${ROW_TAGS}, [role=switch]`, each).some((inner) => !holds(inner, holder) && !nearest(inner, "[role=menu], menu")));
  const tight = chain.filter((each) => saying(each).length <= saying(holder).length + 80 && matching(FIELDS, each).every((field) => holds(field, holder) || !isDrawn(field)));
  const withButton = (each) => matching(`${CONTROLS}, svg`, each).some((inner) => !holds(inner, holder));
  const tagged = chain.slice(0, 6).find((each) => each.matches(ROW_TAGS));
  const repeated = (each) => [...each.parentNode.children].some((other) => other !== each && alike(other, each) && saying(other) && other.childElementCount === each.childElementCount);
  const first = tight.findIndex((each) => withButton(each) || (each.className && repeated(each)));
  return tagged ?? tight[first] ?? tight.findLast((each) => saying(each) === saying(holder)) ?? holder;
}

// CSS whose first match in the row is the entry's text.
function textInRow(row, holder) {
  const chain = until(holder, (each) => each === row || saying(each) !== saying(holder)).filter((each) => each !== row);
  const path = (element) => (element === row ? ":scope" : `${path(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`);
  const options = chain.flatMap((each) => {
    const own = [...features(each).filter(({ css }) => css[0] !== "#"), { css: each.localName, cost: each.matches("input, textarea, p") ? 4 : 10 }];
    const placed = row.contains(each) ? [{ css: path(each), cost: 12 }] : [];
    return [...own, ...placed].filter(({ css }) => matching(css, row)[0] === each);
  });
  return cheapestFirst(favoured(options, /whitespace|clamp|truncate|break-|text$/))[0]?.css;
}

// Locators for all rows like the one around this text, the best first, and those rows.
function rowKeys(holder) {
  const row = rowAround(holder);
  const text = textInRow(row, holder);
  const peers = drawn(row.localName).filter((other) => alike(other, row) && (!text || matching(text, other).length) && !!matching(CONTROLS, other).length === !!matching(CONTROLS, row).length);
  const same = (matches) => matches.length === peers.length && matches.every((match) => peers.includes(match));
  // One entry's own id, such as #note-a, would not match the next.
  const rows = family([row], same, { anchored: true })
    .map(({ css, cost }) => (cost > 6 && row.querySelector("button") && !css.includes(":has(") ? `${css}:has(button)` : css))
    .filter((css) => !(row.id && css.includes(`#${row.id}`)));
  return { row, rows, text, peers };
}

const isFixed = (element) => getComputedStyle(element).position === "fixed";
const isBackdrop = (element) => isFixed(element) && element.offsetWidth * element.offsetHeight > 0.9 * innerWidth * innerHeight;
// Whether a backdrop lies over the element, as one does over the chat while the settings are open.
function isBehind(element) {
  const { x, y, width, height } = (ancestryOf(element).find(isFixed) ?? element).getBoundingClientRect();
  const within = (at, size) => Math.min(Math.max(at, 0), size - 1);
  const stack = document.elementsFromPoint(within(x + width / 2, innerWidth), within(y + height / 2, innerHeight));
  return stack.slice(0, Math.max(stack.findIndex((each) => holds(each, element)), 0)).some(isBackdrop);
}

// The place where the test entry shows: as a row of a list, and as a line of a document.
function entryKeys({ marks }) {
  const inPanel = (e) => 2 * !!nearest(e, OVERLAYS) - !!nearest(e, "aside") - 4 * !!nearest(e, "nav, a[href], [role=status], [role=alert]");
  const holder = marks.flatMap(holdersOf).filter((e) => !isBehind(e)).toSorted((a, b) => inPanel(b) - inPanel(a))[0];
  if (!holder) return null;
  const editor = nearest(holder, CODE_EDITORS) ?? ancestryOf(holder).findLast((each) => each.matches(FIELDS) && !each.matches("input"));
  const prose = until(holder, (each) => each.matches(PANELS) || matching(CONTROLS, each).some((e) => !e.matches("a")));
  const document_ = editor ?? prose.find((each) => !each.matches(MARKUP) || each.matches("pre")) ?? prose.at(-1);
  const { row, rows, text, peers } = rowKeys(holder);
  const isTest = (peer) => marks.some((mark) => holdersOf(mark).some((each) => holds(peer, each)));
  return { rows, others: peers.filter((peer) => !isTest(peer)).length, text, container: locate(parentOf(row), { lasting: true, plain: true }).locator, document: locate(document_, { lasting: true }).locator, editable: !!editor };
}

// A locator for the settings page or dialog that holds the element.
function panelOf(element) {
  const outer = ancestryOf(element).slice(1).filter((each) => !each.matches("html, ul, ol, table, tbody") && isDrawn(each));
  const named = (each) => features(each).some(({ css, cost }) => cost < 5 && /setting|preference|memor|personal/i.test(css));
  return outer.find((each) => each.matches(DIALOGS)) ?? outer.findLast(named) ?? outer.find((each) => each.matches("[role=tabpanel], main") || isBackdrop(each)) ?? document.body;
}
function panelAround(element) {
  const { locator, placed } = locate(panelOf(element), { plain: true });
  return placed ? locator.split(" >> ")[0] : locator;
}
function openPanel() {
  const inDialog = drawn(DIALOGS).findLast((dialog) => dialog.firstElementChild)?.firstElementChild;
  return inDialog ? panelAround(inDialog) : (likelyPanel() ?? panelAround(drawn("main *")[0] ?? document.body.firstElementChild));
}

// What has come in place of the last entry: by its words, or in another language by its name.
const emptySign = ({ before }) => emptyWords(before) ?? emptyByName(before);
function emptyByName(before) {
  const fresh = textNodes(drawn(DIALOGS).at(-1) ?? document.body).filter((node) => !before.includes(squeezed(node.data))).map(parentOf);
  const listed = fresh.filter((each) => nearest(each, `${ROW_TAGS}, ${DIALOGS}`) && !nearest(each, "nav, aside") && !isBehind(each));
  const named = listed.flatMap((each) => family([each], (matches) => matches.length === 1, { anchored: true }));
  return named.find(({ css }) => /[.#_-](empty|none|nothing)[\w-]*$/i.test(css))?.css;
}
function emptyWords(before) {
  const fresh = textNodes(document.body).filter((node) => {
    const text = squeezed(node.data);
    return !before.includes(text) && /\p{L}{3}.* /u.test(text) && !nearest(parentOf(node), `${CONTROLS}, nav, [role=status], [role=alert]`);
  });
  const telling = fresh.find((node) => /\b(no|nothing|none|empty|yet|here)\b/i.test(node.data));
  const text = squeezed(telling?.data);
  // It may greet the owner, so it is cut off before the first word that could be a name.
  const start = text.match(/^\p{L}+(?: \p{Ll}+| Memor\w+)+/u)?.[0];
  if (!start) return null;
  return /^[.!]?$/.test(text.slice(start.length)) ? `text=${quoted(text)}` : `text=/^\\s*${start}/`;
}

// Whether the element may be in a row of chats: in a list, or in a narrow column beside the chat.
function inList(element) {
  const isColumn = ({ width, height }) => width < 0.45 * innerWidth && height > 0.4 * innerHeight;
  return !!nearest(element, ROW_TAGS) || ancestryOf(element).some((each) => isColumn(each.getBoundingClientRect()));
}

// What the address of a deleted chat shows, and neither an empty chat nor a stored one does.
function goneSign({ before }) {
  const fresh = textNodes(document.body).filter((node) => !before.includes(squeezed(node.data)) && isLabel(squeezed(node.data), true));
  const sign = fresh.find((node) => wordsOf(node.data).length > 1 && !nearest(parentOf(node), `${CONTROLS}, nav, aside`) && !inList(parentOf(node)));
  return sign && `text=${quoted(squeezed(sign.data))}`;
}

// What ties a row to a chat: the chat's `own` element, CSS for any chat's, and CSS that has `{chat}`.
function tieByLink({ id, start }) {
  const link = `a[href*=${quoted(start)}]`;
  const isOwn = (each) => each.href.endsWith(start + id);
  const own = drawn(link).findLast(isOwn);
  return own && { own, isOwn, link, peers: "a[href]", named: `a[href$=${quoted(`${start}{chat}`)}]` };
}
function tieByAttribute({ id }) {
  if (id.length < 8) return undefined; // a short one could equal a row's index by chance
  const holdsId = ({ name, value }) => /^(id|data-[\w-]+)$/.test(name) && value.endsWith(id) && /^[a-z_:-]*$/i.test(value.slice(0, -id.length));
  const own = matching("*").find((each) => [...each.attributes].some(holdsId) && isDrawn(each) && inList(each) && !nearest(each, OVERLAYS));
  if (!own) return undefined;
  const { name, value } = [...own.attributes].find(holdsId);
  const start = value.slice(0, -id.length);
  const link = `${own.localName}[${name}${start && `^=${quoted(start)}`}]`;
  return { own, isOwn: (each) => each === own, link, peers: link, named: `${own.localName}[${name}=${quoted(`${start}{chat}`)}]` };
}

// The row of a chat, and a locator that names that row by `{chat}`.
function chatRow(chat) {
  const { own, isOwn, link, peers, named } = tieByLink(chat) ?? tieByAttribute(chat) ?? {};
  if (!own) return null;
  const chain = until(own, (each) => each.matches(`${PANELS}, nav, aside`) || matching(peers, each).some((other) => !isOwn(other)));
  const row = chain.find((each) => each.matches(ROW_TAGS)) ?? chain.find((each) => matching("button, [role=button]", each).length) ?? chain[Math.min(1, chain.length - 1)];
  const one = (match) => matching(link, match).length === 1 && alike(match, row);
  const found = family([row], (matches) => matches.filter((match) => matching(link, match).length).every(one));
  const css = row !== own && found.find(({ css }) => !(row.id && css.includes(`#${row.id}`)))?.css;
  return { link, own, row: css ? row : own, any: css || link, css: css ? `${css}:has(${named})` : named };
}

// CSS for each thing on the element that says it is the one that is open.
const openMarks = (element) => [
  ...["aria-current", "aria-selected", "data-active", "data-selected"].flatMap((name) => (/^(true|page)$/.test(element.getAttribute(name)) ? [`[${name}=${element.getAttribute(name)}]`] : [])),
  ...[...element.classList].flatMap((name) => {
    const stem = stemOf(name);
    if (!/(?<!\b(not|non))(^|[-_])(active|selected|current)_*$/i.test(hyphenated(stem ?? name))) return [];
    return stem ? [`[class*=${quoted(stem)}]`] : steady(name) ? [`.${name}`] : [];
  }),
];

// For a list with no links: CSS for the row around the element, by the mark of the open chat.
function openRowAround(element) {
  for (const row of ancestryOf(element).slice(0, 5)) {
    // The mark may be on the title, beside the element. What holds two chats is no row.
    const single = row.matches(ROW_TAGS) && !row.querySelector(ROW_TAGS);
    const title = matching("*", row).find((each) => openMarks(each).length && saying(each) && (single || saying(each) === saying(row)));
    const mark = openMarks(row)[0] ?? (title && `:has(${openMarks(title)[0]})`);
    if (!mark) continue;
    const own = features(row).find(({ cost }) => cost < 5)?.css ?? row.localName;
    const css = [own, ...anchors([row]).map((anchor) => `${anchor.css} ${own}`)].map((each) => each + mark).find((each) => drawn(each).length === 1);
    if (css) return { row, css };
  }
  return null;
}
