"""Each act's own rule: sluices, bones and pivots."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.level import Level, bare_grid, drawing, start_battle
from game.mazes import generate, measure
from game.rules.commands import Act, EndTurn, apply, perform
from game.rules.embers import NERVE
from game.rules.events import Surged, Turned
from game.rules.snapshot import Snapshot, digest, restore, snapshot
from tests.scenario import Scenario


def test_a_sluice_drowns_the_river_that_queues_in_its_channel_before_it_bites():
    scene = Scenario("@(:::::.rrrrr", "warden").move(1, 0).end().act("hands", 1, 0)
    assert scene.picture == ".@:rrrrr....."
    scene.end()
    assert (scene.picture, scene.hp(1, 0), scene.state.embers) == (".@:::::......", 7, 10 + NERVE)


def test_the_water_runs_on_through_three_of_the_queue_but_only_from_a_creature_in_the_channel():
    assert Scenario("@(::rrrrrrr", "warden").move(1, 0).act("hands", 1, 0).end().picture == ".@::...rr.."
    assert Scenario("@(::.....rrr", "warden").move(1, 0).act("hands", 1, 0).end().picture == ".@::rrr....."


def test_the_water_takes_every_joined_tile_and_spares_only_what_flies():
    scene = Scenario("@(::.: ##:### ##@###", "warden sapper").move(2, 1, explorer=1).act("hands", 1, 0)
    moth = scene.state.create("moth", scene.state.board.tile((3, 0)))
    scene.state.entities.speed[moth] = 0
    scene.end()
    assert [scene.state.board.point(tile) for tile in scene.of(Surged)[0].tiles] == [(2, 0), (3, 0), (2, 1)]
    assert (scene.hp(2, 1), scene.hp(3, 0)) == (2, 2)


def test_a_sluice_is_dry_until_opened_opens_once_a_round_and_works_twice():
    scene = Scenario("@(: #@#", "warden sapper").end()
    assert not scene.of(Surged)
    assert scene.act("hands", 1, 0).refusal(Act(1, "hands", (1, 0))) == "no-target"
    assert not scene.end().end().of(Surged)
    assert scene.act("hands", 1, 0).end().picture == "@.: #@#"


def test_only_the_first_to_die_in_a_round_leaves_bones_and_a_pit_leaves_none():
    assert Scenario("}@..^rrr", "warden").end().picture == "}@..^;.."
    assert Scenario("}@..8rrr", "warden").end().picture == "}@..+..."
    assert Scenario("@..^rrr", "warden").end().picture == "@..^..."


def test_a_charnel_is_spent_by_three_piles():
    scene = Scenario("}@..^r", "warden").end()
    for _ in range(2):
        assert scene.state.find("charnel")
        scene.state.create("rat", scene.state.board.tile((5, 0)))
        scene.end()
    assert not scene.state.find("charnel")


def test_bones_burst_in_their_third_round_and_those_kills_pay():
    scene = Scenario("@.#.;.", "warden").end(2)
    for x in 3, 5:
        scene.state.create("rat", scene.state.board.tile((x, 0)))
    assert scene.picture == "@.#r;r"
    assert (scene.end().picture, scene.state.embers) == ("@.#.R.", 2)


def test_bones_cannot_be_farmed_beyond_the_charnels_uses():
    scene = Scenario("}@..^...;", "warden").end(40)
    assert (scene.picture, scene.state.embers) == (".@..^....", 4)


def test_an_explorer_scatters_bones_in_passing_and_a_creature_does_not():
    assert Scenario("@;..", "warden").move(3, 0).end(3).picture == "...@"
    assert Scenario("@.;.r", "warden").end().picture == "@r;.."


RING = "##### #@.{# #.### #...# #####"
SWUNG = "##### #@#{# #.#.# #...# #####"


def test_a_pivot_swings_its_wall_each_round():
    scene = Scenario(RING, "warden")
    assert [scene.end().picture for _ in range(3)] == [SWUNG, RING, SWUNG]


def test_an_explorer_on_the_stripes_holds_the_wall_unhurt():
    scene = Scenario(RING, "warden").move(2, 1).end()
    assert (scene.of(Turned), scene.hp(2, 1)) == ([], 7)
    assert scene.refusal(Act(0, "hands", (3, 1))) == "no-target"


def test_a_wall_that_turns_by_itself_sweeps_a_creature_aside_unhurt():
    scene = Scenario("##### #@h{# #.### #...# #####", "warden").end()
    assert (scene.picture, scene.hp(3, 1)) == ("##### #@#h# #.#.# #...# #####", 3)


def test_hands_slam_the_wall_at_once_and_the_third_time_breaks_the_pivot():
    scene = Scenario("###### #.h{@# #.#### #...## ######", "warden").act("hands", 3, 1)
    assert (scene.picture, scene.state.embers) == ("###### #.#{@# #.#.## #...## ######", 1)
    for _ in range(2):
        scene.end().act("hands", 3, 1)
    assert not scene.state.find("pivot")


@pytest.mark.parametrize("passage", ["]{# #.### #...#", "8{# #.### #...#", ".{# #]### #...#"])
def test_a_pivot_neither_buries_a_fixture_nor_counts_on_a_gate(passage):
    assert not Scenario(f"##### #@{passage} #####", "warden").end().of(Turned)


@given(st.integers(0, 10**6), st.sets(st.integers(1, 34), min_size=1, max_size=12))
def test_a_perfect_maze_stays_perfect_however_many_pivots_turn(seed, cells):
    grid = bare_grid(generate(7, 5, seed=seed, algorithm="kruskal"))
    grid[1, 1] = ord("@")
    for cell in cells:
        grid[2 * (cell // 7) + 1, 2 * (cell % 7) + 1] = ord("{")
    state = start_battle(Level(map=drawing(grid), party=("warden",), objective="escape"))
    for _ in range(6):
        before = state.board.passable
        turns = [event for event in perform(state, EndTurn()) if isinstance(event, Turned)]
        assert measure(state.board).perfect
        assert np.count_nonzero(before != state.board.passable) <= 2 * len(turns)
        assert state.board.passable[1::2, 1::2].all()


def test_a_saved_battle_carries_what_is_about_to_happen():
    state = Scenario("####### #@(:;}# #.##### #..{..# #.###r# #.....# #######", "warden").end().state
    apply(state, Act(0, "hands", (2, 1)))
    twin = restore(msgspec.json.decode(msgspec.json.encode(snapshot(state)), type=Snapshot), state.catalog)
    happened = [type(event) for _ in range(3) for event in perform(twin, EndTurn())]
    for _ in range(3):
        perform(state, EndTurn())
    assert {Surged, Turned} <= set(happened)
    assert digest(twin) == digest(state)
