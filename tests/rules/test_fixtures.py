"""The edges of each trait of a trap, a machine or an objective."""

from game.rules.commands import Act, legal_moves
from game.rules.components import DECOY_SLOT, LOUD, Carrying
from game.rules.effects import Strike
from game.rules.events import Appeared, Blasted, Died, Escaped, Healed, Hurt, Progressed, Walked
from game.rules.lights import beacons
from game.rules.traits.objectives import Burdens, Wanders, Yields
from game.rules.traits.objects import Bars, Heals, Kindles, Shines, Switches
from tests.sandbox import Sandbox, ability, fixture, kind

STRIKE = ability(Strike(1))
SEAL = fixture("*", Yields())


def test_traps_answer_for_their_own_harm():
    assert Sandbox("@O^h").end().told(Hurt) == [
        "h at 2,0 loses 2, blocks 0: spikes by ^",
        "h at 1,0 loses 1, blocks 0: pit by O",
    ]


def test_hands_cannot_use_a_trap():
    assert Sandbox("@^").refusal(Act(0, "hands", (1, 0))) == "no-target"


def test_an_altar_takes_even_what_flies_and_counts_only_where_it_is_the_goal():
    moth = kind("f", hp=5, speed=2, flies=True)
    assert Sandbox("@Af", moth, counts="A").end().told(Hurt, Progressed) == [
        "f at 1,0 loses 5, blocks 0: altar by A",
        "progress at 1,0",
    ]
    assert Sandbox("@Af*", moth, SEAL, counts="*").end().state.progress == 0


def test_a_boulder_crushes_and_then_breaks():
    battle = Sandbox("@0.d.").hands(1, 0)
    assert battle.told(Hurt, Died) == ["d at 3,0 loses 3, blocks 0: boulder by 0", "0 at 2,0 dies: spent"]


def test_a_boulder_yields_to_bites_and_blasts_but_not_to_weapons():
    assert Sandbox("@0", STRIKE).use(1, 0).hp(1, 0) == 7
    assert Sandbox("@0h").end().hp(1, 0) == 5
    assert Sandbox("@0b", STRIKE).use(2, 0).hp(1, 0) == 5


def test_fire_runs_through_the_slick_and_no_other_fixture():
    battle = Sandbox("@.b,,^, ....h..", STRIKE, kind("h", hp=9))
    battle.state.relocate(battle.state.body_at[battle.state.board.tile((4, 1))], battle.state.board.tile((4, 0)))
    assert battle.use(2, 0).told(Blasted, Hurt)[2:] == ["blast 3,0 4,0", "h at 4,0 loses 3, blocks 0: fire by ,"]
    assert battle.picture == "@...h^, ......."


def test_a_lone_pool_of_oil_burns_once():
    assert Sandbox("@.b,", STRIKE).use(2, 0).picture == "@..."


def test_a_brazier_is_used_up_and_its_flame_is_a_decoy():
    battle = Sandbox("@!", fixture("!", Kindles("F")), kind("F", Shines(LOUD), side="party")).hands(1, 0)
    assert battle.told(Died, Appeared) == ["! at 1,0 dies: spent", "F appears at 1,0"]
    assert [(beacon.slot, beacon.offset) for beacon in beacons(battle.state)] == [(0, 0), (DECOY_SLOT, LOUD)]


def test_healing_stops_at_full_health():
    battle = Sandbox("$@@@", fixture("$", Heals(3)), health=(1, 8, 9)).hands(0, 0)
    assert battle.told(Healed) == ["@ at 1,0 gains 3", "@ at 2,0 gains 1"]


def test_a_falling_portcullis_is_the_levers_boulder():
    machine = fixture("/", Switches("[", "]", 1)), fixture("[", Bars()), fixture("]")
    assert Sandbox("/@]h", *machine).end().hands(0, 0).told(Hurt) == ["h at 2,0 loses 1, blocks 0: boulder by /"]


def test_a_seal_is_not_smashed_and_none_is_wanted_past_the_goal():
    assert Sandbox("@0*.", SEAL, counts="*").hands(1, 0).picture == "@.*."
    battle = Sandbox("*@*", SEAL, counts="*", most=1).hands(0, 0)
    assert (battle.told(Progressed), battle.state.stairs_open) == (["progress at 0,0"], True)
    assert battle.end().refusal(Act(0, "hands", (2, 0))) == "no-target"


def test_a_burden_slows_its_bearer_but_never_to_a_stop():
    def reach(slows):
        battle = Sandbox("&@.....", fixture("&", Burdens(slows)), counts="&").hands(0, 0)
        assert battle.told(Progressed) == ["progress at 0,0"]
        assert (battle.state.entities.get(0, Carrying), beacons(battle.state)[0].slot) == (Carrying("&"), 0)
        return max(move.to[0] for move in legal_moves(battle.state, 0)) - 1

    assert [reach(1), reach(9)] == [3, 1]


PILGRIM = kind("P", Wanders(), side="party", speed=2)


def test_a_wanderer_stops_short_of_a_friend_and_says_nothing_if_it_cannot_move():
    assert Sandbox("P.@.>", PILGRIM).end().told(Walked) == ["P walks 0,0 1,0"]
    assert Sandbox("P@@.>", PILGRIM).end().told(Walked) == []


def test_a_wanderer_leaves_by_the_stairs_even_with_a_friend_on_them():
    battle = Sandbox("P.>@*", PILGRIM, SEAL, counts="P*").move(2, 0).end()
    assert battle.told(Walked, Progressed, Escaped) == ["P walks 0,0 1,0 2,0", "progress at 2,0", "P escapes at 2,0"]
    assert battle.picture == "..@.*"


def test_each_wanderer_that_is_lost_counts_once():
    battle = Sandbox("@PPP", PILGRIM, STRIKE, counts="P")
    assert [battle.end().use(x, 0).state.progress for x in (1, 2, 3)] == [1, 2, 3]


def test_friends_are_what_walks_on_the_partys_side():
    kinds = PILGRIM, kind("G", side="party"), kind("r", speed=3)
    assert [one.is_friend for one in kinds] == [True, False, False]


def test_a_wanderer_tries_north_east_south_west():
    assert Sandbox("P.# .># ##@", PILGRIM).end().told(Walked) == ["P walks 0,0 1,0 1,1"]
