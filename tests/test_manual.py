"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    ]


@pytest.mark.parametrize("block", blocks("python"))
def test_a_python_example_runs(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(block, {})


@pytest.mark.parametrize("block", blocks("sh"))
def test_the_commands_that_need_no_window_run(block, watershed, tmp_path):
    (tmp_path / "mazes").mkdir()
    watershed("maze", "--size", "4x4", "--seed", 1, "--format", "contest", "-o", "mazes/one.txt")
    for line in block.splitlines():
        command, _, output = line.partition("#")[0].partition(">")
        arguments = shlex.split(command)[1:]
        if arguments != ["mouse"] and "--watch" not in arguments:
            result = watershed(*arguments)
            assert result.returncode == 0, (line, result.stderr)
            assert result.stdout or not output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
