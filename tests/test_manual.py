"""The manual's examples, as a reader would copy them."""

import re
import shlex
from pathlib import Path

import pytest
import typer
import yaml

from memdrill.cli import app
from tests import plans
from tests.commands import command
from tests.records import World

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def examples(language, wanted=lambda text: True):
    return [
        pytest.param(text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(blocks(page, language))
        if wanted(text)
    ]


def is_whole_file(text):
    """A server's plan with no driver is for `doctor`. tests/real follows that tutorial."""
    whole = re.search(r"^(products|steps|layers|kinds|extends):", text, re.MULTILINE)
    return bool(whole) and ("server:" not in text or "driver:" in text)


@pytest.mark.parametrize("text", examples("yaml", is_whole_file))
def test_a_plan_protocol_driver_or_pool_is_valid(text, tmp_path, monkeypatch):
    for name in re.findall(r"\$\{(\w+)\}", text):
        monkeypatch.setenv(name, "someone@people.example")
    for product in yaml.safe_load(re.sub(r"\$\{\w+\}", "x", text)).get("products", ()):
        _make_what_it_names(product, tmp_path)
    (tmp_path / "example.yaml").write_text(text)
    done = command("check", tmp_path / "example.yaml")
    assert done.status == 0, done.err


def _make_what_it_names(product, folder):
    """The files that an earlier step of the page would have left beside the plan."""
    recorded = {"name": "own", "extends": "sandbox", "url": "http://127.0.0.1:1"}
    if product.get("driver", "").endswith(".yaml"):
        plans.write(folder / product["driver"], recorded)
    if "data_folder" in product:
        (folder / product["data_folder"]).mkdir(parents=True)
    if "server" in product:
        (program := folder / product["server"]["command"][0]).parent.mkdir(parents=True)
        program.touch(0o755)


@pytest.mark.parametrize("text", examples("(?:sh|console)", lambda text: "memdrill " in text))
def test_a_command_and_its_flags_exist(text):
    commands = typer.main.get_command(app).commands
    lines = re.findall(r"(?:^|[$|] |\.\.\. )memdrill ([^#|<>\n]*)", text, re.MULTILINE)
    for name, *arguments in (shlex.split(line.rstrip("\\ ")) for line in lines):
        flags = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert {word for word in arguments if word.startswith("--")} <= flags, name


def test_the_python_example_gives_its_tables(tmp_path, monkeypatch):
    world = World(tmp_path, ["sound"])
    world.plan()
    monkeypatch.chdir(tmp_path)
    names = {}
    world.call(lambda _: exec(blocks(ROOT / "docs/python.md", "python")[0], names))
    assert set(names["run"].scores.verdict) == {"pass"}
