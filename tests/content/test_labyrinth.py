"""Floors that are laid out along a route."""

import numpy as np
import pytest

from game.bots.match import BOTS, play
from game.content.files.problems import doubts, problems
from game.content.generation.floors import maze_floor, populate
from game.content.generation.labyrinth import DANGERS, LONGEST
from game.content.level import characters, holds, locate, start_battle
from game.mazes import GENERATORS, generate
from game.nav import Board, distance_field


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("dark", [False, True])
def test_every_maze_becomes_a_sound_floor_on_the_same_walls(generator, dark):
    for seed, (width, height, braid) in enumerate([(3, 3, 1), (1, 40, 0), (7, 5, 0), (15, 10, 0), (20, 20, 0.5)]):
        board = generate(width, height, seed, generator, braid)
        level = populate(board, seed, dark=dark)
        assert [*problems(level), *doubts(level)] == []
        assert np.array_equal(~holds(characters(level.map), "#%["), board.passable)
        assert level == populate(board, seed, dark=dark)


def digging_steps(level):
    grid = characters(level.map)
    return distance_field(Board(~holds(grid, "#")), locate(grid, "@")), grid


def test_the_clock_the_water_and_the_nests_grow_with_the_route():
    small, middling, large = (maze_floor(*size, 1) for size in ((11, 9), (30, 20), (90, 60)))
    for measure in (lambda level: level.rounds), (lambda level: level.flood), (lambda level: level.map.count("N")):
        assert measure(small) < measure(middling) < measure(large)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_floor_crosses_its_board_with_no_long_empty_stretch(seed):
    steps, grid = digging_steps(maze_floor(60, 40, seed))
    to_stairs = steps[holds(grid, ">")].item()
    assert to_stairs >= 0.9 * steps.max()
    nests = np.sort(steps[holds(grid, "N")])
    assert np.diff([0, *nests, to_stairs]).max() <= 40


def test_the_route_is_capped_on_a_huge_board():
    steps, grid = digging_steps(maze_floor(400, 400, 1))
    assert LONGEST - 10 <= steps[holds(grid, ">")].item() <= LONGEST


def test_more_danger_means_more_creatures_and_less_time():
    levels = [populate(generate(15, 10, 3), 3, danger) for danger in DANGERS]
    kinds = start_battle(levels[0]).catalog.kinds
    health = [sum(kinds[key].hp for wave in level.waves for key in wave.creatures) for level in levels]
    assert health == sorted(set(health))
    assert [level.rounds for level in levels] == sorted({level.rounds for level in levels}, reverse=True)


def test_the_dark_allows_time_for_wrong_turns():
    boards = [generate(30, 20, seed) for seed in range(4)]
    assert sum(populate(board, 0, dark=True).rounds - populate(board, 0).rounds for board in boards) > 10


@pytest.mark.parametrize(("size", "floors"), [((7, 5), 10), ((15, 10), 15), ((30, 20), 5)])
def test_the_planner_clears_most_floors(size, floors):
    states = [start_battle(maze_floor(*size, seed)) for seed in range(floors)]
    for state in states:
        list(play(state, BOTS["planner"], 0, 500))
    assert sum(state.outcome == "won" for state in states) >= 0.6 * floors
