import numpy as np
import pytest
from pygame import Vector2

from game.content.level import Level, start_battle
from game.mazes import measure
from game.nav import Board, NavigationService, distance_field, downhill, flee_field
from game.rules.commands import EndTurn, apply
from game.rules.lights import landscape
from tests.oracles import drawn

ROOM = Board(np.ones((5, 5)))
FIELD = distance_field(ROOM, [(2, 2)])


def test_ties_go_north_east_south_and_then_west():
    assert [downhill(FIELD, at) for at in ((1, 3), (1, 1), (3, 1), (3, 2))] == [(1, 2), (2, 1), (3, 2), (2, 2)]


def test_there_is_no_step_from_the_bottom_a_wall_or_out_of_reach():
    field = distance_field(drawn("..#."), [(1, 0)])
    assert [downhill(field, (x, 0)) for x in range(4)] == [(1, 0), None, None, None]


@pytest.mark.parametrize(
    "given", [list, set, iter, np.array, dict.fromkeys, lambda tiles: {*tiles, *((x, -1) for x in range(20))}]
)
def test_it_goes_round_what_is_blocked_but_never_up(given):
    assert downhill(FIELD, (1, 3), given([(1, 2), (99, 99)])) == (2, 3)
    assert downhill(FIELD, (1, 3), given([(1, 2), (2, 3)])) is None


def test_a_mask_blocks_too():
    assert downhill(FIELD, [(1, 3), (0, 2)], FIELD == 1) == [(1, 3), (0, 2)]


def test_a_solid_crowd_moves_front_first_and_never_stacks():
    queue = [(2, 4), (2, 3), (1, 2)]
    assert downhill(FIELD, np.array(queue)).tolist() == [[2, 3], [2, 2], [2, 2]]
    assert downhill(FIELD, queue, solid=True) == [(2, 3), (2, 2), (1, 2)]
    assert downhill(FIELD, []) == [] and downhill(FIELD, np.empty((0, 2))).shape == (0, 2)


def test_an_eight_way_field_stays_one_through_arithmetic():
    field = distance_field(ROOM, [(2, 2)], diagonal=True)
    assert downhill(field, (0, 0)) == downhill(field * 2, (0, 0)) == (1, 1)
    assert downhill(field, (0, 0), diagonal=False) == downhill(FIELD * 1.0, (0, 0)) == (1, 0)
    assert type(field.max()) is np.float64


def test_a_field_from_elsewhere_may_mark_walls_with_infinity():
    assert downhill([[np.inf, 3.0, np.nan], [9, 2.5, 0]], np.array([1, 0], np.uint8)) == (1, 1)


def test_the_daring_leave_a_dead_end():
    corridor = drawn("." * 40)
    assert downhill(flee_field(corridor, [(2, 0)], daring=1.2), (1, 0)) == (2, 0)
    assert downhill(flee_field(corridor, [(2, 0)], daring=0.5), (1, 0)) == (0, 0)


def test_nearest_searches_only_for_whoever_moved():
    memo = NavigationService()
    memo.nearest(ROOM, [(0, 0), (4, 4)])
    memo.nearest(ROOM, [(0, 0), (4, 3)], offsets=[0, 2])
    assert (memo.hits, memo.misses) == (1, 3)
    assert (memo.nearest(ROOM, []) == -1).all()


def test_the_memo_tells_costs_ways_and_limits_apart():
    memo, muddy = NavigationService(), Board(ROOM.passable, np.full((5, 5), 2))
    fields = memo.field(ROOM, (0, 0)), memo.field(muddy, (0, 0)), memo.field(ROOM, (0, 0), diagonal=True)
    assert [field[1, 1] for field in (*fields, memo.field(ROOM, (0, 0), limit=1))] == [2, 4, 2**0.5, -1]
    assert Board(ROOM.passable, np.ones((5, 5))) == ROOM != muddy


def test_it_gives_the_games_own_field_and_steps():
    state = start_battle(Level(map="@.....#....h\n#####.#.####\n@..........h\n"))
    board, creatures = state.board, state.creatures().tolist()

    def points(entities):
        return [board.point(state.entities.tile[entity]) for entity in entities]

    field, crowd = NavigationService().nearest(board, points(state.explorers())), points(creatures)
    assert (field == board.unpad(landscape(state).heights))[board.passable].all()
    for _ in range(state.entities.speed[creatures[0]]):
        crowd = downhill(field, crowd, solid=True)
    apply(state, EndTurn())
    assert points(creatures) == crowd


def test_a_maze_is_measured_in_steps_whatever_they_cost():
    assert measure(Board(ROOM.passable, np.full((5, 5), 3))).longest_path == 8


def test_pygame_s_vectors_are_points():
    field = NavigationService().nearest(ROOM, [Vector2(2, 2)])
    assert downhill(field, Vector2(2, 1)) == (2, 2)
    assert downhill(field, [Vector2(1, 3), Vector2(2, 0)], blocked=[Vector2(1, 2)]) == [(2, 3), (2, 1)]


@pytest.mark.parametrize("diagonal", [False, True])
def test_whoever_flees_goes_round_a_bog(diagonal):
    costs = np.ones((7, 15), int)
    costs[2:5, 8:11] = 5
    field, at = flee_field(Board(costs, costs), [(0, 3)], diagonal), (5, 3)
    while step := downhill(field, at):
        at = step
        assert costs[at[::-1]] == 1
    assert at[0] == 14
