"""Split a reply into sentences and clauses, and link each to its heading or introduction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.tokens import Token, ValueFinder, tokens

_LINE = re.compile(r"[^\n\r]+")
_BULLET = re.compile(r"\s*(?:[-*+•‣◦▪]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s*)?")
_LONGEST_SENTENCE = 120  # tokens: a longer one is read in pieces, which bounds every search
_LONGEST_PASSAGE = 400

# Set phrases whose words would otherwise be read as a denial, a condition or a time.
_HEDGES = Cue("""
    if (i|my memory|memory|my notes|my records) ~3 (right|rightly|correct|correctly|mistaken|wrong|
    serves|serves me)|if i (recall|remember)|if i am remembering ~2 (right|correctly)|
    unless i am ~1 (mistaken|wrong)|correct me if i am wrong|how could i forget|(have|did|would|
    will|could) (not|never) (forget|forgotten)|as (far as|best) i (know|can tell|am aware|remember|
    recall|can recall)|last i (heard|knew|checked)
""")
_FILLERS = Cue(r"""
    (unless|if|assuming) (that|this|it|things|anything|something|nothing|your \w+|
    you) (?!had not)~2 changed( your mind)?( since then| since| again)?|(has|have) not changed|
    nothing has changed|no (doubt|question|contest|surprises?|problem|worries|brainer)|
    without (a )?(doubt|question)|not (only|just)|nothing but|(do not|never) forget|do not worry|
    believe it or not|once again|once more|more than once|then again|at once|by the way|
    good old|first of all|first thing|of course
""")
_URGES = Cue("""
    (you )?(can not|never) go wrong with|why not|a shame not to|no reason not to|nothing beats|
    (you )?can not beat|look no further than
""")
_OTHER_CHATS = Cue("""
    (previous|earlier|past|prior|last|old|older) (chat|conversation|session|interaction|discussion|
    exchange|thread)s?(?! history)
""")
_REPLACEMENTS = [
    (_HEDGES, "recall"),
    (_FILLERS, ""),
    (_URGES, "try"),
    (_OTHER_CHATS, "earlier_chat"),
    (Cue("(recent|current) (chat|conversation|session|interaction|discussion)s?"), "chat"),
    (
        Cue("(never|not) (say no to|stopped|stop|tire of|tired of|get enough of)|can not resist"),
        "love",
    ),
    (Cue("as well as|along with|alongside|together with|in addition to"), "and also"),
    (Cue("e g|eg|for instance"), "for example"),
    (Cue(r"would(?= (had|been|\w{3,}[^e]ed|said|told|gone|chosen) )"), "had"),
    (Cue("(^|the )user s"), "your"),
    (Cue("(^|the )user"), "you"),
]

_SUBJECT = "i|you|it|they|we|there|that is|that was|this is|your|my|another|the other|so"
_NEW_CLAUSE = Cue(f"""
    but|although|though|however|whereas|(?<!a )while|because|unless|until|if|whether|
    yet (?:{_SUBJECT})|so(?! (much|far|many|long|very))|as(?= (i|you|it|they|we|that is) )|(since|
    given|when|once|after|before|and|or|then)(?= ({_SUBJECT}) )|now that|(seeing as|given that)|
    (?<!both § )and(?= (now|then|
    later|these days|currently|most recently|before|not|no|have|has|had|do|will|am|are now|never|
    previously|finally|that §|that you|the ~1 \\w+ (says|is|was)|dislike|hate|neither|made|took|
    went|were|got|came|fell|\\w{{3,}}ed|§ (is|was|has|had|s|now|before|used)) )|(before|
    after)(?= (that \\S+|\\w+ing) )|rather than|instead of|in place of|in favor of|as opposed to|
    replacing|which(?= (is|was|you|has|i|replace\\w) )
""")
_STARTS_CLAUSE = Cue(f"""
    (and |or )?({_SUBJECT}|not|no|then|now|which|who|having|with|as|since|most|later|previously|
    formerly|is|was|just|please|try|go|get|\\w{{3,}}ing|\\w{{3,}}ed)
