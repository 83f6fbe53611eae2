"""JUnit XML, valid by the `junit-10.xsd` that Jenkins and pytest use."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from memdrill.results.outcome import JunitCase
from memdrill.text.words import printable

_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def to_junit(cases: Sequence[JunitCase]) -> bytes:
    root = ElementTree.Element("testsuites", _totals(cases), name="memdrill")
    del root.attrib["skipped"]  # the schema allows it only on a single suite
    for name in dict.fromkeys(case.suite for case in cases):
        own = [case for case in cases if case.suite == name]
        suite = ElementTree.SubElement(root, "testsuite", _totals(own), name=_legal(name))
        suite.extend([_element(case) for case in own])
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _totals(cases: Sequence[JunitCase]) -> dict[str, str]:
    results = [case.result for case in cases]
    counts = {total: str(sum(r == result for r in results)) for total, result in _TOTALS.items()}
    return {"tests": str(len(cases)), **counts}


def _element(case: JunitCase) -> ElementTree.Element:
    element = ElementTree.Element("testcase", classname=_legal(case.suite), name=_legal(case.name))
    if case.result == "passed":
        ElementTree.SubElement(element, "system-out").text = _legal(case.message)
    else:
        result = ElementTree.SubElement(element, case.result, message=_legal(case.message))
        result.text = _legal("\n".join(case.detail))
    return element


def _legal(text: str) -> str:
    """XML cannot hold these characters at all, not even escaped."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
