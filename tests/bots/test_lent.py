"""The bots find a use for an ability that a relic lends, untold."""

import pytest

from game.bots.match import BOTS
from game.bots.vicinity import still_possible
from game.rng import Rng
from game.rules.commands import Act, Move
from tests.scenario import Scenario


def used(bot, drawing, relics, **keys):
    state = Scenario(drawing, "warden", relics=relics, objective="hold", **keys).state
    return {command.ability for command in BOTS[bot](state, Rng(1)) if isinstance(command, Act)}


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_a_bot_walls_off_a_river_and_never_asks_for_overtime(bot):
    abilities = used(bot, "Y@..ddd", ["trowel"], rounds=1)
    assert "wall" in abilities
    assert "stoke" not in abilities


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_a_bot_stokes_for_a_chain_and_not_for_one_kill(bot):
    assert "stoke" in used(bot, "Y@^rrr ##rr## #####h", [], rounds=4)
    assert "stoke" not in used(bot, "@Y^.r#h", [], rounds=4)


def test_a_turn_among_a_horde_stops_where_the_battle_ends():
    state = Scenario("@>#" + "h" * 90, objective="escape").state
    leave, late = Move(0, (1, 0)), Act(0, "flare", (1, 0))
    assert still_possible(state, [leave, late]) == [leave]
