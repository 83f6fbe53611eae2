// How long the page has gone without a change, in seconds.
let changedAt = performance.now();
// A clock or a gauge never rests. One that came after the page's last rest may be a reply's timer.
function isTick({ target, oldValue, addedNodes, removedNodes }) {
  const inPlace = oldValue !== null;
  if ([...addedNodes, ...removedNodes].some((node) => node.nodeType !== Node.TEXT_NODE)) return false;
  const [before, after] = inPlace ? [oldValue, target.data] : [removedNodes, addedNodes].map((nodes) => [...nodes].map((node) => node.data).join(""));
  const shape = (text) => text.replace(/\d[\d.,]*/g, "0");
  return before === after || (shape(before) === shape(after) && atRest.has(inPlace ? target.parentNode : target));
}
const changes = new MutationObserver((records) => records.every(isTick) || (changedAt = performance.now()));
function stillFor() {
  for (const root of roots()) changes.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
  return document.readyState === "complete" ? (performance.now() - changedAt) / 1000 : 0;
}
stillFor();
