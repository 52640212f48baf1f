from game.rules.events import Died
from tests.scenario import Scenario


def test_a_hound_outruns_an_explorer():
    assert Scenario("d..@......").move(7, 0).end().picture == ".....d.@.."


def test_a_bloat_bursts_instead_of_biting_and_catches_its_kin():
    battle = Scenario("@.bd").end()
    assert (battle.picture, battle.hp(0, 0)) == ("@...", 5)


def test_a_bloat_does_not_burst_in_a_pit():
    assert Scenario("@Ob").end().hp(0, 0) == 8


def test_bursts_chain_first_in_first_out():
    battle = Scenario("@#b.. .bbbr", "piper").act("sling", 2, 1)
    points = [battle.state.board.point(death.tile) for death in battle.of(Died)]
    assert points == [(2, 1), (2, 0), (3, 1), (1, 1), (4, 1)]


def test_a_spitter_bites_from_three_steps_along_its_path():
    assert Scenario("@....s").end().hp(0, 0) == 7
    assert Scenario("@.....s").end().hp(0, 0) == 8


def test_a_spitter_hits_a_rival_that_is_in_the_way():
    battle = Scenario("@h...s").end()
    assert (battle.hp(0, 0), battle.hp(1, 0)) == (7, 2)
