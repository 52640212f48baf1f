"""Machines and objectives."""

from game.rules.commands import Act, Move
from game.rules.state import Wave
from tests.scenario import Scenario


def test_a_boulder_takes_a_queue_and_breaks_at_the_wall():
    assert Scenario("@0rrhrr.#r").act("hands", 1, 0).picture == "@.......#r"


def test_a_survivor_stops_a_boulder_and_a_pit_swallows_it():
    assert Scenario("@0.gr").act("hands", 1, 0).picture == "@..gr"
    assert Scenario("@0.Or").act("hands", 1, 0).picture == "@...r"


def test_a_brazier_lights_one_decoy():
    battle = Scenario("!@..... ......h").act("hands", 0, 0)
    assert battle.state.key(battle.state.body_at[battle.state.board.tile((0, 0))]) == "flame"
    assert battle.end().refusal(Act(0, "hands", (0, 0))) == "no-target"


def test_a_lever_swaps_the_portcullises_three_times():
    battle = Scenario("/@[.]")
    assert battle.refusal(Move(0, (3, 0))) == "unreachable"
    assert [battle.end().act("hands", 0, 0).picture for _ in range(3)] == ["/@].[", "/@[.]", ".@].["]
    assert battle.move(3, 0).state.board.passable.tolist() == [[True, True, True, True, False]]


def test_a_falling_portcullis_crushes_and_stays_up_over_a_survivor():
    assert Scenario("/@]..h").end().act("hands", 0, 0).picture == "/@[..."
    assert Scenario("/@].g").end().act("hands", 0, 0).state.board.passable.all()


def test_a_blast_lights_the_whole_slick():
    battle = Scenario("@..,,,,..h.,", "sapper").act("keg", 2, 0).end()
    assert battle.picture == "@..........,"


def test_a_chest_heals_everyone_once():
    battle = Scenario("$@")
    battle.state.entities.hp[0] = 4
    assert (battle.act("hands", 0, 0).picture, battle.hp(1, 0)) == (".@", 6)


def test_the_idols_bearer_draws_creatures_and_is_slow():
    battle = Scenario("&@....h...@>", objective="idol").act("hands", 0, 0)
    assert battle.state.stairs_open
    assert battle.refusal(Move(0, (5, 0))) == "unreachable"
    assert battle.end().picture == ".@.h......@>"


def test_the_pilgrim_walks_past_friends_and_opens_the_stairs():
    battle = Scenario("P@...>", objective="pilgrim").end()
    assert (battle.picture, battle.state.stairs_open) == (".@.P.>", False)
    assert battle.end().move(5, 0).state.outcome == "won"


def test_the_pilgrim_is_a_light_and_a_creature_blocks_its_way():
    assert Scenario("@P...h>", objective="pilgrim").end().picture == "@Ph...>"


def test_losing_the_pilgrim_opens_the_stairs_but_is_no_victory():
    battle = Scenario(">@#Pggg", objective="pilgrim").end(2)
    assert battle.move(0, 0).state.outcome == "survived"


def test_the_altar_takes_four():
    battle = Scenario(">@..Addddd", objective="cull").end()
    assert (battle.state.stairs_open, battle.picture.count("d")) == (True, 1)


def test_nests_fall_to_a_boulder_or_two_goes_of_hands_and_then_breed_nothing():
    battle = Scenario("N@0.N>", objective="collapse", waves=(Wave(1, (4, 0), ("husk",)),))
    assert battle.act("hands", 2, 0).end().picture == "N@...>"
    assert not battle.act("hands", 0, 0).state.stairs_open
    assert battle.end().act("hands", 0, 0).state.stairs_open


def test_on_other_floors_nests_cannot_be_harmed():
    battle = Scenario("N@0.N>")
    assert battle.refusal(Act(0, "hands", (0, 0))) == "no-target"
    assert battle.act("hands", 2, 0).picture == "N@..N>"
