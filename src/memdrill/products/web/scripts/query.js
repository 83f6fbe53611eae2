// Calls `use` with the visible matches of plain CSS: of every selector, or of the first that has
// any. Returns null where only Playwright's own engine would match rightly.
(use, [selectors, every, argument]) => {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if (walker.currentNode.shadowRoot) return null;
  const visible = (element) => {
    if (getComputedStyle(element).display === "contents") return [...element.children].some(visible);
    const box = element.getBoundingClientRect();
    return box.width > 0 && box.height > 0 && element.checkVisibility({ visibilityProperty: true });
  };
  let found = [];
  try {
    for (const selector of every && selectors.length ? [selectors.join(", ")] : selectors) {
      if (!found.length) found = [...document.querySelectorAll(selector)].filter(visible);
    }
  } catch {
    return null;
  }
  return [use(found, argument)];
}
