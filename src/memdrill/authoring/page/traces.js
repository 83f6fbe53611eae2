// Finding the keys of a driver's `chat.trace`, from what the person clicked and pointed at.
const touched = { pointed: [], clicked: [] };

function traceKeys(replies) {
  const [label, detail] = touched.pointed;
  const reply = label && replies.find((each) => holds(each, label) && holds(each, detail ?? label));
  if (!reply) return null;
  const folding = nearest(label, "details");
  const start = detail ? commonAncestor(label, detail) : folding && holds(reply, folding) ? folding : label;
  const chain = until(start, (each) => each === reply || saying(each) !== saying(start));
  // What `item` matches is left out of a reply, so each reply must keep a sentence without it.
  const spares = (css) => replies.every((each) => !matching(css, each).length || textNodes(each).some((node) => isProse(node.data) && !nearest(parentOf(node), css)));
  const options = chain.flatMap((item) => {
    const own = features(item).filter(({ css }) => css[0] !== "#");
    const whole = own.length > 1 ? [{ css: own.map(({ css }) => css).reduce(joined), cost: 8 }] : [];
    const fits = ({ css }) => matching(css, reply).includes(item) && matching(css, reply).every((match) => alike(match, item)) && spares(css);
    const byShape = item === folding ? { css: "details", cost: 5 } : { css: `${item.localName}:has(> ${item.firstElementChild?.localName ?? "*"})`, cost: 10 };
    return [...own, ...whole, byShape].filter(fits).map((way) => ({ ...way, item }));
  });
  const { css, item } = cheapestFirst(options)[0] ?? {};
  if (!item) return null;
  const heading = until(label, (each) => each === item).findLast((each) => each.matches("summary, button, [role=button]")) ?? label;
  const details = detail && (nearest(detail, "pre") ? "pre" : textInRow(item, detail));
  const openers = touched.clicked.filter((each) => holds(reply, each) && !holds(item, each) && !holds(each, item));
  const expand = [...new Set(openers.flatMap((each) => features(each).filter(({ cost }) => cost < 5).slice(0, 1).map((way) => way.css)))];
  return {
    item: css,
    expand: expand.length ? expand : null,
    label: heading !== item && matching(heading.localName, item)[0] === heading && heading.matches("summary, button") ? heading.localName : (textInRow(item, heading) ?? ":scope"),
    detail: details ?? (item === folding ? ":scope > :not(summary)" : null),
  };
}
