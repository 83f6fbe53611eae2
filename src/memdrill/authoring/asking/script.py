"""Writing what a person did as the commands of a `--script`. Nothing that was typed is kept."""

from collections.abc import Mapping, Sequence

import yaml

from memdrill.authoring.asking.actions import Demonstration, PageAction, first_address
from memdrill.authoring.asking.person import PageQuestion
from memdrill.spec.driver_writing import relative

HEADING = "# The answers to `memdrill record`. Give this file as --script to replay them.\n"


def commands_of(shown: Demonstration, question: PageQuestion, url: str) -> list[str]:
    actions, lines = list(shown.actions), list[str]()
    if address := first_address(shown):
        actions.insert(0, PageAction(kind="goto", url=address))
    names = dict.fromkeys(a.locator for a in shown.of("fill") if not a.password)
    variables = {box: f"FIELD_{number}" for number, box in enumerate(names, 1)}
    variables |= dict.fromkeys(list(names)[:1], "EMAIL")
    for action in actions:
        target = action.locator.replace("${", "$${")
        if action.in_row and not question.chat:
            target = f"{{row}} >> {target}"
            lines += [] if "hover {row}" in lines else ["hover {row}"]
        lines += [f"hover {action.hover}"] if action.hover else []
        if action.kind == "goto":
            # A link that signs in has its secret in the query.
            address = action.url.partition("?")[0] if question.signs_in else action.url
            lines.append(f"goto {relative({'goto': address}, url)['goto']}")
        elif action.kind == "press":
            lines.append(f"press {action.key}")
        elif action.kind == "fill" and (action.password or question.signs_in):
            name = "PASSWORD" if action.password else variables[action.locator]
            lines.append(f"fill {target} = ${{{name}}}")
        elif action.kind == "fill" and (question.writes or question.mark):
            _add_write(lines, f"write {target}")
        elif action.kind != "fill":
            lines.append(f"{'point' if action.kind == 'point' else 'click'} {target}")
    return lines


def _add_write(lines: list[str], write: str) -> None:
    """`write` types the whole text, however many goes and line breaks the person took."""
    if lines[-2:] == [write, "press Enter"]:
        lines.pop()
    if lines[-1:] != [write]:
        lines.append(write)


def script_text(commands: Mapping[str, Sequence[str]]) -> str:
    answers = {name: list(lines) for name, lines in commands.items()}
    return HEADING + yaml.safe_dump(answers, sort_keys=False, allow_unicode=True, width=10_000)
