from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.files import InputError
from game.mazes.contest import centre, neighbour
from game.mazes.contest_generation import generate_contest
from game.mouse.courses import Course, shipped
from game.nav import Board, distance_field, shortest_path


def assert_keeps_the_contest_rules(maze):
    tiles = maze.board.passable
    assert maze.walls[0, 0].tolist() == [False, True, True, True]
    assert maze.goal_cells == centre(maze.width, maze.height)
    exits = [neighbour((x, y), way) for x, y in maze.goal_cells for way in range(4) if not maze.walls[y, x, way]]
    assert sum(cell not in maze.goal_cells for cell in exits) == 1
    assert (distance_field(maze.board, [maze.start])[tiles] >= 0).all()
    for x, y in product(range(2, 2 * maze.width, 2), range(2, 2 * maze.height, 2)):
        if (x, y) != (maze.width, maze.height):  # the post in the middle of a goal of four cells
            assert not (tiles[y - 1, x] and tiles[y + 1, x] and tiles[y, x - 1] and tiles[y, x + 1])
    assert any(has_a_way_round(maze, point) for point in shortest_path(maze.board, maze.start, maze.goals[0])[1:-5:2])


def has_a_way_round(maze, point):
    tiles = maze.board.passable.copy()
    tiles[point[1], point[0]] = False
    return distance_field(Board(tiles), maze.goals)[maze.start[1], maze.start[0]] > 0


@given(st.integers(5, 20), st.integers(5, 20), st.integers(0, 10**6))
@example(5, 5, 0)
@example(6, 6, 0)
@example(5, 128, 0)
def test_generated_mazes_keep_the_contest_rules(width, height, seed):
    assert_keeps_the_contest_rules(generate_contest(width, height, seed))


@pytest.mark.parametrize("path", shipped(), ids=lambda path: path.name)
def test_shipped_mazes_keep_the_contest_rules(path):
    assert_keeps_the_contest_rules(Course.open(path).maze)


def test_one_seed_gives_one_maze():
    assert generate_contest(seed=4) == generate_contest(seed=4) != generate_contest(seed=5)


def test_a_size_with_no_room_is_refused():
    with pytest.raises(InputError, match="5 to 128 cells a side, not 4x16"):
        generate_contest(4, 16)
