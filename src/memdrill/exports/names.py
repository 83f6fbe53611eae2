"""Masking a path in an export or data folder, since a file may be named after a private chat."""

import re
from collections.abc import Collection, Iterable, Mapping

from memdrill.text.words import words

# The usual names of the parts of an export or a data folder.
_ORDINARY = """
account accounts activity all app apps archive assets attachments backup batch chat chats
conversation conversations data database export exports feedback file files history index inner
instructions log logs memories memory message messages metadata my myactivity nested notes outer
part personalisation personalization preferences profile project projects prompts saved search
settings shared store summary takeout thread threads user users
agent agents bin cache chroma default session sessions state storage vector vectors workspace
chatgpt claude copilot gemini grok mistral openai perplexity
bz2 csv db docx eml gz htm html js json jsonl mbox md ndjson sqlite sqlite3 tar tgz tsv txt xlsx
xml xz yaml yml zip
"""
_KEPT = frozenset(_ORDINARY.split())
_LONGEST = 200


def own_words(subjects: Mapping[str, Iterable[str]], *names: str) -> set[str]:
    """The words of the drill's values and subjects, and of these names."""
    terms = (term for value, said in subjects.items() for term in (value, *said))
    return {word for term in (*terms, *names) for word in words(term)}


def masked(path: str, own: Collection[str]) -> str:
    """The path with "…" for each word that is neither the drill's nor usual in an export."""

    def kept(token: re.Match[str]) -> str:
        known = all(word in _KEPT or word in own for word in words(token[0]))
        counter = token[0].isdecimal() and len(token[0]) <= 3
        return token[0] if token[0].isalnum() and (known or counter) else "…"

    tokens = re.sub(r"[^\s/._-]+", kept, " ".join(path.split()))
    return re.sub(r"…(?:[ _-]*…)+", "…", tokens)[-_LONGEST:]
