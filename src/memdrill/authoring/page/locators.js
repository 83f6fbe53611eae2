// Writing a Playwright locator for one element: by role and name where it has them.
const IMPLICIT_ROLES = [
  ["button, input[type=submit], input[type=button]", "button"],
  ["a[href]", "link"],
  ["input[type=checkbox]", "checkbox"],
  ["textarea, input:is([type=text], [type=email], :not([type])):not([list])", "textbox"],
  ["dialog", "dialog"],
];
const NAMED_BY_CONTENT = /^(button|link|tab|menuitem\w*|option|switch|checkbox|radio)$/;

const roleOf = (element) =>
  element.getAttribute("role") ?? IMPLICIT_ROLES.find(([css]) => element.matches(css))?.[1];

// Close to the accessible name. `exact` is false where Playwright may compute more than this.
function nameOf(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const sources = ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
  const label = squeezed(element.getAttribute("aria-label"));
  if (label && !sources.length) return { name: label, exact: true };
  if (!sources.length) sources.push(...(element.labels ?? []));
  if (!sources.length && NAMED_BY_CONTENT.test(roleOf(element))) sources.push(element);
  const parts = sources.flatMap((source) => [source, ...descendantsOf(source)]);
  const texts = parts
    .filter((part) => !nearest(part, "[aria-hidden=true], svg, textarea, style") && isShown(part))
    .flatMap((part) => childrenOf(part).filter((node) => node.nodeType === Node.TEXT_NODE))
    .map((node) => squeezed(node.data))
    .filter(Boolean);
  const drawsText = (part) => ["::before", "::after"].some((at) => !/^(none|normal|"")$/.test(getComputedStyle(part, at).content));
  const exact = texts.length === 1 && !parts.some((part) => drawsText(part) || part.matches("img[alt], svg:has(title), [aria-label], [title] *, * [title]:empty"));
  return { name: exact ? texts[0] : (texts.find((text) => /\p{L}{2}/u.test(text)) ?? texts[0] ?? ""), all: texts.join(" "), exact };
}

// Each way to name the element, with a function that gives what it would match inside a scope.
function namings(element) {
  const role = roleOf(element);
  const byCss = ({ css, cost }) => ({ locator: css, cost, find: (scope) => drawn(css, scope) });
  const own = features(element);
  const pairs = own.slice(0, 4).flatMap((one, at) => own.slice(at + 1, 5).map((other) => ({ css: joined(one.css, other.css), cost: one.cost + other.cost })));
  const found = [...own, ...pairs, ...iconFeatures(element), { css: element.localName, cost: 7.5 }].map(byCss);
  const { name, exact } = nameOf(element);
  const anyName = policy.anyName || /^(tab|switch|checkbox)$/.test(role);
  const part = isLabel(name, anyName) ? name : labelStart(name);
  if (role && part && !nearest(element, "[aria-hidden=true]")) {
    const whole = exact && part === name;
    const same = (other) => {
      const its = nameOf(other);
      return whole ? its.name === name || its.all === name : (its.all ?? its.name).includes(part);
    };
    const spelt = whole ? quoted(name) : `/${part.replace(/[^\p{L} ]/gu, ".")}/`;
    const find = (scope) => drawn(`${CONTROLS}, ${FIELDS}, [role], dialog`, scope).filter((e) => roleOf(e) === role && same(e));
    found.push({ locator: `role=${role}[name=${spelt}]`, cost: whole ? 0.5 : part === name ? 1.8 : 3.4, find });
  }
  const text = squeezed(element.matches(FIELDS) ? "" : element.textContent);
  if (isLabel(text) && text.length < 40) {
    const find = (scope) => drawn(element.localName, scope).filter((e) => squeezed(e.textContent).toLowerCase().includes(text.toLowerCase()));
    found.push({ locator: `${element.localName}:has-text(${quoted(text)})`, cost: 2.8, find });
    const exactly = (scope) => drawn("*", scope).filter((e) => !e.firstElementChild && squeezed(e.textContent) === text);
    if (!element.firstElementChild) found.push({ locator: `text=${quoted(text)}`, cost: 2.6, find: exactly });
  }
  return cheapestFirst(found);
}

