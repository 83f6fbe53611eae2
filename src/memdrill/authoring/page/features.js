// What can name an element in CSS, each with a cost: the lower, the likelier it is to last.
// Nothing generated is used, and no text but the words of controls.
const CONTROLS = `button, a[href], summary, label, select, input, [role=button], [role=link],
  [role=tab], [role^=menuitem], [role=option], [role=switch], [role=checkbox], [role=radio]`;
const FIELDS = `textarea, [contenteditable]:not([contenteditable=false]), input:not([type=checkbox],
  [type=radio], [type=submit], [type=button], [type=hidden], [type=file], [type=range])`;
const SWITCHES = `input[type=checkbox], [role=switch], [role=checkbox], [role=menuitemcheckbox],
  [aria-pressed]`;
// Which of these a message holds depends on what it says, so none may name it.
const BLOCKS = "p, ul, ol, li, pre, code, table, tbody, tr, blockquote, hr, strong, em";
const CODE_EDITORS = ".monaco-editor, .ace_editor, .CodeMirror, .cm-editor";
const OVERLAYS = "dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";
const TELLING_TAG = /^(article|aside|dialog|form|header|footer|li|main|nav|pre|section|tbody|textarea|tr|ul)$|-/;
const GENERATED = /^(svelte|css|sc|jsx|ng|radix|headlessui|bits|base-ui|reka|mui|emotion|react-aria|v|_)[-_]/i;
const UTILITY = new RegExp(
  `^-?([mp][trblxyse]?|[wh]|min|max|size|gap|space|text|font|leading|tracking|bg|border|rounded|shadow|
  ring|outline|flex|grid|col|items|justify|self|align|place|overflow|whitespace|break|line|z|top|left|right|
  bottom|inset|opacity|cursor|select|pointer|transition|duration|ease|shrink|grow|basis|order|object|
  translate|d|scrollbar|no|from|to|fill|stroke|overscroll|origin|resize|touch|animate|snap|aspect|backdrop|
  divide|scale|rotate|decoration|tabular|sr)-|^(flex|grid|block|inline|inline-\\w+|hidden|relative|absolute|
  fixed|sticky|static|group|peer|truncate|border|rounded|shadow|transition|transform|grow|shrink|container|
  contents|visible|invisible|dark|light|italic|underline)$`.replace(/\s/g, ""),
);
const STATE = /(^|[-_])(active|selected|current|open|opened|closed|focus(ed)?|hover(ed)?|checked|disabled|on|off|first|last|odd|even|empty|show|expanded|collapsed|highlighted|visible)($|[-_])/i;
const UNTELLING_DATA = /name|title|e?mail|label|value|text|content|key|(?<!test-?)id$|index|time|date|state|side$|align|orientation|placeholder|model|theme/;

// `own` holds the test's texts. With `anyName`, a name need not be made of CONTROL_WORDS.
const policy = { own: [], anyName: false };

const squeezed = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const isDrawn = (element) => {
  const box = element.getBoundingClientRect();
  return box.width > 0 && box.height > 0 && isShown(element);
};
const holds = (outer, inner) => ancestryOf(inner).includes(outer);
const nearest = (element, css) => ancestryOf(element).find((each) => each.matches(css));
const cheapestFirst = (found) => found.sort((a, b) => a.cost - b.cost);

let knownRoots;
const roots = () => {
  if (!knownRoots) queueMicrotask(() => (knownRoots = undefined));
  return (knownRoots ??= rootsOf(document));
};
const matching = (css, scope) =>
  (scope ? [scope, ...rootsOf(scope).slice(1)] : roots()).flatMap((root) => [...root.querySelectorAll(css)]);
const drawn = (css, scope) => matching(css, scope).filter(isDrawn);

// Whether a token reads as words that a developer chose, and not as a hash.
const steady = (token) =>
  /^[a-z][a-z_-]{1,48}$/i.test(token) &&
  !GENERATED.test(token) &&
  token.split(/[-_]+|(?<=[a-z])(?=[A-Z])/).every((part, index, parts) => {
    const short = part.length < 4 && (part === part.toLowerCase() || (parts.length < 4 && part.length > 1));
    return short || (/^[A-Za-z]?[a-z]+$|^[A-Z]+$/.test(part) && /[aeiouy]/i.test(part) && !/[^aeiouy]{6}/i.test(part));
  });

