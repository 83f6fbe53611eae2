"""The meaning of each term, for a reader who has never heard of memdrill."""

import re

from memdrill.report.view import ReportView
from memdrill.text.words import words

_VERDICTS = {
    "pass, fail": "the recorded evidence shows that it did, or did not, do what the measure asks.",
    "consistent": "at least three repeats, and two thirds of all, got a pass or a fail, and they "
    "agree. With fewer, a score has too few repeats.",
}
_TERMS = {
    "inconsistent": "some repeats passed and some failed.",
    "inconclusive": "none failed, but fewer than two thirds of the repeats passed. It is no pass.",
    "unscorable": "the step ran, and the evidence does not decide. It is no pass.",
    "untested": "the step did not run, or what it needs did not hold. It is no pass.",
    "guided": "a person worked the product by hand and pasted its replies. memdrill scored "
    "them, and cannot check that they are what the product said.",
    "value": "the invented answer that the product is told, such as a rare colour.",
    "marker": "an invented phrase that a made-up project's checklist must have.",
    "fresh session": "a new chat, which holds none of the earlier messages.",
    "entry": "one item in the product's list of what it remembers.",
    "control": "the same question, asked before teaching or of an account that was never taught.",
    "leak": "the product shows that it knows a value where it should not.",
    "live": "the product could still give the value.",
    "trace": "what the product shows beside a reply of the sources or tools that it used.",
    "follow-up": "one more question in the same chat, to check how a reply is to be read.",
    "temporary chat": "a kind of chat that the product says it does not remember.",
    "layer": "a place where a product keeps things: saved memory, chat history or a profile.",
    "store": "the list of records in which a product keeps its memories.",
    "boundary": "what comes between saving and asking, such as a new chat or a restart.",
    "operation key": "a token sent with a write, by which a store can tell that it is a retry.",
    "acceptance rules": "what the tester decided beforehand that the store may do.",
    "extra repeat": "one more try with a fresh fact, after a failure. It counts only if it leaks.",
}


def terms(view: ReportView) -> dict[str, str]:
    """Each term that this report's measures, verdicts and reasons use."""
    texts = {drill.about for drill in view.drills}
    for product in (each for drill in view.drills for each in drill.products.values()):
        texts |= {*product.particulars, *(note.text for note in product.notes)}
    for cell in view.cells:
        texts |= {cell.measure.about, cell.text, cell.remarks}
        texts |= {score.finding.reason for score in cell.tally.scores}
    used = " ".join(words(" ".join(texts)))
    return _VERDICTS | {
        term: meaning
        for term, meaning in _TERMS.items()
        if re.search(rf"\b{' '.join(words(term))}s?\b", used)
    }
