import pytest

from game.rules.commands import Act, EndTurn, Move
from game.rules.snapshot import digest
from tests.sandbox import Sandbox
from tests.scenario import Scenario


@pytest.mark.parametrize(
    ("drawing", "command", "reason"),
    [
        ("@.....", Move(0, (5, 0)), "unreachable"),
        ("@h.", Move(0, (2, 0)), "unreachable"),
        ("@O.", Move(0, (1, 0)), "unreachable"),
        ("@@.", Move(0, (1, 0)), "unreachable"),
        ("@.. ...", Move(0, (6, -1)), "unreachable"),
        ("@..", Move(1, (1, 0)), "absent"),
        ("@.h", Act(0, "bash", (2, 0)), "out-of-range"),
        ("@.h", Act(0, "bash", (1, 0)), "no-target"),
        ("@@", Act(0, "bash", (1, 0)), "no-target"),
        ("@#", Act(0, "hands", (1, 0)), "no-target"),
        ("@h", Act(0, "pick", (1, 0)), "unknown"),
        ("@@...", Act(1, "keg", (4, 0)), "out-of-range"),
    ],
)
def test_a_refused_command_changes_nothing(drawing, command, reason):
    battle = Scenario(drawing)
    before = digest(battle.state)
    assert battle.refusal(command) == reason
    assert digest(battle.state) == before


def test_one_move_and_one_action_in_either_order():
    battle = Scenario("@%.%").act("hands", 1, 0).move(2, 0)
    assert battle.refusal(Move(0, (1, 0))) == "moved"
    assert battle.refusal(Act(0, "hands", (3, 0))) == "acted"
    assert battle.end().act("hands", 3, 0).picture == "..@."


def test_allies_can_be_walked_through():
    assert Scenario("@@..").move(2, 0).picture == ".@@."


def test_an_explorer_leaps_a_pit_and_the_pursuer_does_not():
    battle = Scenario("h@O..").move(3, 0)
    assert (battle.picture, battle.hp(3, 0)) == ("h.O@.", 7)
    assert battle.end().picture == "...@."


def test_explorers_leap_every_trap_and_stop_on_none():
    assert Scenario("@^8O.").move(4, 0).hp(4, 0) == 7
    assert Scenario("@^.").refusal(Move(0, (1, 0))) == "unreachable"


def test_a_move_goes_round_a_hazard_that_is_not_leapt_when_it_can():
    assert Sandbox("@^. ...").move(2, 0).hp(2, 0) == 9
    assert Sandbox("@^.").move(2, 0).hp(2, 0) == 7


def test_falling_on_a_hazard_under_an_ally_leaves_the_ally_standing():
    battle = Sandbox("@^@.", health=(1, 9)).move(1, 0, explorer=1)
    assert battle.move(3, 0).picture == ".@.."


def test_bash_pushes_two_and_into_traps():
    assert Scenario("@h...").act("bash", 1, 0).picture == "@..h."
    assert Scenario("@h.O.").act("bash", 1, 0).picture == "@...."


def test_a_blocked_push_hurts_both_bodies():
    battle = Scenario("@hh").act("bash", 1, 0)
    assert (battle.hp(1, 0), battle.hp(2, 0)) == (1, 2)


def test_hands_shove_one_tile():
    battle = Scenario("@h..").act("hands", 1, 0)
    assert (battle.picture, battle.hp(2, 0)) == ("@.h.", 3)


def test_bellow_draws_creatures_blocks_their_bites_and_lasts_one_round():
    battle = Scenario("@....d....@").act("bellow", 0, 0).end()
    assert (battle.picture, battle.hp(0, 0)) == ("@d........@", 7)
    assert battle.refusal(Act(0, "bellow", (0, 0))) == "cooling"
    assert battle.end().hp(0, 0) == 5
    battle.act("bellow", 0, 0)


def test_a_keg_blows_between_the_moves_and_the_bites_and_opens_inner_walls():
    battle = Scenario("####### #@...h# ####### #######", "sapper").act("keg", 3, 1).end()
    assert battle.picture == "####### #@....# ###.### #######"


def test_what_is_not_thrown_over_walls_needs_sight():
    assert Scenario("@#.", "mason").refusal(Act(0, "raise", (2, 0))) == "out-of-range"
    assert Scenario("@#.", "sapper").act("keg", 2, 0).picture == "@#K"


def test_the_sling_goes_over_walls():
    assert Scenario("@#.h", "piper").act("sling", 3, 0).hp(3, 0) == 2


def test_a_chime_draws_creatures_for_two_rounds():
    battle = Scenario("@..r#...... ...........", "piper").act("chime", 3, 1).end()
    assert (battle.hp(0, 0), battle.hp(3, 1)) == (4, 1)
    assert battle.refusal(Act(0, "chime", (1, 0))) == "cooling"
    assert "C" not in battle.end().picture


def test_the_stairs_open_with_the_last_seal_and_each_explorer_takes_their_light_along():
    battle = Scenario("*@>@*.....h", objective="seals").act("hands", 0, 0).move(2, 0)
    assert battle.state.escaped == ()
    battle.act("hands", 4, 0, explorer=1)
    assert (battle.state.escaped, battle.state.outcome) == ((0,), None)
    assert battle.move(2, 0, explorer=1).state.outcome == "won"
    assert battle.refusal(EndTurn()) == "over"


def test_leaving_someone_behind_is_only_survival():
    assert Scenario(">@#@", rounds=1).move(0, 0).end().state.outcome == "survived"


def test_a_skirmish_is_won_by_clearing_the_board():
    assert Scenario("@r", objective="clear").act("bash", 1, 0).state.outcome == "won"


def test_clearing_the_board_in_the_last_round_is_in_time():
    assert Scenario("@..Oh", objective="clear", rounds=1).end().state.outcome == "won"


@pytest.mark.parametrize("drawing", ["@r#", "@rr", "@r@", "@r%"])
def test_hands_shove_no_creature_into_a_wall_or_a_body(drawing):
    assert Scenario(drawing).refusal(Act(0, "hands", (1, 0))) == "no-target"


@pytest.mark.parametrize(("drawing", "after"), [("@r.", "@.r"), ("@rO", "@.."), ("@0r#", "@..#")])
def test_hands_shove_a_creature_onto_floor_or_a_trap_and_a_boulder_at_anything(drawing, after):
    assert Scenario(drawing).act("hands", 1, 0).picture == after
