// Hides all text in one frame, and then clears what a screenshot may show. So whatever appears
// later stays hidden. `window.memdrillMask.lift()` undoes it, and says whether the mask held.
(_, { known, labels, names, trace, pictures, ownMark, colour }) => {
  const { shown = [], covered = [], barred = [], frames = [] } = window.memdrillMarked ?? {};
  delete window.memdrillMarked;
  window.memdrillMask?.lift();

  // A sheet that is built in script is not subject to a Content-Security-Policy, and a layer's
  // important rules outrank the page's own.
  const sheet = new CSSStyleSheet();
  const foreign = "iframe, frame, object, embed";
  const painted = pictures ? foreign : `${foreign}, img, svg, canvas, video, model, input[type=image]`;
  const imageProperties = ["background-image", "border-image-source", "list-style-image", "mask-image", "-webkit-mask-box-image-source"];
  const pseudos = pictures ? [] : ["before", "after"];
  // A pseudo-element's `content` may be a picture, so it is drawn only once it is seen to be none.
  const noPictures = `
    *, ::before, ::after, ::backdrop, ::file-selector-button { ${imageProperties.map((name) => `${name}: none !important`).join(";")} }
    * { content: normal !important }
    svg { overflow: hidden !important }
    :not([data-memdrill-plain])::before, :not([data-memdrill-plain])::after { visibility: hidden !important }
    ::marker { content: "" !important }`;
  sheet.replaceSync(`@layer memdrill {
    *, ::before, ::after, ::placeholder, ::marker, ::selection {
      -webkit-text-fill-color: transparent !important; -webkit-text-stroke-width: 0 !important;
      text-shadow: none !important; background-clip: border-box !important; transition: none !important }
    ${pictures ? "" : noPictures}
    ::selection { color: transparent !important }
    :is(text, tspan, textPath):not([data-memdrill-clear]) { fill: none !important; stroke: none !important }
    [data-memdrill-clear], [data-memdrill-clear]::marker, [data-memdrill-clear]::placeholder {
      -webkit-text-fill-color: currentcolor !important }
    ::highlight(memdrill) { color: transparent !important; background-color: ${colour} !important;
      -webkit-text-fill-color: transparent !important }
    [data-memdrill-covered], :is(${painted}):not([data-memdrill-frame]) {
      background-color: ${colour} !important; filter: contrast(0) brightness(1.25) !important }
  }`);

  const allowed = known && new Set(known);
  const words = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+|\p{So}/gu) ?? [];
  const isKnown = (text) => words(text).every((word) => allowed.has(word));
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const email = "[\\p{L}\\p{N}_.+-]{1,64}@[\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)+";
  const personal = new RegExp([email, ...escaped.map((n) => `(?<![A-Za-z])${n}(?![A-Za-z])`)].join("|"), "giu");
  const family = (elements) => new Set(elements.flatMap((e) => [e, ...descendantsOf(e)]));
  const everything = () => rootsOf(document).flatMap((root) => [...root.querySelectorAll("*")]);
  const textNodes = (e) =>
    [...e.childNodes, ...(shadowOf(e)?.childNodes ?? [])].filter((n) => n.nodeType === Node.TEXT_NODE && n.data.trim());
  const isField = (element) => element.matches("input, textarea");

  const others = barred.filter((element) => !element.hasAttribute(ownMark));
  const own = family([...family(barred)].filter((element) => element.hasAttribute(ownMark)));
  const hidden = family([...covered, ...others]);
  const isTrace = (e) => window.memdrillUnspoken?.has(e) || (trace && e.matches(trace));
  const replies = family(shown);
  const traces = family([...replies].filter(isTrace));
  const isSpoken = (e) => replies.has(e) && !traces.has(e) && !isField(e) && !(e instanceof SVGElement);
  const harmless = (element, text) => {
    if (hidden.has(element) && !own.has(element)) return false;
    if (element.matches("option[label]")) return false; // it draws its label, and not its text
    // A bar cannot be laid over one word of these.
    if ((isField(element) || element instanceof SVGElement) && text.match(personal)) return false;
    return !allowed || isSpoken(element) || isKnown(own.has(element) ? withoutAge(text) : text);
  };

  const bars = new Highlight();
  const bar = (node, start, end) =>
    bars.add(new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end }));
  const barWithin = (node, offset, spans) => {
    for (const [start, end] of spans) {
      if (start < offset + node.length && end > offset) bar(node, Math.max(start - offset, 0), Math.min(end - offset, node.length));
    }
  };
  const cleared = new Map();
  const judged = new Map();
  const contentOf = (e) => (isField(e) ? e.value || e.placeholder : textNodes(e).map((n) => n.data).join(""));
  const judge = (element) => {
    const [nodes, text] = [textNodes(element), contentOf(element)];
    const clear = !!text && harmless(element, isField(element) ? text : nodes.map((n) => n.data).join(" "));
    element.toggleAttribute("data-memdrill-clear", clear);
    if (clear) cleared.set(element, text);
    for (const node of nodes) judged.set(node, node.data);
    // A page may split a name over several text nodes.
    const spans = clear ? [...text.matchAll(personal)].map((m) => [m.index, m.index + m[0].length]) : [[0, text.length]];
    let offset = 0;
    for (const node of nodes) {
      barWithin(node, offset, spans);
      for (const m of clear && nodes.length > 1 ? node.data.matchAll(personal) : []) bar(node, m.index, m.index + m[0].length);
      offset += node.length;
    }
  };
  // A reply is read as it is drawn, since a page that streams it may split a word over elements.
  const barUnknownWords = (reply) => {
    let text = "";
    const starts = new Map();
    const read = (node) => {
      if (node.nodeType === Node.TEXT_NODE) {
        starts.set(node, text.length);
        text += node.data;
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        const edge = node.matches("br") || !/^(inline|contents)$/.test(getComputedStyle(node).display) ? "\n" : "";
        text += edge;
        childrenOf(node).forEach(read);
        text += edge;
      }
    };
    read(reply);
    // Neighbours share one bar, which hides their lengths. Chinese puts no space around a Latin word.
    const spans = [];
    let open = false;
    for (const m of text.matchAll(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}\p{M}])+|[\p{So}\p{Sk}]/gu)) {
      const unknown = !words(m[0]).length || !isKnown(m[0]) || words(m[0]).some((word) => labels.includes(word));
      if (unknown) spans.push([open ? spans.pop()[0] : m.index, m.index + m[0].length]);
      open = unknown;
    }
    for (const [node, offset] of starts) barWithin(node, offset, spans);
  };
  everything().forEach(judge);
  if (allowed) shown.forEach(barUnknownWords);
  const drawsPicture = (element, pseudo) => /(url|image|image-set|gradient|fade|paint|element)\(/.test(getComputedStyle(element, `::${pseudo}`).content);
  const plain = new Set(pictures ? [] : everything().filter((e) => !pseudos.some((pseudo) => drawsPicture(e, pseudo))));
  for (const element of plain) element.setAttribute("data-memdrill-plain", "");
  for (const element of covered) element.setAttribute("data-memdrill-covered", "");
  for (const element of frames) element.setAttribute("data-memdrill-frame", "");
  CSS.highlights.set("memdrill", bars);

  // This runs before the page is next painted.
  const observer = new MutationObserver(() => {
    for (const element of everything()) {
      if (!element.hasAttribute("data-memdrill-clear")) continue;
      // A text node that takes the place of one with the same words has none of its bars.
      const same = cleared.get(element) === contentOf(element) && textNodes(element).every((n) => judged.get(n) === n.data);
      if (!same) element.removeAttribute("data-memdrill-clear");
    }
  });
  const roots = rootsOf(document);
  for (const root of roots) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    observer.observe(root, { subtree: true, childList: true, characterData: true });
  }

  const invisible = (style) =>
    style.webkitTextFillColor === "rgba(0, 0, 0, 0)" && style.textShadow === "none" && !parseFloat(style.webkitTextStrokeWidth);
  const showsPicture = (element, style) =>
    [...imageProperties, "content", "filter"].some((name) => /(url|image-set)\(/.test(style.getPropertyValue(name))) ||
    (element.hasAttribute("data-memdrill-plain") && pseudos.some((pseudo) => drawsPicture(element, pseudo)));
  const obeys = (element) => {
    const style = getComputedStyle(element);
    if (!style.display || style.display === "none") return true; // it is not drawn
    if (style.backgroundClip.includes("text")) return false;
    if (element.matches(`[data-memdrill-covered], :is(${painted}):not([data-memdrill-frame])`)) {
      return style.filter.includes("contrast(0)");
    }
    if (!pictures && !element.ownerSVGElement && showsPicture(element, style)) return false;
    if (element.hasAttribute("data-memdrill-clear") || !contentOf(element)) return true;
    return element instanceof SVGTextContentElement ? style.fill === "none" && style.stroke === "none" : invisible(style);
  };
  const holds = () =>
    CSS.highlights.get("memdrill") === bars &&
    covered.every((element) => element.isConnected) &&
    rootsOf(document).every((root) => root.adoptedStyleSheets.includes(sheet)) &&
    everything().every(obeys);

  const heldAtFirst = holds();
  window.memdrillMask = {
    lift() {
      const held = heldAtFirst && holds();
      const evidence = [...replies, ...own].filter((element) => cleared.has(element));
      const intact = evidence.every((element) => element.isConnected && element.hasAttribute("data-memdrill-clear"));
      observer.disconnect();
      for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
      CSS.highlights.delete("memdrill");
      for (const element of covered) element.removeAttribute("data-memdrill-covered");
      for (const element of plain) element.removeAttribute("data-memdrill-plain");
      for (const element of frames) element.removeAttribute("data-memdrill-frame");
      delete window.memdrillMask;
      return { held, intact };
    },
  };
}
