"""Every turn is finite, for every class with every upgrade and relic."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.level import recruit
from game.rules.commands import legal_acts, legal_moves, perform
from tests.scenario import Scenario

ROOM = "..%.... .%@g.g. ..g.%.. ...@... ..g...g"
RELICS = list(catalog().relics)


def builds(key):
    """A veteran with each choice of upgrades."""
    veteran, abilities = recruit(key, veteran=True), catalog().abilities
    forms = [[own, *(other for other in abilities if abilities[other].upgrades == own)] for own in veteran.abilities]
    return [replace(veteran, abilities=chosen) for chosen in product(*forms)]


def check_turn_ends(member, relics, choose):
    """The most that a turn can hold is a move, one use of each ability, and a dig of each cracked wall."""
    state = Scenario(ROOM, f"{member.kind} warden", [member, recruit("warden")], relics).state
    played = []
    for _ in range(1 + len(state.setup.party[0].abilities) + ROOM.count("%") + 1):
        commands = [] if state.outcome or 0 not in state.explorers() else legal_acts(state, 0) + legal_moves(state, 0)
        if not commands:
            return
        played.append(choose(commands))
        perform(state, played[-1])
    pytest.fail(f"{member.abilities} with {relics} could go on after {played}")


@pytest.mark.parametrize("key", catalog().classes)
@pytest.mark.parametrize("relics", [[], RELICS], ids=["no relics", "every relic"])
def test_no_build_can_act_for_ever(key, relics):
    for member in builds(key):
        check_turn_ends(member, relics, lambda commands: commands[0])


@given(
    st.sampled_from([member for key in catalog().classes for member in builds(key)]),
    st.lists(st.sampled_from(RELICS), unique=True),
    st.randoms(),
)
def test_any_order_of_play_ends(member, relics, random):
    check_turn_ends(member, relics, random.choice)
