"""Printing into pipes and narrow encodings."""

import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.mouse.mazes import WORKED_EXAMPLE


@pytest.fixture(autouse=True)
def maze(tmp_path):
    (tmp_path / "Яé.txt").write_text(WORKED_EXAMPLE)


def start(tmp_path, command, env=None):
    words = [sys.executable, ROOT / "main.py", *command.split()]
    return subprocess.Popen(words, cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.mark.parametrize(
    ("encoding", "command"),
    [("cp1252", "compare Яé.txt -a bfs"), ("cp437", "mouse Яé.txt"), ("cp1252", "check Яé.txt")],
)
def test_a_code_page_gets_the_letters_that_it_has(tmp_path, encoding, command):
    out, errors = start(tmp_path, command, os.environ | {"PYTHONIOENCODING": encoding}).communicate()
    assert "?é.txt" in out.decode(encoding), errors


def test_a_pipe_gets_utf_8(watershed):
    assert watershed("check", "Яé.txt").stdout.startswith("Яé.txt: ok")
    assert "Я.txt: cannot read it" in watershed("check", "Я.txt").stderr


@pytest.mark.parametrize("command", ["solve Яé.txt --json", "field Яé.txt --from 1,1", "mouse Яé.txt"])
def test_a_reader_that_has_gone_ends_the_command_quietly(tmp_path, command):
    with start(tmp_path, command) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1