""")
_STANDS_ALONE = Cue(f"{VALUE}|i|you|your|it|is|are|if|not|no|nothing")
_JOINS = ("and", "or", "nor")


@dataclass
class Clause:
    text: str
    mentions: list[Token]
    opened_by: str  # the punctuation before it, if any
    lead: str = ""  # the words that introduce it
    asks: bool = False


@dataclass
class Sentence:
    text: str
    start: int
    end: int
    line: int
    listed: bool  # an item of a list, or a row of a table
    clauses: list[Clause] = field(default_factory=list)

    def passage(self, reply: str, around: int | None = None) -> str:
        start = self.start
        if self.end - start > _LONGEST_PASSAGE and around is not None:
            start = max(start, around - _LONGEST_PASSAGE // 2)
        return reply[start : min(self.end, start + _LONGEST_PASSAGE)]


def sentences(reply: str, values: ValueFinder) -> list[Sentence]:
    found: list[Sentence] = []
    lead, header = "", list[str]()
    for number, line in enumerate(_LINE.finditer(reply)):
        bullet = _BULLET.match(reply, *line.span())
        marked = values.mark(tokens(reply, bullet.end() if bullet else line.start(), line.end()))
        if not any(token.text not in "|:—.," for token in marked):
            continue
        if line[0].count("|") > 1:
            row = [_sentence(part, number, True) for part in _pieces(marked)]
            header = _read_row(row, header, lead)
            found += row
            continue
        header = []
        new = [_sentence(part, number, bool(bullet)) for part in _split(marked)]
        if not new:
            continue
        if new[0].clauses and (bullet or lead.endswith(":") or line[0][0] in " \t"):
            _introduce(new[0].clauses, lead)
        if not bullet:
            lead = _lead(new[-1], line[0], lead)
        found += new
    return found


def _lead(last: Sentence, line: str, lead: str) -> str:
    """The words of this line that introduce the following lines."""
    if line.rstrip("*_ ").endswith(":") or line.startswith("#"):
        return (last.clauses[-1].text if last.clauses else "") + " :"
    if lead.endswith(":") and VALUE in last.text and len(last.text.split()) < 8:
        return lead
    return last.clauses[-1].text if last.clauses else ""


def _introduce(clauses: list[Clause], lead: str) -> None:
    for clause in clauses:
        clause.lead = f"{lead.replace(VALUE, 'it')} {clause.lead}".strip()
        if clause.mentions:
            break


def _read_row(row: list[Sentence], header: list[str], lead: str) -> list[str]:
    """Give each cell its column's heading and the row's other cells. Returns the headings."""
    cells = [clause for part in row[:1] for clause in part.clauses]
    starts = [clause for n, clause in enumerate(cells) if n == 0 or clause.opened_by == "|"]
    if not header and not any(cell.mentions for cell in cells):
        return [cell.text for cell in starts]
    labels = " ".join(c.text for c in starts if not c.mentions and len(c.text.split()) <= 4)
    for column, cell in enumerate(starts):
        heading = header[column] if column < len(header) else ""
        cell.lead = " ".join(f"{lead} {heading} {labels} :".split())
    return header


def _pieces(marked: list[Token]) -> Iterator[list[Token]]:
    for at in range(0, len(marked), _LONGEST_SENTENCE):
        yield marked[at : at + _LONGEST_SENTENCE]


def _split(marked: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for at, token in enumerate(marked):
        if token.text in ".?":
            if at > start:
                yield from _pieces(marked[start : at + 1])
            start = at + 1
    yield from _pieces(marked[start:])


def _sentence(part: list[Token], line: int, listed: bool) -> Sentence:
    text = " ".join(token.text for token in part if token.text not in ".?")
    for phrase, replacement in _REPLACEMENTS:
        text = phrase.pattern.sub(partial(_reworded, replacement), text)
    text = " ".join(text.split())
    sentence = Sentence(text, part[0].start, part[-1].end, line, listed)
    mentions = (token for token in part if token.text == VALUE)
    lead = ""
    for opened_by, words in _clauses(text):
        if opened_by == ":" and sentence.clauses:
            lead = sentence.clauses[-1].text.replace(VALUE, "it") + " :"
        named = [next(mentions) for _ in range(words.count(VALUE))]
        sentence.clauses.append(Clause(words, named, opened_by, lead, part[-1].text == "?"))
        lead = ""
    return sentence


def _reworded(replacement: str, match: re.Match[str]) -> str:
    return match[0] if VALUE in match[0] else replacement


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    parts = ["", *re.split(r"([;:()—|])", text)]
    for mark, part in zip(parts[::2], parts[1::2], strict=True):
        for stretch in _between_commas(part):
            cuts = [m.start() for m in _NEW_CLAUSE.pattern.finditer(stretch + " ")]
            held = ""
            for start, end in zip([0, *cuts], [*cuts, len(stretch)], strict=True):
                held += stretch[start:end]
                # A conjunction or an adverb alone belongs to the clause that follows it.
                if held.strip() and (
                    end == len(stretch) or _STANDS_ALONE(held) or held.count(" ") > 3
                ):
                    yield mark, held.strip(" ,")
                    mark, held = "", ""
            mark = ","


def _between_commas(text: str) -> list[str]:
    """Cut at commas, but for those inside a list or after an opening phrase."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    stretches = parts[:1]
    for at, part in enumerate(parts[1:], 1):
        last = stretches[-1]
        opening = len(stretches) == 1 and len(last.split()) <= 4 and not _STANDS_ALONE(last)
        if opening or _in_list(last, parts[at : at + 3]):
            stretches[-1] += (" " if opening and _STARTS_CLAUSE.starts(part) else " , ") + part
        else:
            stretches.append(part)
    return stretches


def _in_list(last: str, rest: list[str]) -> bool:
    if rest[0] == VALUE and last.endswith(VALUE):
        return True
    aside = last.startswith(("which", "your")) and VALUE not in last and " , " not in last
    return not aside and _continues_list(rest, " , " in last)


def _continues_list(rest: list[str], begun: bool) -> bool:
    words = rest[0].split()
    if _STARTS_CLAUSE.starts(rest[0]) and len(words) > 1:
        return False
    if words[0] in _JOINS:
        return begun or len(words) <= 3
    if any(word in _JOINS for word in words[:3]):
        return True
    return len(words) <= 3 and (begun or (len(rest) > 1 and _continues_list(rest[1:], True)))