// In English, an unknown word with a capital letter may be a name, unless it comes first.
const mayBeLabel = (text, word) =>
  !/['’]s\b/.test(text) && (!/^en|^$/.test(document.documentElement.lang) || !new RegExp(`\\s${word[0].toUpperCase()}${word.slice(1)}`).test(text));
// A name may be someone's own, or change with the chat or the entry, unless its words are known.
const isLabel = (text, anyName = policy.anyName) =>
  !!text &&
  text.length <= 60 &&
  !/[@{}]|\d/.test(text) &&
  !policy.own.some((own) => text.toLowerCase().includes(own.toLowerCase().slice(0, 14))) &&
  wordsOf(text).every((word) => CONTROL_WORDS.has(word) || (anyName && mayBeLabel(text, word)));
// The known word that a longer name begins with, such as "Delete" in "Delete Has a dog".
const labelStart = (text) => {
  const start = text.match(/^\p{L}{3,}(?!\p{L})/u)?.[0];
  return isLabel(start, false) ? start : "";
};

// An attribute's value may be an account's name too, so it has to be made of known words.
const isKeyword = (value) =>
  steady(value) && wordsOf(hyphenated(value)).every((word) => CONTROL_WORDS.has(word));

// A class of a CSS module, up to its hash. The hash may read like a word.
const stemOf = (name) =>
  name.match(/^([A-Za-z-]+_[A-Za-z-]+__|[A-Za-z-]+-module__[A-Za-z-]+__|_[A-Za-z-]+_(?=\w+_\d+$))/)?.[1] ??
  (steady(name) ? undefined : name.match(/^((?:[A-Za-z-]{3,}__){1,2})[\w-]+$/)?.[1]);
const hyphenated = (name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, "-");

function classFeatures(element) {
  return [...element.classList].flatMap((name) => {
    const stem = stemOf(name);
    if (STATE.test(hyphenated(stem ?? name).replace(/^.*module__/, "")) || /^(true|false|null|undefined)$/.test(name)) return [];
    if (stem) return [{ css: `[class*=${quoted(stem)}]`, cost: 3.5 }];
    if (UTILITY.test(name) && /^[a-z][\w-]*$/.test(name)) return [{ css: `.${name}`, cost: 9 }];
    return steady(name) ? [{ css: `.${name}`, cost: 3 }] : [];
  });
}

function attributeFeatures(element) {
  return [...element.attributes].flatMap(({ name, value }) => {
    const exact = (cost) => [{ css: `[${name}=${steady(value) ? value : quoted(value)}]`, cost }];
    const stem = value.match(/^([A-Za-z_-]{3,}[-_])\w*\d/)?.[1];
    const byStem = stem && steady(stem) ? [{ css: `[${name}^=${quoted(stem)}]`, cost: 4 }] : [];
    if (name === "id") return steady(value) ? [{ css: `#${value}`, cost: 1.5 }] : byStem;
    if (/^data-(test(-?id)?|cy|qa)$/.test(name)) return steady(value) ? exact(1) : byStem;
    if (/^(aria-label|title|placeholder|data-tooltip)$/.test(name)) {
      const cost = { "aria-label": 1.2, placeholder: 4 }[name] ?? 2;
      if (isLabel(value)) return [{ css: `[${name}=${quoted(value)}]`, cost }];
      const start = labelStart(value);
      return start ? [{ css: `[${name}^=${quoted(start)}]`, cost: cost + 2 }] : [];
    }
    if (name === "href") {
      const tail = value.match(/[/#][a-z-]+\/?$/)?.[0];
      return tail && isLabel(tail, false) ? [{ css: `[href$=${quoted(tail)}]`, cost: 3 }] : [];
    }
    if (name === "contenteditable") return value === "true" ? exact(3) : [{ css: "[contenteditable]", cost: 3 }];
    if (name === "type") return value === "button" ? [] : exact(/email|password/.test(value) ? 1 : 3.5);
    if (/^(role|name|aria-haspopup)$/.test(name)) return steady(value) ? exact(name === "name" ? 2 : 3.2) : [];
    const telling = /^(data-|is[_-])[a-z_-]+$/.test(name) && !UNTELLING_DATA.test(name) && !STATE.test(name);
    if (!telling || GENERATED.test(name.slice(5))) return [];
    return value === "" ? [{ css: `[${name}]`, cost: 4 }] : isKeyword(value) ? exact(/^(true|false)$/.test(value) && !/user|bot|assistant/.test(name) ? 6 : 2.5) : [];
  });
}

function features(element) {
  const tag = element.localName;
  const own = [...attributeFeatures(element), ...classFeatures(element)];
  const tagged = own.map(({ css, cost }) => ({ css: /^(div|span)$/.test(tag) || css[0] === "#" ? css : tag + css, cost }));
  return cheapestFirst([...tagged, ...(TELLING_TAG.test(tag) ? [{ css: tag, cost: 4 }] : [])]);
}

// An unlabelled button is known by its icon: by the icon's name if it has one, or else its outline.
function iconFeatures(element) {
  const found = [...element.querySelectorAll("svg, i, img, span:empty, use, path")].slice(0, 8).flatMap((icon) => {
    const symbol = icon.matches("use") && icon.getAttribute("href")?.match(/#.+/)?.[0];
    if (symbol) return [{ css: `use[href$=${quoted(symbol)}]`, cost: 4 }];
    if (icon.matches("path")) return [{ css: `path[d^=${quoted((icon.getAttribute("d") ?? "").slice(0, 24).split("\n")[0])}]`, cost: 7 }];
    const named = features(icon).filter(({ cost }) => cost < 5 && !icon.matches("img"));
    return named.map(({ css, cost }) => ({ css, cost: cost + 2 - css.length / 100 }));
  });
  return found.map(({ css, cost }) => ({ css: `${element.localName}:has(${css})`, cost }));
}

const shared = (elements, of = features) => {
  const lists = elements.map(of);
  return lists[0].filter(({ css }) => lists.every((list) => list.some((other) => other.css === css)));
};
const joined = (one, other) => one + other.replace(/^[a-z][\w-]*/, "");

// The features of what is around all of these elements, the nearer the cheaper.
// A menu or a dialog may be named after the chat or the entry that it is for.
function anchors(elements, scope) {
  const { anyName } = policy;
  policy.anyName = false;
  const around = (element) => {
    const outer = ancestryOf(element).slice(1).filter((each) => each.getRootNode() === element.getRootNode());
    const inner = scope ? outer.slice(0, Math.max(outer.indexOf(scope), 0)) : outer.filter((each) => !each.matches("html, body"));
    return inner.flatMap((each, level) => features(each).map(({ css, cost }) => ({ css, cost: cost + level / 10 })));
  };
  const found = cheapestFirst(shared(elements, around));
  policy.anyName = anyName;
  return found.filter(({ css }, index) => found.findIndex((other) => other.css === css) === index).slice(0, 14);
}

// Plain CSS that matches all of these elements, and whose matches `accept` agrees to.
function family(elements, accept, { unlike = [], anchored = false } = {}) {
  const tag = elements[0].localName;
  const own = shared(elements).slice(0, 8);
  const inner = (element) => descendantsOf(element).slice(0, 60).filter((each) => !each.matches(BLOCKS)).flatMap(features).filter(({ cost }) => cost < 5);
  const children = (element) => [...element.children].filter((child) => !child.matches(BLOCKS)).flatMap((child) => [...features(child).slice(0, 2), { css: child.localName, cost: 5 }]);
  const lacking = (list, test) => cheapestFirst(list).filter(({ css }) => !elements.some((e) => test(e, css))).slice(0, 3);
  const stems = [...own.slice(0, 3), { css: tag, cost: 6 }];
  const narrowed = (parts, form, extra) =>
    stems.flatMap((stem) => parts.map((part) => ({ css: stem.css + form(part.css), cost: stem.cost + part.cost + extra })));
  const classes = own.filter(({ css }) => /^[\w-]*\./.test(css)).map(({ css }) => css);
  const bases = [
    ...own,
    { css: tag, cost: 6 },
    ...own.flatMap((one, at) => own.slice(at + 1).map((other) => ({ css: joined(one.css, other.css), cost: one.cost + other.cost }))),
    ...(classes.length > 2 ? [{ css: classes.reduce(joined), cost: 19 }] : []),
    ...narrowed(cheapestFirst(shared(elements, children)).slice(0, 4), (css) => `:has(> ${css})`, 0),
    ...narrowed(cheapestFirst(shared(elements, inner)).slice(0, 4), (css) => `:has(${css})`, 1),
    ...narrowed(lacking(unlike.flatMap(features), (e, css) => e.matches(css)), (css) => `:not(${css})`, 0),
    ...narrowed(lacking(unlike.flatMap(inner), (e, css) => e.querySelector(css)), (css) => `:not(:has(${css}))`, 1),
  ];
  const around = anchors(elements);
  const parents = elements.every((e) => e.parentElement) ? shared(elements.map((e) => e.parentElement)).slice(0, 3) : [];
  const prefixes = [
    { css: "", cost: anchored ? 4 : 0 },
    ...around.map(({ css, cost }) => ({ css: `${css} `, cost })),
    ...parents.map(({ css, cost }) => ({ css: `${css} > `, cost: cost + 0.3 })),
    ...around.slice(0, 4).map(({ css, cost }) => ({ css: `${css} > * > `, cost: cost + 4 })),
  ];
  const tried = cheapestFirst(prefixes.flatMap((p) => bases.map((b) => ({ css: p.css + b.css, cost: p.cost + b.cost }))));
  const found = [];
  for (const each of tried) {
    if (found.length < 12 && elements.every((e) => e.matches(each.css)) && accept(drawn(each.css))) found.push(each);
  }
  return found;
}
