"""The edges of the march, the bites, the water and the waves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.commands import Act
from game.rules.components import DECOY_SLOT, LOUD
from game.rules.effects import Place
from game.rules.events import Began, Bit, Died, Hurt, WaterSpread
from game.rules.flow import MAX_STEPS, March
from game.rules.lights import landscape
from game.rules.state import Wave
from game.rules.traits.creatures import Bursts, Drums, Splits
from game.rules.traits.objectives import Yields
from game.rules.traits.objects import Lasts, Props, Shines
from tests.oracles import plain_field
from tests.sandbox import Sandbox, ability, fixture, kind
from tests.scenario import Scenario

NEST = fixture("N", Yields())


def turnings(drawing):
    """The drawing facing each of the four ways."""
    rows, turned = drawing.split(), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        turned.append(" ".join(rows))
    return turned


def test_a_battle_opens_with_nothing_earned_and_nothing_to_tell():
    state = Sandbox("@h").state
    assert (state.embers, state.chain, state.failed, state.events) == (0, 0, False, [])


def test_a_round_runs_its_systems_in_order():
    systems = " ".join(began.system for began in Sandbox("@").end().of(Began))
    assert systems == "stirring flow fuses bites answers drowning flood nests clock"


def test_creatures_on_one_level_all_move_in_order_of_arrival():
    assert Sandbox("r...@...r").end().picture == "...r@r..."
    assert Sandbox("x.h #.# #@#", kind("x", hp=9, speed=3)).end().picture == ".h. #x# #@#"


def test_nothing_outruns_the_limit_on_steps():
    battle = Sandbox("x" + "." * (MAX_STEPS + 2) + "@", kind("x", speed=99)).end()
    assert battle.picture.index("x") == MAX_STEPS


def test_going_straight_on_outlasts_a_trap_but_not_the_round():
    assert Sandbox("#...@ h^...").end().picture == "#...@ .^.h."
    assert Sandbox("#...@ x....", kind("x", speed=1)).end(2).picture == "#x..@ ....."


@pytest.mark.parametrize("drawing", [*turnings("@hh ##h"), *turnings("@hhhh"), *turnings("##h @hh")])
def test_press_follows_the_queue_whichever_way_it_runs(drawing):
    assert Sandbox(drawing).end().of(Bit)[0].press == 2


@pytest.mark.parametrize("drawing", turnings("@h"))
def test_a_bite_goes_any_way(drawing):
    assert len(Sandbox(drawing).end().of(Bit)) == 1


@pytest.mark.parametrize("drawing", turnings("@.x"))
def test_a_long_bite_goes_any_way(drawing):
    assert len(Sandbox(drawing, kind("x", bite=1, reach=2)).end().of(Bit)) == 1


def test_level_ground_gives_neither_press_nor_bites():
    assert [bit.press for bit in Sandbox("@hh@").end().of(Bit)] == [0, 0]
    assert Sandbox("@.xd.@", kind("x", side="hollow", bite=1)).end().of(Bit) == []


def test_kin_with_no_route_of_this_gait_add_no_press():
    mole = kind("m", side="hollow", gait="dig", speed=1)
    assert Sandbox("@h%m", mole).end().of(Bit)[0].press == 0


def test_those_with_nothing_to_bite_do_not_hold_up_the_rest():
    still = kind("x", bite=1)
    assert Sandbox("@d#x.@#@.y", still, kind("y", bite=1, reach=2)).end().told(Bit) == [
        "y at 9,0 bites @ at 7,0 with press 0"
    ]


def test_kin_are_never_bitten():
    assert Sandbox("@dx ##e", kind("x", bite=1)).end().of(Bit) == []


def test_what_no_light_reaches_is_in_no_basin():
    state = Sandbox("@#.").state
    assert state.board.unpad(landscape(state).basins).tolist() == [[0, -1, -1]]


def test_water_stays_behind_a_wall_that_rises_in_it():
    raising = ability(Place("R"), aim="bare"), fixture("R", Props(), Lasts(1))
    battle = Sandbox("@..", *raising, flood_round=1, flood_speed=3).end().use(1, 0).end()
    assert (battle.picture, len(battle.of(WaterSpread))) == ("@~~", 1)


def test_what_drowns_bursts_before_the_water_spreads():
    battle = Sandbox("@.b%..", flood_round=1, flood_speed=3).end(2)
    assert battle.picture == "@~~~~~"


def test_the_collapse_is_named_as_the_cause():
    assert Sandbox("@", last_round=1).end().told(Died) == ["@ at 0,0 dies: collapse"]


def test_a_wave_comes_in_its_own_round_only():
    battle = Sandbox("@#N..", NEST, waves=(Wave(2, (2, 0), ("d",)),))
    assert [battle.end().picture for _ in range(3)] == ["@#N..", "@#d..", "@#d.."]


def test_a_wave_fills_the_nests_own_room_and_no_more():
    assert Sandbox("@#N..#.", NEST, waves=(Wave(1, (2, 0), ("d",) * 4),)).end().picture == "@#ddd#."


@pytest.mark.parametrize(("drawing", "after"), [("N..@...", "ddd@..."), ("N.@....", "dd@ddd.")])
def test_a_wave_comes_out_behind_an_explorer_only_at_the_nests_mouth(drawing, after):
    nest = fixture("N", Yields(), mouth=2)
    assert Sandbox(drawing, nest, waves=(Wave(1, (0, 0), ("d",) * 5),)).end().picture == after


@pytest.mark.parametrize("limit", [1, 2])
def test_a_full_floor_takes_no_wave(limit):
    battle = Sandbox("@de#N..", NEST, max_alive=limit, waves=(Wave(1, (4, 0), ("d",) * 3),))
    assert battle.end().picture == "@de#N.."


def test_a_board_is_clear_only_with_no_creature_on_it_or_to_come():
    def outcomes(drawing, *waves):
        battle = Sandbox(drawing, NEST, objective="clear", waves=waves)
        return [battle.state.outcome or battle.end().state.outcome for _ in range(3)]

    assert outcomes("@#d") == [None, None, None]
    assert outcomes("@.O.N", Wave(2, (4, 0), ("r",))) == [None, None, "won"]
    assert outcomes("@...", Wave(2, (3, 0), ("r",))) == ["won"] * 3


def test_the_stairs_stay_shut_on_a_board_that_must_be_cleared():
    assert Sandbox("@>#d", objective="clear").move(1, 0).state.escaped == ()


def test_a_level_is_as_wide_as_those_on_it():
    assert Sandbox("r...@...rr").end().picture == "...r@rr..."


def test_a_creature_whose_turn_has_passed_does_not_take_a_way_that_opens_later():
    pieces = kind("o", side="obstacle"), kind("x", speed=1), kind("y", Bursts(1), speed=1)
    assert Sandbox("@ox #^y", *pieces).end().picture == "@.x #^."


def test_a_light_that_a_louder_one_to_the_north_drowns_out_has_no_basin():
    state = Sandbox("C @", kind("C", Shines(LOUD), side="party")).state
    assert state.board.unpad(landscape(state).basins).tolist() == [[DECOY_SLOT], [DECOY_SLOT]]


def test_terrain_cannot_be_edited_since_copies_share_it():
    with pytest.raises(ValueError, match="read-only"):
        Sandbox("@").state.terrain.grid[0, 0] = 0


def full(drawing, last, *rules):
    """With no spare place in the store, so that NOBODY, as an index, is a real entity: one of `last`."""
    state = Sandbox(drawing, *rules).state
    spare = state.entities.table.shape[1] - state.entities.count
    return Sandbox(f"{drawing}#{last * spare}", *rules)


def test_nobody_is_not_taken_for_the_last_entity_in_a_full_store():
    assert full("@.", "h").refusal(Act(0, "hands", (1, 0))) == "no-target"
    assert len(full("@d", "h").hands(1, 0).of(Hurt)) == 1
    assert full("@h.", "h").end().of(Bit)[0].press == 0
    assert full("@", ">").end().state.escaped == ()
    assert full("@0,", ",").hands(1, 0).picture.startswith("@..#,")
    drummed = full("@....#u.###", "r", kind("u", Drums(2, 1)))
    march = March(drummed.state)
    Drums(2, 1).before_flow(drummed.state, 1, march)
    assert march.allowance[-1] == 3


def test_a_drum_passes_over_what_was_born_as_the_store_grew():
    battle = full("@.j..@#u", "d", kind("j", Splits(), hp=4), kind("u", Drums(1, 4))).end()
    assert battle.picture.startswith("@.jj.@")


@pytest.mark.parametrize(("behind", "press"), [(2, 2), (5, 5), (20, 20), (25, 20)])
def test_a_column_bites_for_its_count_and_a_husks_does_not(behind, press):
    battles = [Scenario(f"@{head}" + kin * behind).end() for head, kin in ("rr", "dr", "hc")]
    assert [bite.press for battle in battles for bite in battle.of(Bit)] == [press, press, 2]


def test_every_branch_of_a_queue_presses_but_not_past_a_gap_or_a_rival():
    assert Scenario("##r# @rrr ##r#").end().of(Bit)[0].press == 4
    assert Scenario("@rr.......r").end().of(Bit)[0].press == 1
    assert Scenario("@rrgr").end().of(Bit)[0].press == 1


def test_two_biters_share_one_queue():
    battle = Scenario("@r## rrrr").end()
    assert ([bite.press for bite in battle.of(Bit)], battle.hp(0, 0)) == ([3, 0], 7 - 5)


@given(st.lists(st.sampled_from("rrr.#"), min_size=24, max_size=24))
def test_a_crowd_bites_for_every_rat_joined_to_the_light_by_a_rising_line_of_rats(cells):
    drawing = "".join(cells[:12]) + "@" + "".join(cells[12:])
    rows = [drawing[start : start + 5] for start in range(0, 25, 5)]
    battle = Sandbox(" ".join(rows), kind("r", bite=1, most_press=24), health=(99,))
    steps = plain_field(np.array([[cell != "#" for cell in row] for row in rows]), [(2, 2)])
    joined = {(2, 2)}
    for height in range(1, 25):
        rats = {(x, y) for x in range(5) for y in range(5) if rows[y][x] == "r" and steps[y][x] == height}
        joined |= {(x, y) for x, y in rats if joined & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}}
    assert sum(1 + bite.press for bite in battle.end().of(Bit)) == len(joined) - 1
