"""Showing Markdown that a product wrote. HTML, links and images in it stay text."""

import re

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(
    ["link", "image", "autolink", "reference"]
)
# Two private characters carry a passage's ends through the rendering.
_OPEN, _CLOSE = "\ue000", "\ue001"
_LETTERS = re.compile(r"[^\W\d_](?:.*[^\W_])?", re.S)  # syntax at either end must stay outside
_MARKED = re.compile(f"{_OPEN}(.*){_CLOSE}", re.S)
_BETWEEN_TAGS = re.compile(r"(?:\A|(?<=>))(?=\s*[^<\s])[^<]+")
_HEADING = re.compile(r"<(/?)h\d>")


def to_html(markdown: str, passage: str = "") -> str:
    """`passage`, a part of the Markdown, is marked. Headings stay out of the page's outline."""
    text = markdown.replace(_OPEN, "").replace(_CLOSE, "")
    if (letters := _LETTERS.search(passage)) and passage in text:
        marked = passage.replace(letters[0], f"{_OPEN}{letters[0]}{_CLOSE}", 1)
        text = text.replace(passage, marked, 1)
    html = _HEADING.sub(lambda tag: "</b></p>" if tag[1] else "<p><b>", _MARKDOWN.render(text))
    html = _MARKED.sub(lambda part: _BETWEEN_TAGS.sub(r"<mark>\g<0></mark>", part[1]), html)
    return html.replace(_OPEN, "").replace(_CLOSE, "")
