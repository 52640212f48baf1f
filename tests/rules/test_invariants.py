"""What must hold on every floor, whatever is played."""

from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.bots.simple import random
from game.content.generation.floors import HALL, MAZE, generate_floor
from game.content.level import start_battle
from game.nav import NavigationService
from game.rng import Rng
from game.rules.commands import Act, EndTurn, Move, perform
from game.rules.events import Flowed
from game.rules.forecast import Forecast
from game.rules.lights import beacons
from game.rules.snapshot import digest
from game.session.battle import Battle
from tests.oracles import plain_field
from tests.scenario import Scenario

seeds = st.integers(0, 10**6)
floors = st.builds(generate_floor, seeds, st.sampled_from([HALL, MAZE]))


def random_turns(state, seed):
    """Plays the party's commands, yields, and ends the turn unless the test has."""
    while not state.outcome:
        number = state.round
        for command in random(state, Rng(seed, number)):
            perform(state, command)
        if not state.outcome:
            yield
        if not state.outcome and state.round == number:
            perform(state, EndTurn())


def plain_heights(state, course):
    board = state.terrain.board_for(course.gait)
    fields = [
        (np.array(plain_field(board.passable, [board.point(b.tile)])), b.offset) for b in beacons(state, course.quarry)
    ]
    return np.min([np.where(field < 0, np.inf, field + offset) for field, offset in fields], axis=0)


@given(floors, seeds)
def test_each_voluntary_step_goes_one_lower(level, seed):
    state = start_battle(level)
    for _ in random_turns(state, seed):
        before, point = state.copy(), state.board.point
        heights = [plain_heights(before, course) for course in before.courses]
        flow = next(event for event in perform(state, EndTurn()) if isinstance(event, Flowed))
        for entity, path in flow.paths():
            assert path[0] == before.entities.tile[entity]
            field = heights[before.entities.course[entity]]
            for (x, y), (next_x, next_y) in pairwise(map(point, path)):
                assert abs(next_x - x) + abs(next_y - y) == 1
                assert field[next_y, next_x] == field[y, x] - 1


@given(floors, seeds)
def test_the_forecast_is_what_then_happens_and_leaves_no_trace(level, seed):
    state = start_battle(level)
    for _ in random_turns(state, seed):
        before, forecast = digest(state), Forecast(state)
        assert digest(state) == before
        state.navigation.clear()
        assert repr(perform(state, EndTurn())) == repr(forecast.events)
        assert digest(state) == digest(forecast.after)


@given(floors, seeds)
def test_undo_restores_the_state_and_the_memo_never_goes_stale(level, seed):
    navigation = NavigationService(max_bytes=20_000)
    battle = Battle(start_battle(level, navigation))

    def check_fields():
        board = battle.state.board
        for source in (board.point(beacon.tile) for beacon in beacons(battle.state)):
            assert navigation.field(board, source).tolist() == plain_field(board.passable, [source])

    while not battle.state.outcome and battle.state.round < 5:
        commands, history = random(battle.state, Rng(seed, battle.state.round)), []
        for command in commands:
            history.append(digest(battle.state))
            battle.do(command)
            check_fields()
        while history:
            battle.undo()
            assert digest(battle.state) == history.pop()
            check_fields()
        for command in (*commands, EndTurn()):
            battle.do(command)


def test_searches_follow_the_explorers_and_not_the_creatures():
    battle = Battle(Scenario("@@%........hhhhhh ...........rrrrrr").state)
    navigation = battle.state.navigation

    def searches(*commands):
        for command in commands:
            battle.do(command) if command else battle.undo()
        before = navigation.misses
        Forecast(battle.state)
        return navigation.misses - before

    assert searches() == 2
    assert searches(EndTurn()) == 0
    assert searches(Move(0, (0, 1))) == 1
    assert searches(None) == 0
    assert searches(Act(1, "hands", (2, 0))) == 2
    assert searches(None) == 0


def test_rewind_takes_back_a_whole_round_once():
    battle = Battle(Scenario("@....h").state)
    start = digest(battle.state)
    battle.do(Move(0, (1, 0)))
    battle.do(EndTurn())
    assert not battle.can_undo
    battle.rewind()
    assert digest(battle.state) == start
    battle.do(EndTurn())
    assert not battle.can_rewind
