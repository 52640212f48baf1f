"""The abilities beyond the default party's first two."""

from game.content.level import recruit
from game.rules.commands import Act, Move
from tests.scenario import Scenario


def veterans(drawing, party):
    return Scenario(drawing, party, [recruit(key, veteran=True) for key in party.split()])


def test_trade_swaps_places_and_sets_off_what_each_lands_on():
    battle = veterans("@...h", "warden")
    battle.state.create("spikes", battle.state.board.tile((0, 0)))
    battle.act("trade", 4, 0)
    assert (battle.picture, battle.hp(0, 0)) == ("h...@", 1)


def test_pitfall_digs_a_pit():
    assert veterans("@..hh", "sapper").act("pitfall", 1, 0).end().picture == "@h..."


def test_jig_moves_a_creature_now_and_it_then_rests():
    battle = veterans("@...h.....h", "piper").act("jig", 4, 0)
    assert battle.picture == "@h........h"
    assert (battle.end().picture, battle.hp(0, 0)) == ("@h.....h...", 4)


def test_sledge_slides_a_wall_until_something_survives_it():
    assert veterans("@%rh..", "mason").act("sledge", 1, 0).picture == "@...%."
    assert veterans("@%.g..", "mason").act("sledge", 1, 0).picture == "@.%g.."


def test_a_raised_wall_turns_the_field_for_one_round():
    battle = veterans("@..h .##. ....", "mason").act("raise", 1, 0)
    assert not battle.state.board.passable[0, 1]
    assert battle.end().picture == "@... .##. ..h."
    assert battle.state.board.passable[0, 1]


def test_a_raised_wall_that_is_dug_stays_gone():
    assert veterans("@@..", "mason warden").act("raise", 2, 0).act("hands", 2, 0, explorer=1).picture == "@@.."


def test_a_gate_stops_creatures_and_not_explorers():
    battle = veterans("@....h", "mason").act("gate", 1, 0).end()
    assert (battle.picture, battle.hp(0, 0)) == ("@Gh...", battle.state.max_hp(0))
    assert veterans("@...", "mason").act("gate", 1, 0).move(3, 0).picture == ".G.@"


def test_a_bolt_goes_through_two_foes_and_spares_allies():
    battle = veterans("@r@rr.r", "harpooner warden").act("bolt", 1, 0)
    assert (battle.picture, battle.hp(2, 0)) == ("@.@.r.r", 7)


def test_reel_drags_a_creature_over_traps_and_an_ally_to_safety():
    assert veterans("@.O.h", "harpooner").act("reel", 4, 0).picture == "@...."
    assert veterans("@..@", "harpooner warden").act("reel", 3, 0).picture == "@@.."


def test_caltrops_are_spikes():
    assert veterans("@....d", "harpooner").act("caltrops", 2, 0).end().picture == "@.^..."


def test_hush_is_free_and_turns_a_creature_to_be_knifed():
    assert veterans("@h..@", "shade warden").act("knife", 1, 0).hp(1, 0) == 2
    assert veterans("@h..@", "shade warden").act("hush", 0, 0).act("knife", 1, 0).picture == "@...@"


def test_slip_goes_through_a_wall_but_not_off_the_board():
    assert veterans("@#.", "shade").act("slip", 2, 0).picture == ".#@"
    assert veterans("@#.", "shade").refusal(Act(0, "slip", (-2, 0))) == "out-of-range"


def test_the_shade_walks_five():
    assert veterans("@......", "shade").move(5, 0).picture == ".....@."
    assert veterans("@......", "shade").refusal(Move(0, (6, 0))) == "unreachable"


def test_hush_dims_a_shrine_so_that_its_river_turns_to_the_shade():
    assert Scenario("Y....r .#### ...@..", "shade").end().picture.startswith("Yr")
    battle = Scenario("Y...r. .####. ...@..", "shade").act("hush", 0, 0).end()
    assert battle.picture == "Y..... .####. ...@r."
