"""Modes, played with no window."""

import pytest

from game.content.level import Level, start_battle
from game.rules.harm import kill, settle
from game.rules.round import conclude
from game.session.modes.mode import verdict_on


@pytest.mark.parametrize(
    ("fallen", "text"),
    [
        ([], "Everyone got out, in round 1."),
        (["sapper"], "Only some of the party got out, in round 1."),
        (["pilgrim"], "The whole party got out, in round 1. The pilgrim was lost."),
        (["pilgrim", "sapper"], "Only some of the party got out, in round 1. The pilgrim was lost."),
    ],
)
def test_the_ending_says_who_was_lost(fallen, text):
    state = start_battle(Level(map="@@@.P.>\n", legend={"P": "pilgrim"}, objective="pilgrim"))
    for kind in fallen:
        kill(state, state.find(kind)[0], "spikes")
    settle(state)
    for explorer in state.explorers():
        state.remove(explorer)
    conclude(state)
    assert verdict_on(state).text == text
