// Lists the page's visible elements of one kind, each with the locators that could name it.
// An element's text is used only for a control with a short name, never for content.
(kind) => {
  const kinds = {
    field: "textarea, input:not([type=checkbox], [type=radio], [type=hidden]), [contenteditable=true]",
    control: "button, a[href], summary, input[type=submit], [role=button], [role=tab], [role=menuitem]",
    switch: "input[type=checkbox], [role=switch], [role=checkbox], [aria-checked], [aria-pressed]",
    any: "body *:not(svg *)",
  };
  const steady = (name) => /^[a-z][a-z_-]*\d?$/i.test(name);
  const short = (name) => /^[\p{L} ]{1,30}$/u.test(name ?? "") && name.split(" ").length < 4;
  const own = (e) => {
    const tag = e.localName, found = [];
    if (steady(e.id)) found.push(`#${e.id}`);
    for (const name of ["data-testid", "name", "aria-label"]) {
      if (short(e.getAttribute(name)?.replace(/[_-]/g, ""))) found.push(`${tag}[${name}="${e.getAttribute(name)}"]`);
    }
    const classes = [...e.classList].filter(steady);
    if (classes.length && classes.length < 5) found.push(`${tag}.${classes.join(".")}`);
    if (steady(e.getAttribute("role") ?? "")) found.push(`${tag}[role=${e.getAttribute("role")}]`);
    if (tag === "input") found.push(`input[type=${e.type}]`);
    return found;
  };
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const seen = new Map();
  for (const element of visible(kinds[kind]).slice(0, 3000)) {
    const locators = own(element);
    let parent = element.parentElement;
    while (parent && !own(parent).length) parent = parent.parentElement;
    const around = parent ? own(parent)[0] : "";
    if (around && !locators.length) locators.push(`${around} ${element.localName}`);
    const label = element.matches("button") && short(element.innerText.trim()) ? element.innerText.trim() : "";
    if (!locators.length || seen.has(locators[0] + label)) continue;
    let [locator] = locators, matches = visible(locator).length;
    if (matches > 1 && label && kind !== "any") {
      [locator, matches] = [`role=${element.getAttribute("role") ?? "button"}[name="${label}"]`, 1];
    }
    seen.set(locators[0] + label, { locator, matches, about: [...own(element), label, element.localName].join(" "), around });
  }
  return [...seen.values()];
}
