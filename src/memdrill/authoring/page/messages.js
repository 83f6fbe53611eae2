// Finding a chat's prompts, replies and signs of progress, from two prompts that were just sent.
const MARKUP = "p, li, ul, ol, strong, em, b, i, code, pre, span, a, h1, h2, h3, h4, blockquote, table, table *";
const ASIDE = "nav, aside, header, a, h1, h2, [role=navigation], [role=status], [role=alert]";
const NOT_ANSWER = "button, [role=button], details, time, style, script, [class*=think i], [class*=reason i]";
const PROGRESS = /stream|typing|loading|generating|pending|busy|spin|pulse|thinking|progress|cursor$|caret/i;

const textNodes = (root) =>
  [root, ...descendantsOf(root)]
    .filter((element) => !element.matches("script, style") && (isShown(element) || getComputedStyle(element).display === "contents"))
    .flatMap((element) => childrenOf(element).filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
const shownTexts = () => textNodes(document.body).map((node) => squeezed(node.data));
// A sentence, and not a name, a time or a label.
const isProse = (text) => /\p{L}\W?[.!?。！？]\W*$/u.test(text.replace(/\.{3}/g, "")) || wordsOf(text).filter((word) => !/\d/.test(word)).length > 4;
const saying = (element) => wordsOf(textOf(element)).join(" ");
// The texts of `before`, but for a sentence that has come once more: a list of chats may quote an earlier reply.
function oldTexts(before) {
  const now = shownTexts();
  const times = (texts, text) => texts.filter((each) => each === text).length;
  return new Set(before.filter((text) => !isProse(text) || times(now, text) <= times(before, text)));
}

// The innermost drawn elements that hold the text.
function holdersOf(text) {
  const wanted = wordsOf(text).join(" ");
  const has = (e) => wordsOf(e.matches("input, textarea") ? e.value : childrenOf(e).map((node) => node.textContent).join(" ")).join(" ").includes(wanted);
  const all = matching("*:not(html, head, head *, script, style)").filter((e) => has(e) && isDrawn(e));
  return all.filter((one) => !all.some((other) => other !== one && holds(one, other)));
}
const commonAncestor = (one, other) => ancestryOf(one).find((each) => holds(each, other));
const until = (element, stop) => ancestryOf(element).slice(0, Math.max(ancestryOf(element).findIndex(stop), 1));

function promptHolders(prompts) {
  const [firsts, seconds] = prompts.map((prompt) => holdersOf(prompt).filter((e) => !nearest(e, FIELDS)));
  const fit = (e, prompt) => 50 * (saying(e) === wordsOf(prompt).join(" ")) - 20 * !!nearest(e, ASIDE);
  const pairs = firsts.flatMap((one) =>
    seconds.filter((other) => other !== one).map((other) => ({
      pair: [one, other],
      cost: -ancestryOf(commonAncestor(one, other)).length - fit(one, prompts[0]) - fit(other, prompts[1]),
    })),
  );
  return cheapestFirst(pairs)[0]?.pair;
}

// The longest new text that follows each prompt, and whether new messages go on top.
function replyNodes(asked, before) {
  const thread = commonAncestor(...asked);
  const order = [];
  const walk = (node) => (order.push(node), node.nodeType === Node.ELEMENT_NODE && childrenOf(node).forEach(walk));
  walk(thread);
  const [first, second] = asked.map((element) => order.indexOf(element));
  const fresh = textNodes(thread).filter((node) => {
    const inner = until(parentOf(node), (each) => each === thread);
    return !before.has(squeezed(node.data)) && !inner.some((e) => asked.includes(e) || e.matches(`${NOT_ANSWER}, ${FIELDS}`));
  });
  const between = (from, to) => fresh.filter((node) => order.indexOf(node) > from && order.indexOf(node) < to);
  const length = (nodes) => Math.max(0, ...nodes.map((node) => node.data.trim().length));
  const [above, below] = [between(-1, second), between(first, Infinity)];
  let regions = [between(first, second), between(second, Infinity)];
  if (second < first) regions = length(above) > length(below) ? [between(second, first), above] : [below, between(second, first)];
  // What stands with both replies is a label, such as the model's name.
  const weight = (node, other) => node.data.trim().length / (!isProse(node.data) && other.some((each) => each.data === node.data) ? 100 : isProse(node.data) ? 1 : 4);
  const nodes = regions.map((region, at) => region.toSorted((a, b) => weight(b, regions[1 - at]) - weight(a, regions[1 - at]))[0]);
  return { nodes, newest: second < first ? "first" : "last" };
}

const levels = (chains) => chains[0].slice(0, chains[1].length).map((element, level) => [element, chains[1][level]]);
const favoured = (found, words) => found.map(({ css, cost }) => ({ css, cost: cost - 1.5 * words.test(css) }));

function promptLocator(asked, answers) {
  const chains = asked.map((holder) => until(holder, (each) => saying(each) !== saying(holder)));
  // What is empty now may hold a time or buttons later.
  const spare = (element, holder) => descendantsOf(element).some((each) => !holds(each, holder) && !holds(holder, each));
  const found = levels(chains).flatMap((pair) =>
    family(pair, (matches) => matches.length === 2).slice(0, 4).map(({ css, cost }) => ({ css, cost: cost + 12 * spare(pair[1], asked[1]) })),
  );
  // The words may be known only by their bubble, and that by what the replies' bubbles have.
  const others = [...asked, ...answers];
  const bubbles = asked.map((holder) => until(holder, (each) => others.some((other) => other !== holder && holds(each, other))));
  const unlike = answers.slice(0, 1).flatMap((answer) => until(answer, (each) => holds(each, asked[0])).slice(-3));
  for (const [level, pair] of found.some(({ cost }) => cost < 9) ? [] : levels(bubbles).entries()) {
    const path = bubbles[0].slice(0, level).reverse().map((each) => ` > ${each.localName}`).join("");
    const named = family(pair, (matches) => matches.length === 2, { unlike }).map(({ css, cost }) => ({ css: css + path, cost: cost + 3 + level }));
    found.push(...named.filter(({ css }) => drawn(css).length === 2));
  }
  return cheapestFirst(favoured(found, /user|human|you|prompt/i))[0]?.css;
}

function replyUnit(nodes, asked) {
  const others = (node) => [...asked, parentOf(nodes[1 - nodes.indexOf(node)])];
  const chains = nodes.map((node) => until(parentOf(node), (each) => others(node).some((other) => holds(each, other))).reverse());
  const unlike = until(asked[0], (each) => holds(each, parentOf(nodes[0]))).slice(-3);
  const buttons = (element) => matching(CONTROLS, element).length;
  const found = levels(chains).flatMap((pair) => {
    // A greeting may match too, as long as it stands where a reply would.
    const fits = (match) => pair.includes(match) || (match.parentElement === pair[0].parentElement && !asked.some((a) => holds(match, a)) && !!saying(match) && !matching(FIELDS, match).length);
    const loss = 8 * (buttons(pair[1]) < buttons(chains[1][0])) + 30 * (pair[1].matches(MARKUP) && pair[1] !== chains[1][0]);
    const named = family(pair, (matches) => matches.every(fits), { unlike }).slice(0, 4);
    return favoured(named, /assistant|bot|reply|response|answer/i).map(({ css, cost }) => ({ css, cost: cost + loss + 3 * /:has\(button/.test(css), pair }));
  });
  return cheapestFirst(found)[0];
}

// What holds a reply's words, however many paragraphs it has, and not its labels or buttons.
function textLocator(nodes, units) {
  const chains = nodes.map((node, at) => until(parentOf(node), (each) => each === units[at]).filter((each) => each !== units[at]));
  const bodies = chains.map((chain) => {
    const block = chain.find((each) => !each.matches(MARKUP));
    const wide = block && matching("button", block).length && chain.some((each) => each.matches(MARKUP) && features(each)[0]?.cost < 5);
    return block && !wide ? chain.slice(chain.indexOf(block)).filter((each) => saying(each) === saying(block)) : chain.filter((each) => each.matches(MARKUP) && !each.matches(BLOCKS));
  });
  const forms = (element) => [...features(element), ...features(parentOf(element)).slice(0, 2).map(({ css, cost }) => ({ css: `${css} > ${element.localName}`, cost: cost + 4 }))];
  const options = shared(bodies, (body) => body.flatMap(forms));
  const only = (css) => units.every((unit, at) => matching(css, unit).every((match) => !saying(match) || match.matches(MARKUP) || bodies[at].some((body) => holds(body, match))));
  return cheapestFirst(favoured(options.filter(({ css }) => only(css)), /markdown|prose/i))[0]?.css;
}

// What may be a sign of progress: every control's features, and whatever is named like a spinner.
function signs() {
  const [counts, shown] = [new Map(), new Map()];
  const marked = matching("[class], [aria-busy=true], [role=progressbar]").filter((e) => PROGRESS.test(`${e.getAttribute("class")} ${e.role}`) || e.ariaBusy === "true");
  const note = (element, { css, cost }) => {
    counts.set(css, (counts.get(css) ?? 0) + 1);
    // A spinner may go before the last words come; a stop button by the composer does not.
    if (isDrawn(element)) shown.set(css, cost - 5 * holds(composerArea, element));
  };
  for (const control of matching("button, [role=button], [id*=stop i], [title^=stop i], [title^=abort i]").filter((e) => !nearest(e, "nav, aside"))) {
    for (const sign of [...features(control), ...iconFeatures(control)]) if (sign.cost < 8) note(control, sign);
  }
  for (const field of matching(`:is(${FIELDS}):disabled`)) note(field, { css: `${field.localName}:disabled`, cost: 6 });
  for (const element of marked) {
    for (const { css, cost } of features(element)) if (PROGRESS.test(css)) note(element, { css, cost: cost + 5 });
    if (element.ariaBusy === "true") note(element, { css: "[aria-busy=true]", cost: 2 });
  }
  return { counts, shown };
}

let moments = [];
let finalMoment; // when the reply had ended, and before the page was scrolled
let progressWatch;
let composerArea;
let atRest = new WeakSet();
const moment = () => ({ ...signs(), text: roots().map((root) => (root.body ?? root).textContent).join(" ") });

// Call this with the composer empty, and `noteResting` again once it is filled.
function watchProgress(composer) {
  [moments, finalMoment] = [[], undefined];
  composerArea = ancestryOf(composer).slice(0, 7).find((each) => matching("button", each).length);
  progressWatch?.disconnect();
  progressWatch = new MutationObserver(() => moments.length < 1500 && moments.push(moment()));
  for (const root of roots()) progressWatch.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  noteResting();
}
function noteResting() {
  moments.push({ ...moment(), resting: true });
  atRest = new WeakSet(drawn("*"));
}
const isTransient = (css) => !moments.some((each) => each.resting && each.shown.has(css));
// Whether a spinner has come, or a control by the composer, as a stop button does.
const isSpinner = (css) => PROGRESS.test(css) && drawn(css).some((each) => !each.matches(CONTROLS));
const looksBusy = () =>
  [...signs().shown.keys()].filter(isTransient).some(
    (css) => /stop|abort/i.test(css) || isSpinner(css) || (composerArea && drawn(css, composerArea).length),
  );

function progressSigns(node, [earlier, unit]) {
  const last = finalMoment;
  const ending = squeezed(textNodes(parentOf(node)).at(-1).data).slice(-120);
  const times = (each) => squeezed(each.text).split(ending).length;
  const since = moments.slice(moments.findLastIndex((each) => each.resting));
  // A list of chats may quote the reply once it has ended, which is no part of its coming.
  const atEnd = Math.min(times(last), times(since[0] ?? last) + Math.max(times({ text: unit.textContent }) - 1, 1));
  const whole = since.findLastIndex((each) => times(each) < atEnd) + 1;
  const latest = since[whole - 1];
  if (!latest) return {};
  // A sign has to last until the reply's last words. The earlier it begins, the better.
  const begun = (css) => since.findIndex((each) => each.shown.has(css)) / since.length;
  const busy = [...latest.shown].filter(([css]) => isTransient(css) && !last.shown.has(css)).map(([css, cost]) => ({ css, cost: cost + 6 * begun(css) }));
  const inside = matching("button, [role=button]", unit).flatMap((control) => [...features(control), ...iconFeatures(control)]);
  // The first reply has it too, or had it while it was the newest. A file's card, say, is in only some.
  const inEvery = (css) => matching(css, earlier).length || since[0].counts.get(css) === last.counts.get(css);
  const late = inside.filter(({ css }) => (latest.counts.get(css) ?? 0) < last.counts.get(css) && inEvery(css));
  const pick = (found, words) => cheapestFirst(favoured(favoured(found, words), words))[0]?.css;
  return { busy: pick(busy, /stop|abort|cancel/i), finished: pick(late, /copy|regenerate|retry/i) };
}

// The keys under a driver's `chat` that the two prompts and their replies show.
function chatKeys({ prompts, before }) {
  progressWatch?.disconnect();
  finalMoment ??= moment();
  const asked = promptHolders(prompts);
  if (!asked) return {};
  const { nodes, newest } = replyNodes(asked, oldTexts(before));
  const found = { prompt: promptLocator(asked, nodes.filter(Boolean).map(parentOf)), newest };
  const unit = nodes.every(Boolean) && replyUnit(nodes, asked);
  return unit ? { ...found, reply: unit.css, text: textLocator(nodes, unit.pair), ...progressSigns(nodes[1], unit.pair) } : found;
}

// A page may drop the messages that are out of sight. Both replies stand next to the second prompt.
function showBothReplies({ prompts }) {
  for (const holder of holdersOf(prompts.at(-1))) holder.scrollIntoView({ block: "center", behavior: "instant" });
}

// Whether prose has come that `before` did not have, in the column of the newest prompt.
function hasFreshText({ prompts, before }) {
  const asked = holdersOf(prompts.at(-1)).filter((each) => !nearest(each, FIELDS));
  const column = (multiline().at(-1) ?? document.body).getBoundingClientRect();
  const inColumn = ({ left, right }) => right > column.left - 100 && left < column.right;
  const old = oldTexts(before);
  return (asked.length ? textNodes(document.body) : [])
    .filter((node) => !nearest(parentOf(node), `${NOT_ANSWER}, ${FIELDS}, nav, aside, a`) && inColumn(parentOf(node).getBoundingClientRect()))
    .filter((node) => isProse(parentOf(node).closest("p, li")?.textContent ?? parentOf(node).textContent))
    .map((node) => squeezed(node.data))
    .some((text) => !old.has(text) && !prompts.some((prompt) => prompt.includes(text)));
}

const isSent = (prompt) => !drawn(FIELDS).some((field) => saying(field).includes(wordsOf(prompt).join(" ")));

// Where these replies stand to the one prompt: `first` if all are above it, `same` if one is the prompt.
function orderOf(replies, prompt) {
  const asked = holdersOf(prompt).filter((e) => !nearest(e, ASIDE) && saying(e) === wordsOf(prompt).join(" "));
  if (asked.some((each) => replies.some((reply) => holds(reply, each)))) return "same";
  const above = (reply) => asked.every((each) => each.compareDocumentPosition(reply) & Node.DOCUMENT_POSITION_PRECEDING);
  return asked.length && replies.length && replies.every(above) ? "first" : "last";
}
