import pytest

from game.files import InputError
from game.lab.comparison import chart, compare, sweep
from game.nav.searches.request import Options
from game.ui.child import start_child
from game.ui.lab.plotter import Plotter, serve


def test_a_plotter_that_has_died_says_so_and_can_start_again():
    drawn = chart(compare(sweep([(3, 3)], 1, 0, "prim", 0), ["bfs", "dfs"], Options()), "steps", False, "Лабиринт")
    plotter = Plotter()
    plotter.start()
    plotter.stop()
    with pytest.raises(InputError, match="has stopped"):
        plotter.render(drawn, "svg")
    plotter.start()
    assert "Лабиринт".encode() in plotter.render(drawn, "svg")
    plotter.stop()


def test_the_child_ends_when_the_window_is_gone():
    assert start_child(serve).communicate(timeout=120)[0] == b""