// The cheapest locator that matches the element alone, inside `row` if one is given.
// `lasting` leaves out whatever rests on the element's text, and `plain` all that is not CSS.
function locate(element, { row, lasting = false, plain = false } = {}) {
  if (element === row) return { locator: ":scope", placed: false };
  const usable = ({ locator }) => !(lasting && /^(role|text)=|has-text|\[(aria-label|title)=/.test(locator)) && !(plain && /^\w+=|has-text/.test(locator));
  const ways = namings(element).filter(usable).slice(0, 16);
  // What is in a menu or a dialog is looked for there, since the page may get another like it.
  const overlay = row ? undefined : nearest(parentOf(element), OVERLAYS);
  const around = anchors([element], row).map((anchor) => ({ ...anchor, cost: overlay?.matches(anchor.css) ? anchor.cost / 10 : anchor.cost }));
  const within = around.map(({ css, cost }) => {
    const outer = matching(css, row);
    return ways.map((way) => ({
      locator: `${css}${/^\w+=/.test(way.locator) ? " >> " : " "}${way.locator}`,
      cost: way.cost + cost,
      way,
      keep: (found) => found.filter((e) => outer.some((each) => each !== e && holds(each, e))),
    }));
  });
  const bare = ways.map((way) => ({ ...way, way, cost: way.cost + (overlay && way.locator[0] !== "#" ? 1 : 0), keep: (found) => found }));
  const matches = new Map(ways.map((way) => [way, way.find(row)]));
  const options = [...bare, ...within.flat()].map(({ locator, cost, way, keep }) => {
    const found = keep(matches.get(way));
    const at = found.indexOf(element);
    if (at < 0) return { cost: Infinity };
    if (found.length === 1) return { locator, cost, placed: false };
    const last = at === found.length - 1;
    return { locator: `${locator} >> nth=${last ? -1 : at}`, cost: cost + (last ? 10 : 14) + found.length / 4, placed: true };
  });
  const { locator = element.localName, placed = true } = cheapestFirst(options)[0] ?? {};
  return { locator, placed };
}

// Locators of the page's fields and controls, the lasting ones first. A link to one chat does not last.
const landmarks = () =>
  [...drawn(FIELDS), ...drawn(CONTROLS)]
    .filter((element) => !nearest(element, OVERLAYS) && !/\d[^/]*$/.test(nearest(element, "a[href]")?.getAttribute("href") ?? "") && features(element)[0]?.cost < 4.5)
    .slice(0, 12)
    .map((element) => locate(element, { plain: true }))
    .flatMap(({ locator, placed }) => (placed ? [] : [locator]));

// The page's elements of one kind, for `doctor` to rank against a locator that missed.
function candidates(kind) {
  const about = (element) => features(element).filter(({ cost }) => cost < 5).map(({ css }) => css).join(" ");
  const around = (element) => anchors([element])[0]?.css ?? "";
  if (kind !== "any") {
    const css = { field: FIELDS, switch: SWITCHES, control: CONTROLS }[kind];
    return drawn(css).filter((e) => kind === "field" || !e.matches(FIELDS)).slice(0, 60).map((element) => {
      const { locator } = locate(element);
      return { locator, matches: 1, about: `${locator} ${about(element)} ${element.localName}`, around: around(element) };
    });
  }
  const seen = new Map();
  for (const element of drawn("body *:not(svg, svg *)").slice(0, 2000)) {
    const css = features(element).find(({ cost }) => cost < 5)?.css;
    if (!css || seen.has(css) || !squeezed(element.textContent)) continue;
    seen.set(css, { locator: css, matches: drawn(css).length, about: about(element), around: around(element) });
  }
  return [...seen.values()];
}
