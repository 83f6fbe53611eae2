"""The question about a doubtful entry, on a real terminal and off one."""

import os
import pty
import subprocess
import sys

import pytest

ASK = """
import asyncio, os, sys
from rich.console import Console
from memdrill.cli.progress import Progress
from memdrill.products.owner_question import OwnerQuestion
if sys.stdin.isatty():
    os.close(os.open(os.ttyname(0), os.O_RDWR))  # makes it this session's terminal
question = OwnerQuestion.to_delete("app", "[b]Lives\\x1b[2J in Cheltenham.")
with Progress(Console(stderr=True)) as progress:
    print(asyncio.run(progress.ask_person(question)))
"""
COMMAND = [sys.executable, "-c", ASK]


def read_until(terminal, end):
    shown = b""
    while end not in shown:
        shown += os.read(terminal, 4096)
    return shown


@pytest.mark.skipif(sys.platform != "linux", reason="It opens a Linux pseudo-terminal.")
def test_only_a_yes_or_no_typed_after_the_entry_is_shown_counts(monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    terminal, own = pty.openpty()
    os.write(terminal, b"y\n")
    streams = {"stdin": own, "stderr": own, "stdout": own}
    with subprocess.Popen(COMMAND, **streams, start_new_session=True):
        os.close(own)
        shown = read_until(terminal, b"[y/n]")
        os.write(terminal, b"\n")
        read_until(terminal, b"[y/n]")
        os.write(terminal, b"No\n")
        assert b"False" in read_until(terminal, b"e\r\n")
    os.close(terminal)
    assert b"[b]Lives" in shown and b"\x1b[2J" not in shown


def test_a_pipe_is_no_person():
    done = subprocess.run(COMMAND, input="y\n", capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None\n", "")
