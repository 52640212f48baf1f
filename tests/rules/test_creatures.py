from game.rules.events import Died
from tests.scenario import Scenario


def test_a_hound_outruns_an_explorer():
    assert Scenario("d..@......").move(7, 0).end().picture == "......d@.."


def test_a_bloat_bursts_instead_of_biting_and_catches_its_kin():
    battle = Scenario("@.bd").end()
    assert (battle.picture, battle.hp(0, 0)) == ("@...", 4)


def test_a_bloat_does_not_burst_in_a_pit():
    assert Scenario("@Ob").end().hp(0, 0) == 7


def test_bursts_chain_first_in_first_out():
    battle = Scenario("@#b.. .bbbr", "piper").act("sling", 2, 1)
    points = [battle.state.board.point(death.tile) for death in battle.of(Died)]
    assert points == [(2, 1), (2, 0), (3, 1), (1, 1), (4, 1)]


def test_a_spitter_bites_from_three_steps_along_its_path():
    assert Scenario("@.....s").end().hp(0, 0) == 5
    assert Scenario("@......s").end().hp(0, 0) == 7


def test_a_spitter_hits_a_rival_that_is_in_the_way():
    battle = Scenario("@h...s").end()
    assert (battle.hp(0, 0), battle.hp(1, 0)) == (5, 1)


def test_a_boar_slides_past_the_turning():
    assert Scenario("t...... ##.#### ##@####").end().picture == ".....t. ##.#### ##@####"


def test_a_boar_slides_into_a_pit_that_is_not_on_its_way():
    assert Scenario("t..O. #@###").end().picture == "..... #@###"


def test_a_mole_tunnels_and_leaves_the_way_open():
    assert Scenario("m%%..@").end().picture == "...m.@"


def test_a_moth_flies_over_traps_and_water():
    assert Scenario("@.O^f", flood=1, flood_speed=9).end(2).picture == "@fO^~"


def test_a_moth_puts_out_a_decoy_in_one_bite():
    assert Scenario("@....f", "piper").act("chime", 4, 0).end().picture == "@....f"


def test_a_slime_on_a_ridge_splits_once():
    battle = Scenario("@....j.....@").end()
    assert (battle.picture, battle.hp(2, 0), battle.hp(6, 0)) == ("@.j...j....@", 2, 2)
    assert Scenario("@...j......@").end().picture.count("j") == 1


def test_a_shield_faces_only_the_light_that_it_walks_toward():
    assert Scenario("@k", "sapper").act("pick", 1, 0).hp(1, 0) == 4
    flanked = Scenario("@k.@", "sapper warden").act("bellow", 3, 0, explorer=1)
    assert flanked.act("pick", 1, 0).hp(1, 0) == 2


def test_a_wraith_drifts_through_inner_walls_and_over_pits():
    assert Scenario("###### #wO#@# ######").end().picture == "###### #.Ow@# ######"


def test_a_stalker_ignores_every_light_but_the_weakest_explorer():
    assert Scenario("@x.......@", "warden piper").end().picture == "@....x...@"


def test_a_golem_cannot_be_pushed_and_dies_into_a_wall():
    battle = Scenario("@g..").act("bash", 1, 0)
    assert battle.picture == "@g.."
    battle.state.entities.hp[1] = 1
    assert battle.end().act("bash", 1, 0).picture == "@%.."


def test_a_drummer_hurries_its_kin_and_never_bites():
    assert Scenario("@.......hu").end().picture == "@..h.u...."
    assert Scenario("@.......ru").end().picture == "@..r.u...."
    assert Scenario("@u").end().hp(0, 0) == 7


def test_a_golem_that_falls_in_mid_march_walls_off_its_followers():
    battle = Scenario("@...^gh")
    battle.state.entities.hp[1] = battle.state.entities.hp[2] = 1
    assert battle.end().picture == "@...%h."
