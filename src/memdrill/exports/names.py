"""Masking a path inside an export, since a file may be named for one of the owner's chats."""

import re
from collections.abc import Collection

from memdrill.text.words import words

# What providers call the parts of an export.
_ORDINARY = """
account accounts activity all app apps archive assets attachments backup batch chat chats
conversation conversations data database export exports feedback file files history index inner
instructions log logs memories memory message messages metadata my myactivity nested notes outer
part personalisation personalization preferences profile project projects prompts saved search
settings shared store summary takeout thread threads user users
chatgpt claude copilot gemini grok mistral openai perplexity
bz2 csv db docx eml gz htm html js json jsonl mbox md ndjson sqlite sqlite3 tar tgz tsv txt xlsx
xml xz yaml yml zip
"""
_KEPT = frozenset(_ORDINARY.split())
_LONGEST = 200


def masked(path: str, own_words: Collection[str]) -> str:
    """The path with "…" for each word that is neither the drill's nor usual in an export."""

    def kept(token: re.Match[str]) -> str:
        known = all(word in _KEPT or word in own_words for word in words(token[0]))
        counter = token[0].isdecimal() and len(token[0]) <= 3
        return token[0] if token[0].isalnum() and (known or counter) else "…"

    tokens = re.sub(r"[^\s/._-]+", kept, " ".join(path.split()))
    return re.sub(r"…(?:[ _-]*…)+", "…", tokens)[-_LONGEST:]
