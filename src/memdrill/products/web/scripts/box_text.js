// What has been typed into a box, and whether typing that text again would give the same.
(box) => {
  if (!box.isContentEditable) return { text: (box.value ?? box.control?.value ?? "").toWellFormed(), plain: true };
  // An editor may draw its placeholder as an element inside itself.
  const isHint = (e) => e.contentEditable === "false" && getComputedStyle(e).pointerEvents === "none";
  const isBlock = (node) => node instanceof Element && !/^(inline|contents)/.test(getComputedStyle(node).display);
  let plain = true;
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/[\u200b\ufeff]/g, "").replaceAll("\u00a0", " ");
    if (!(node instanceof Element) || isHint(node) || node.matches("img:not([src])")) return "";
    if (node.matches("br")) return node.nextSibling ? "\n" : "";
    const text = [...node.childNodes].map((child) => (isBlock(child) && child.previousSibling ? "\n" : "") + read(child)).join("");
    const simple = node === box || (node.matches("p, div, span") && node.isContentEditable);
    if (node.matches("img") || (text.trim() && !simple)) plain = false;
    return text;
  };
  const text = read(box).toWellFormed();
  return { text, plain };
}
