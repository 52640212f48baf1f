import json

import pytest

from game.files import Document
from game.lab.scenarios import answer_all
from game.mazes.formats.movingai import read_scenario
from game.nav import shortest_path
from game.nav.searches.request import Options


def test_sampled_rows_of_every_published_scenario(corpus):
    scenarios = json.loads((corpus / "expected.json").read_text())["movingai"]
    assert len(scenarios) >= 12
    for name, expected in scenarios.items():
        samples = {sample["line"]: sample for sample in expected["samples"]}
        problems = [problem for problem in read_scenario(Document.read(corpus / name)) if problem.line in samples]
        assert len(problems) == len(samples)
        for problem, run in answer_all(problems, "astar", Options(diagonal=True)):
            assert run.length == pytest.approx(problem.listed, abs=0.006)
            straight = shortest_path(problem.board, problem.start, problem.goal)
            assert len(straight) - 1 == samples[problem.line]["four_connected"]
