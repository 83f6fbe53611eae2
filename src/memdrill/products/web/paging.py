"""Joining the parts of a long list, and noticing a part that was not read. No browser is needed."""

import re
from collections.abc import Iterable, Sequence

from memdrill.products.base import Entry
from memdrill.text.words import words

_NEXT = re.compile(
    r"\W*(?:(?:go to )?(?:the )?next(?: page| \d+)?|older(?: \w+)?|(?:go to )?page \d+"
    r"|(?:\d+ )?more(?: entries| memories| results)?"
    r"|(?:load|show|see|view) (?:\d+ )?(?:more|all|older|earlier)(?: [\w ]{1,20})?"
    r"|siguiente|(?:ver|cargar|mostrar) más|(?:page )?suivante?|(?:voir|afficher|charger) plus"
    r"|weiter|nächste(?: seite)?|mehr (?:laden|anzeigen)|próxim[ao]"
    r"|下一页|加载更多|次へ|もっと見る|다음)"
    r"(?: ?\(\d+[\w ]*\))?\W*|[›»→>]{1,2}|2",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?:\d+ ?(?:[-–]|to) ?\d+|showing \d+) (?:of|/) (\d+)|^(\d+) (?:saved )?(?:memories|entries)$",
    re.IGNORECASE,
)
_PAGE = re.compile(r"page (\d+) ?(?:of|/) ?(\d+)", re.IGNORECASE)


def added(before: Sequence[Entry], after: Sequence[Entry], *, scrolled: bool) -> list[Entry]:
    """The rows that a scroll or a click brought. Equal rows are kept: they may be duplicates."""
    before, after = list(before), list(after)
    if after[: len(before)] == before:
        return after[len(before) :]
    if before and after[-len(before) :] == before and len(after) > len(before):
        return after[: -len(before)]
    if scrolled:  # a virtual list drops rows at the top as it gains others
        for start in range(1, len(before)):
            if after[: len(before) - start] == before[start:]:
                return after[len(before) - start :]
        return [entry for entry in after if entry not in before]
    return after


def any_unread(texts: Iterable[str], read: Iterable[Entry]) -> bool:
    """Whether a hidden row has a text that is not among the entries that were read."""
    known = {"", *("".join(words(entry.text)) for entry in read)}
    return any("".join(words(text)) not in known for text in texts)


def offers_more(controls: Iterable[str]) -> bool:
    """Whether one of these names is that of a control that shows further rows."""
    return any(_NEXT.fullmatch(" ".join(name.split())) for name in controls)


def counts_more(texts: Iterable[str], read: int) -> bool:
    """Whether a text such as "1-5 of 12" or "Page 1 of 3" tells of more than was read."""
    for text in texts:
        if (total := _TOTAL.search(text)) and int(total[1] or total[2]) > read:
            return True
        if (page := _PAGE.search(text)) and int(page[1]) < int(page[2]):
            return True
    return False
