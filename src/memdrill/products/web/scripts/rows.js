// Reads the memory list. Marks the rows that equal a `wanted` entry with `mark`, and no others.
(rows, { text, id, byId, wanted, mark }) =>
  rows.map((row) => {
    const part = (text && row.querySelector(text)) || (text ? null : row);
    const shown = part && (part.matches("input, textarea") ? part.value : part.innerText);
    const entry = {
      text: shown === null ? null : shown.trim().toWellFormed(),
      id: id ? row.getAttribute(id) : null,
    };
    const chosen = wanted.some((other) => (byId || other.text === entry.text) && other.id === entry.id);
    if (mark) row.toggleAttribute(mark, chosen);
    return entry;
  })
