"""Generated floors pass the filter, whatever the seed."""

import heapq
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.assets import catalog
from game.content.campaign import DEPTHS, DIFFICULTIES, GENTLE, floors_at, is_boss
from game.content.files.problems import problems
from game.content.generation.floors import HALL, MAZE, generate_floor, maze_floor
from game.content.generation.recipe import KINDS_OF_FLOOR, ordinary
from game.content.level import characters, glyphs, holds, locate
from game.mazes import generate
from tests.oracles import plain_field

seeds = st.integers(0, 10**6)


def route_lengths(grid, start):
    """A cracked wall counts 3; pits are taken as floor, since they are placed after the route is measured."""
    lengths, queue = {}, [(0, start)]
    while queue:
        length, (x, y) = heapq.heappop(queue)
        if (x, y) not in lengths and chr(grid[y, x]) not in "#[":
            lengths[x, y] = length
            for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
                heapq.heappush(queue, (length + (3 if chr(grid[y + dy, x + dx]) == "%" else 1), (x + dx, y + dy)))
    return lengths


def walk(grid, start, end):
    return plain_field(~holds(grid, "#%["), [start])[end[1]][end[0]]


@given(seeds, st.sampled_from([HALL, MAZE]))
def test_the_route_and_the_nests_are_within_their_limits(seed, recipe):
    grid = characters(generate_floor(seed, recipe).map)
    party, (stairs,), seals, nests = (locate(grid, glyph) for glyph in "@>*N")
    out, back = route_lengths(grid, party[0]), route_lengths(grid, stairs)
    assert 24 <= max(out[seal] + back[seal] for seal in seals) <= 28
    assert (len(party), len(seals), len(nests)) == (3, 2, 3)
    assert all(walk(grid, one, other) <= 4 for one, other in combinations(party, 2))
    for nest in nests:
        assert 4 <= min(walk(grid, nest, goal) for goal in (stairs, *seals)) <= 9
        assert min(walk(grid, nest, explorer) for explorer in party) >= 6
    assert all(walk(grid, one, other) >= 4 for one, other in combinations(nests, 2))


@given(seeds)
def test_a_maze_floor_is_perfect_with_shortcuts_to_dig_and_nothing_bare_in_its_dead_ends(seed):
    grid = characters(generate_floor(seed, MAZE).map)
    floor = ~holds(grid, "#%[")
    links = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
    assert links == floor.sum() - 1
    assert sum(steps >= 0 for row in plain_field(floor, locate(grid, ">")) for steps in row) == floor.sum()
    sides = [((x - 1, y), (x + 1, y)) if floor[y, x - 1] else ((x, y - 1), (x, y + 1)) for x, y in locate(grid, "%")]
    assert sum(walk(grid, *pair) - 2 >= 10 for pair in sides) >= 3
    for x, y in locate(grid, "."):
        assert [chr(grid[y + dy, x + dx]) for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))].count("#") < 3


@pytest.mark.parametrize("kind", KINDS_OF_FLOOR, ids="-".join)
def test_every_kind_of_floor_can_be_finished_and_has_at_most_four_kinds(kind):
    for seed in range(25):
        level = generate_floor(seed, ordinary(*kind))
        assert list(problems(level)) == []
        drawn = {key for glyph, key in glyphs().items() if glyph in level.map and catalog().kinds[key].is_creature}
        assert 0 < len(drawn | {key for wave in level.waves for key in wave.creatures}) <= 4


@pytest.mark.parametrize("difficulty", range(GENTLE, len(DIFFICULTIES)))
def test_a_run_offers_two_doors_or_a_boss(difficulty):
    for depth in range(DEPTHS):
        doors = floors_at(difficulty, depth, difficulty)
        assert len(doors) == (1 if is_boss(depth) else 2)
        assert [problem for level in doors for problem in problems(level)] == []


@pytest.mark.parametrize("size", [(3, 3), (1, 30), (9, 6), (40, 25)])
def test_a_battle_in_a_maze_keeps_the_maze_of_that_seed(size):
    level = maze_floor(*size, 5)
    assert (~holds(characters(level.map), "#%[") == generate(*size, seed=5).passable).all()
    assert list(problems(level)) == []
