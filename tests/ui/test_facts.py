"""What the inspector says of a creature."""

import pytest

from game.ui.battle import facts
from game.ui.battle.outlook import Outlook
from tests.scenario import Scenario


def said_of_the_front(row):
    state = Scenario(row, "warden").state
    return [words for _, words in facts.fate(Outlook(state), state.body_at[state.board.tile((len(row) - 2, 0))])]


@pytest.mark.parametrize(("row", "key"), [("hhh@", "husk"), ("hhk@", "shieldbearer"), ("rrj@", "slime")])
def test_press_is_named_whatever_traits_the_biter_has(row, key):
    bite = Scenario(row).state.catalog.kinds[key].bite
    assert said_of_the_front(row) == [f"Hits Warden for {bite + 2}, with 2 queued behind it."]


@pytest.mark.parametrize("row", ["h@", "rrb@"], ids=["alone", "a bloat bursts instead"])
def test_press_is_not_named_where_it_adds_nothing(row):
    said = said_of_the_front(row)
    assert said[0].startswith("Hits Warden")
    assert "queued" not in " ".join(said)
