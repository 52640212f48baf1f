import numpy as np
import pytest

from game.content.files.boards import level_in, read_source
from game.content.files.problems import problems
from game.content.level import start_battle
from game.files import Document, InputError
from tests.content.samples import CONTEST, LEVEL, MOVING_AI, document, maze, source


def assert_is_a_battle_on_its_own_walls(opened):
    level = opened.as_battle(1)
    assert not list(problems(level))
    assert start_battle(level).outcome is None
    assert np.array_equal(source(level.map).grid.board.passable, opened.grid.board.passable)


def test_a_level_as_a_board_runs_from_its_first_explorer_to_its_stairs():
    grid = source(LEVEL).grid
    assert (grid.start, grid.goals) == ((1, 1), ((5, 3),))
    assert grid.board.passable[2].tolist() == [False, True, False, False, False, True, False]


@pytest.mark.parametrize("text", [maze(9, 6), CONTEST, MOVING_AI, "0 0 1 0 1 1\n1 0 1 1 1 0\n"])
def test_bare_walls_of_any_size_become_a_battle(text):
    assert_is_a_battle_on_its_own_walls(source(text))


@pytest.mark.parametrize("text", ["###\n###\n", "###\n#.#\n###\n"])
def test_walls_with_nowhere_to_walk_are_refused(text):
    with pytest.raises(InputError, match=r"sample\.txt"):
        level_in(document(text), 1)


def test_public_mazes_and_maps_become_battles(corpus):
    mazes = sorted(corpus.glob("mazefiles/*/*.txt"))[::12]
    for path in *mazes, *corpus.glob("mms/*.num"), *corpus.glob("movingai/*/*.map"):
        assert_is_a_battle_on_its_own_walls(read_source(Document.read(path)))
