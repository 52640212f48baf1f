"""Fields, routes and steps, against scipy's Dijkstra and tcod's."""

import math

import numpy as np
import pytest

from game.nav import Board, NavigationService, distance_field, downhill, flee_field, shortest_path
from tests.nav.peers import cost_of_walk, costs_of, samples, scipy_field, scipy_way_in, tcod_field

SAMPLES = list(samples(120))
both_ways = pytest.mark.parametrize("diagonal", [False, True])


def assert_close(field, expected):
    np.testing.assert_allclose(field, expected, rtol=0, atol=1e-5)


@both_ways
@pytest.mark.parametrize(("count", "limit"), [(1, None), (3, None), (1, 0), (2, 12.5)])
def test_fields_agree_with_scipy(diagonal, count, limit):
    for board, points in SAMPLES:
        expected = (scipy_way_in if diagonal else scipy_field)(board, points[:count], diagonal)
        if limit is not None:
            expected[expected > limit] = -1
        field = distance_field(board, points[:count], diagonal, limit)
        assert field.dtype == (np.float64 if diagonal else np.int32)
        assert_close(field, expected)
        assert_close(NavigationService().nearest(board, points[:count], diagonal=diagonal, limit=limit), expected)


@both_ways
def test_routes_cost_what_scipy_says(diagonal):
    for board, (start, *goals) in SAMPLES:
        expected = scipy_field(board, [start], diagonal)
        for goal in goals:
            path = shortest_path(board, start, goal, diagonal)
            assert (path is None) == (expected[goal[::-1]] < 0)
            if path is not None:
                assert (tuple(path[0]), tuple(path[-1])) == (start, goal)
                assert_close(cost_of_walk(board, path, diagonal), expected[goal[::-1]])


@both_ways
def test_the_way_down_costs_what_the_cheapest_route_does(diagonal):
    for board, (source, *creatures) in SAMPLES:
        field = distance_field(board, [source], diagonal, limit=20 * board.dearest)
        for at, row in zip(creatures, downhill(field.copy(), creatures), strict=True):
            step = downhill(field, at)
            assert row == (step or at)
            assert (step is None) == (field[at[::-1]] <= 0)
            if step:
                walk = [at, step]
                while step := downhill(field, step):
                    walk.append(step)
                best = shortest_path(board, at, source, diagonal)
                assert_close(cost_of_walk(board, walk, diagonal), cost_of_walk(board, best, diagonal))


def test_offsets_agree_with_tcod():
    for board, points in SAMPLES:
        offsets = dict(zip(points, (-4, 0, 7), strict=False))
        raised = {point: offset - min(0, *offsets.values()) for point, offset in offsets.items()}
        assert_close(NavigationService().nearest(board, offsets, offsets.values()), tcod_field(board, raised))


def test_fleeing_is_the_field_turned_over_and_searched_again_by_tcod():
    for board, points in SAMPLES:
        board = Board(board.passable)
        danger = tcod_field(board, dict.fromkeys(points[:2], 0))
        turned = {(x, y): round(1.2 * (danger.max() - danger[y, x])) for y, x in np.argwhere(danger >= 0)}
        assert_close(flee_field(board, points[:2]), tcod_field(board, turned))


@both_ways
def test_whoever_flees_comes_to_rest_where_no_step_is_safer(diagonal):
    for board, (threat, at, *_) in SAMPLES:
        field = flee_field(board, [threat], diagonal)
        danger = np.pad(distance_field(Board(board.passable), [threat], diagonal), 1)
        while step := downhill(field, at):
            at = step
        x, y = at
        if danger[y + 1, x + 1] >= 0:
            assert danger[y + 1, x + 1] == max(*danger[y + 1, x : x + 3], *danger[y : y + 3, x + 1])


def test_a_diagonal_passes_mud_that_is_out_of_range():
    board = Board(np.ones((2, 2)), [[1, 9], [9, 1]])
    field = distance_field(board, [(0, 0)], diagonal=True, limit=2)
    assert field.tolist() == [[0, -1], [-1, costs_of(board)[1, 1] * math.sqrt(2)]]
    assert downhill(field, (1, 1)) == (0, 0)
