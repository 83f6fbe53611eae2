"""Reading reports as their readers would, and changing the runs that they are made from."""

import io
import json
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from rich.console import Console

from memdrill.record.reading import read_record
from memdrill.report.markdown import to_markdown
from memdrill.report.page import merged_html, to_html
from memdrill.report.summary import summarize
from memdrill.report.terminal import show_scorecard
from memdrill.report.view import ReportView
from memdrill.results.scores import score_run

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._text = [], []
        self.feed(html)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self._text.append(data)

    def values(self, attribute, tag=None):
        return [a[attribute] for t, a in self.tags if attribute in a and tag in (None, t)]


def html(record):
    return to_html(record, score_run(record))


def results(*records):
    return [result for record in records for result in summarize(record, score_run(record))]


def merged(results):
    return merged_html(ReportView(results), {r.run.folder: f"{r.run.id}.html" for r in results})


def terminal(record, scores=None):
    console = Console(file=io.StringIO(), width=100)
    show_scorecard(console, record, scores or score_run(record))
    return console.file.getvalue()


def everywhere(record, scores=None):
    """The text of the page, of the Markdown and of the terminal."""
    scores = scores or score_run(record)
    markdown = Page(MARKDOWN.render(to_markdown(ReportView(summarize(record, scores))))).text
    return Page(to_html(record, scores)).text, markdown, terminal(record, scores)


def part(source, anchor):
    """The section of a page that has this id."""
    start = source.rindex("<section", 0, source.index(f'id="{anchor}"'))
    return source[start : source.index("</section>", start)]


def append(record, *events):
    """The run, read again with these events at its end."""
    with (record.folder / "events.jsonl").open("a", encoding="utf-8") as file:
        file.writelines(f"{event.model_dump_json()}\n" for event in events)
    return read_record(record.folder)


def rewrite(record, kind, **changes):
    """The run, read again after every event of a kind was changed."""
    path = record.folder / "events.jsonl"
    events = map(json.loads, path.read_bytes().splitlines())
    lines = (json.dumps(event | changes if event["kind"] == kind else event) for event in events)
    path.write_text("".join(f"{line}\n" for line in lines))
    return read_record(record.folder)
