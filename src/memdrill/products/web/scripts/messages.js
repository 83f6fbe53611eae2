// Reads chat messages as text, without their traces. Lists, tables and struck-out words keep
// their Markdown marks, since those change what a reply means.
(elements, { text, finished, skip, remember }) => {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const kept = getComputedStyle(node.parentElement).whiteSpaceCollapse !== "collapse";
      return kept ? node.data : node.data.replace(/\s+/g, " ");
    }
    if (node.nodeType !== Node.ELEMENT_NODE || (skip && node.matches(skip))) return "";
    const style = getComputedStyle(node);
    if (style.display === "none" || style.visibility === "hidden") return "";
    if (node.matches("br")) return "\n";
    const inner = [...node.childNodes].map(read).join("");
    if (style.textDecorationLine.includes("line-through")) return `~~${inner}~~`;
    if (node.matches("li")) return `\n- ${inner.trim()}\n`;
    if (node.matches("td, th")) return ` ${inner.trim()} |`;
    if (node.matches("tr")) return `\n|${inner}\n`;
    return /^(inline|contents)/.test(style.display) ? inner : `\n${inner}\n`;
  };
  const outermost = (all) => all.filter((a) => !all.some((b) => b !== a && b.contains(a)));
  const earlier = (window.memdrillEarlier ??= new WeakSet());
  return elements.map((element) => {
    const parts = text ? outermost([...element.querySelectorAll(text)]) : [element];
    const shown = parts.filter((part) => !(skip && part.closest(skip)));
    const message = {
      text: shown.map(read).join("\n").replace(/[ \t]*\n\s*/g, "\n").trim().toWellFormed(),
      finished: !finished || element.matches(finished) || !!element.querySelector(finished),
      earlier: earlier.has(element),
    };
    if (remember) earlier.add(element);
    return message;
  });
}
