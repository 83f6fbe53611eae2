// The value of each control in a panel, by its label. Those inside `memdrillKnown` are left out.
(panel) => {
  const CONTROLS = `textarea, select, [contenteditable=""], [contenteditable=true], [contenteditable=plaintext-only],
    input:not([type=hidden], [type=password], [type=file], [type=button], [type=submit], [type=reset], [type=image]),
    [aria-checked], [aria-pressed], [aria-valuenow]:not([role=progressbar]), [role=combobox], [aria-haspopup=listbox]`;
  const ownText = (node) =>
    node instanceof Element ? (node.matches(CONTROLS) ? "" : childrenOf(node).map(ownText).join(" ")) : (node.data ?? "");
  const labelOf = (control, on) => {
    const labelled = control.getRootNode().getElementById(control.getAttribute("aria-labelledby"));
    const label = labelled ?? control.labels?.[0];
    const said = [control.ariaLabel, label && ownText(label), on !== null && control.textContent];
    const names = [...said, control.title, control.placeholder, control.name];
    return names.map((name) => (name || "").replace(/\s+/g, " ").trim()).find(Boolean) ?? "";
  };
  const counts = new Map();
  return inside(panel, CONTROLS).flatMap((control) => {
    const ticks = control.matches("[type=checkbox], [type=radio]");
    const said = control.ariaChecked ?? control.ariaPressed;
    const on = ticks ? control.checked : said === null ? null : said === "true";
    const chosen = control.selectedOptions && [...control.selectedOptions].map((option) => option.text).join(", ");
    const label = labelOf(control, on).toWellFormed();
    const key = `${control.localName} ${control.getAttribute("role") ?? control.type} ${label}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (ancestryOf(control).some((element) => window.memdrillKnown?.has(element))) return [];
    const value = on ?? (chosen ?? control.ariaValueNow ?? textOf(control)).toWellFormed();
    return [{ key: `${key} ${counts.get(key)}`, label, value }];
  });
}
