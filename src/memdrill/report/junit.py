"""JUnit XML, valid by the `junit-10.xsd` that Jenkins and pytest use."""

from collections.abc import Sequence
from xml.etree import ElementTree

from memdrill.report.outcome import JunitCase
from memdrill.report.wording import xml_safe

_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def to_junit(cases: Sequence[JunitCase]) -> bytes:
    root = ElementTree.Element("testsuites", _totals(cases), name="memdrill")
    del root.attrib["skipped"]  # the schema allows it only on a single suite
    for name in dict.fromkeys(case.suite for case in cases):
        own = [case for case in cases if case.suite == name]
        suite = ElementTree.SubElement(root, "testsuite", _totals(own), name=xml_safe(name))
        suite.extend([_element(case) for case in own])
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _totals(cases: Sequence[JunitCase]) -> dict[str, str]:
    results = [case.result for case in cases]
    counts = {total: str(sum(r == result for r in results)) for total, result in _TOTALS.items()}
    return {"tests": str(len(cases)), **counts}


def _element(case: JunitCase) -> ElementTree.Element:
    element = ElementTree.Element(
        "testcase", classname=xml_safe(case.suite), name=xml_safe(case.name)
    )
    if case.result == "passed":
        ElementTree.SubElement(element, "system-out").text = xml_safe(case.message)
    else:
        result = ElementTree.SubElement(element, case.result, message=xml_safe(case.message))
        result.text = xml_safe("\n".join(case.detail))
    return element
