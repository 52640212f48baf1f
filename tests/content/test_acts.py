"""Each act's floors carry its rule and its rooms, without spoiling what every floor promises."""

import pytest
from msgspec.structs import replace

from game.content.campaign import floor_of
from game.content.generation.acts import acts, difficulties
from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.layouts import LAYOUTS
from game.content.generation.walls import has_loops, rooms
from game.content.level import characters, holds, kinds_on, start_battle
from game.mazes import measure
from game.rng import Rng
from game.rules.commands import EndTurn, perform
from game.rules.events import Turned

OWN = {"cellars": {"sluice", "channel"}, "ossuary": {"charnel", "bone_pile"}, "clockworks": {"pivot"}}
every_act = pytest.mark.parametrize("act", acts(), ids=lambda act: act.scenery)


@every_act
def test_a_floor_has_its_own_acts_objects_and_no_others(act):
    for seed, kind in enumerate(act.held + act.crossings):
        level = floor_of(act, kind, "warren", seed, difficulties()[0])
        assert kinds_on(level) & set().union(*OWN.values()) == OWN[act.scenery]


@pytest.mark.parametrize("kind", acts()[2].held + acts()[2].crossings)
def test_a_clockwork_maze_turns_stays_perfect_and_is_not_won_by_waiting(kind):
    act = replace(acts()[2], twists=("hound", "husk"))  # none that breaks walls or dies into one
    state, turned = start_battle(floor_of(act, kind, "maze", 1, difficulties()[0])), set()
    while not state.outcome:
        turned |= {event.entity for event in perform(state, EndTurn()) if isinstance(event, Turned)}
        assert measure(state.board).perfect
    assert turned == set(state.find("pivot")) != set()
    assert state.outcome != "won"


@every_act
def test_an_act_has_eight_rooms_or_more_that_line_up_with_a_mazes_cells(act):
    assert len(set(act.rooms)) >= 8
    assert {has_loops(room) for room in act.rooms} == {True, False}
    for room in act.rooms:
        grid = characters(room)
        assert len(set(map(len, room.split()))) == grid.shape[0] % 2 == grid.shape[1] % 2 == 1
        assert not holds(grid[1::2, 1::2], "#%").any()


@every_act
def test_every_room_fits_and_one_with_no_loops_leaves_a_maze_perfect(act):
    for room in act.rooms:
        recipe, fitted = replace(act.recipe(act.held[0], "hall" if has_loops(room) else "maze"), rooms=(room,)), set()
        for rng in map(Rng, range(8)):
            draft = FloorDraft(before := LAYOUTS["maze"](rng), rng)
            try:
                rooms(draft, recipe)
            except NoRoomError:
                continue
            assert measure(draft.board).perfect != has_loops(room)
            assert not (draft.board.passable[[0, -1]].any() or draft.board.passable[:, [0, -1]].any())
            fitted |= {draft.board} - {before}
        assert len(fitted) >= 3, room
