import io
from dataclasses import replace

import pytest
from PIL import Image

from game.lab.charts import render
from game.lab.comparison import chart, compare, sweep
from game.lab.figures import distance, duration, memory
from game.lab.samples import grouped, spread
from game.nav.searches.request import Options


@pytest.fixture(scope="module")
def samples():
    return tuple(compare(sweep([(4, 4), (16, 16)], 3, 1, "prim", 0.3), ["bfs", "dfs"], Options()))


def test_a_sweep_gives_every_solver_the_same_mazes(samples):
    groups = grouped(samples)
    assert [len(repeats) for repeats in groups.values()] == [3] * 4
    assert [run.optimum for run in groups[(16, 16), "dfs"]] == [run.length for run in groups[(16, 16), "bfs"]]
    small, large = (spread(groups[size, "bfs"], "expanded") for size in ((4, 4), (16, 16)))
    assert small.high < large.low <= large.median <= large.high


@pytest.mark.parametrize("lines", [False, True])
@pytest.mark.parametrize("count", [2, 12])
def test_charts_of_runs_that_found_nothing(samples, count, lines):
    failed = tuple(replace(sample, status="no-path", steps=None) for sample in samples[:count])
    picture = render(chart(failed, "steps", lines, r"$\broken{$ 迷路.map"), "png", (400, 300), 1)
    assert Image.open(io.BytesIO(picture)).size == (400, 300)
    assert b"no path" in render(chart(failed, "steps", lines), "svg")


def test_figures_round_into_the_next_unit():
    assert [duration(seconds) for seconds in (4.2e-6, 0.0009999, 12.34, 5000)] == [
        "4.2 µs",
        "1 ms",
        "12.3 s",
        "5,000 s",
    ]
    assert [memory(count) for count in (0, 999, 1500, 2.5e6)] == ["0 B", "999 B", "1.5 kB", "2.5 MB"]
    assert [distance(length) for length in (100, 2**0.5)] == ["100", "1.41"]
