"""Each relic changes the outcome of a scene, and says so."""

import pytest

from game.content.assets import catalog
from game.rules.commands import Act, EndTurn, Move, apply
from game.rules.embers import NERVE
from game.rules.events import Invoked
from tests.scenario import Scenario, check_agreement

END = EndTurn()
SHRINE = {"objective": "hold", "rounds": 6}


def flare(x, y=0, explorer=0):
    return Act(explorer, "flare", (x, y))


def health(x, y=0):
    return lambda battle: battle.hp(x, y)


def picture(battle):
    return battle.picture


def embers(battle):
    return battle.state.embers


# Two rats run west, and are called back.
CALL = [Move(1, (19, 0)), flare(19, explorer=1), Act(0, "hush", (0, 0))]
TURN = "@..........rr..........@", {}, [flare(0), END, *CALL, END]
TURNED = "@..........rr......@...."

# relic: (drawing, level keys, commands, what to look at, without it, with it)
SCENES = {
    "mirror": ("@...h....@", {}, [Act(1, "glint", (9, 0)), END], picture, "@h.......@", "@......h.@"),
    "afterglow": ("..@.....h", {}, [flare(2), END, Move(0, (0, 0))], picture, "@....h...", "@.W..h..."),
    "gleam": ("@d", {}, [flare(0), END], lambda battle: (battle.picture, battle.hp(0, 0)), ("@d", 2), ("@.", 4)),
    "cinders": ("...@rrr", {}, [Move(0, (0, 0)), flare(0), END], picture, "@rrr...", "@......"),
    "lens": ("@.rrr", {}, [flare(0), END], picture, "@rrr.", "@rr.."),
    "ridge_thorn": ("@....h.....@", {}, [END], health(2), 3, 2),
    "fault": ("@...rrr.......@.r", {}, [Move(1, (12, 0)), END], picture, "@rr........r@r...", "@...........@r..."),
    "spur": (*TURN, picture, TURNED, "@.....^^...rr......@...."),
    "whiplash": (*TURN, picture, TURNED, "@..................@...."),
    "thread": ("@.hh..@", {}, [END], picture, "@h...h@", "@.....@"),
    "mask": ("@#rr", {}, [Act(0, "turncoat", (3, 0))], picture, "@#rr", "@#rc"),
    "splinters": ("@rh", {}, [END], picture, "@.h", "@^h"),
    "grudge": ("@r @c", {}, [END], picture, "@r @c", "@. @."),
    "carrion": ("@rcr", {}, [END], picture, "@..r", "@C.r"),
    "bad_blood": ("@rrr", {}, [END], picture, "@rrr", "@..r"),
    "hole": ("8.@...rrr", {}, [Act(0, "uproot", (0, 0)), END], picture, "8.@rrr...", "@.8r....."),
    "coals": ("@..^rrr...rr", {}, [END, END], embers, 5, 10),
    "powder": ("@...O.rrr", {}, [END], picture, "@.rr.....", "@........"),
    "ratchet": ("@...^rrr #####rr#", {}, [END], picture, "@....... #####..#", "@...^... #####..#"),
    "gong": ("d@.^rrr ####rr#", {}, [END], health(1), 2, 4),
    "jar": ("@...^rrr #####rr# ####r### r###r###", {}, [END], embers, 10, 16),
    "trowel": ("@..h .##. ....", {}, [Act(0, "wall", (1, 0)), END], picture, "@h.. .##. ....", "@... .##. ..h."),
    "flint": ("@%rrr", {}, [Act(0, "hands", (1, 0))], picture, "@.rrr", "@...r"),
    "headstone": ("@.Or", {}, [END], picture, "@...", "@.S."),
    "gorgon": ("@hh", {}, [END], picture, "@hh", "@Sh"),
    "millstone": ("@0.# ##r# ##rr", {}, [Act(0, "hands", (1, 0))], picture, "@..# ##r# ##rr", "@..# ##.# ##.."),
    "rook": ("@.#Y.h", SHRINE, [Act(0, "castle", (3, 0))], picture, "@.#Y.h", "Y.#@.h"),
    "hood": ("@Y..h...@", SHRINE, [END], picture, "@Yh.....@", "@Y.....h@"),
    "alms": ("@Y.8rr", SHRINE, [END], embers, 2, 4),
    "halo": ("@Yr", SHRINE, [END], picture, "@Yr", "@Y."),
    "tocsin": ("@Yrrr.......r", SHRINE, [END], picture, "@Yrrr..r.....", "@Y.....r....."),
}


def played(relic, relics):
    drawing, keys, commands, *_ = SCENES[relic]
    battle = Scenario(drawing, "shade piper", relics=relics, **keys)
    for command in commands:
        if isinstance(events := apply(battle.state, command), list):
            battle.events += events
        check_agreement(battle.state)
    return battle


@pytest.mark.parametrize("relic", [key for key, relic in catalog().relics.items() if relic.wakes_at or not relic.prize])
def test_a_relic_bends_its_rule_and_is_named_for_it(relic):
    look, *expected = SCENES[relic][3:]
    battle = played(relic, [relic])
    assert [look(played(relic, [])), look(battle)] == expected
    assert {event.relic for event in battle.of(Invoked)} == ({relic} if catalog().relics[relic].charm else set())


def test_every_relic_has_a_picture_of_its_own():
    icons = [relic.icon for relic in catalog().relics.values()]
    assert len(set(icons)) == len(icons)


@pytest.mark.parametrize("crown", [key for key, relic in catalog().relics.items() if relic.wakes_at])
def test_four_of_a_build_wake_its_crown(crown):
    relics = catalog().relics
    kindred = [key for key, relic in relics.items() if relic.build == relics[crown].build and not relic.prize]
    stranger = next(key for key in relics if relics[key].build != relics[crown].build)
    assert crown not in Scenario("@", relics=[*kindred[:3], stranger]).state.setup.relics
    assert Scenario("@", relics=kindred[:4]).state.setup.relics == (*kindred[:4], crown)
    assert Scenario("@", relics=[*kindred, crown]).state.setup.relics.count(crown) == 1


def test_a_relics_kills_pay_as_the_ruins_do():
    assert [embers(played(relic, [relic])) for relic in ("whiplash", "lens", "cinders", "powder")] == [
        2,
        1,
        3 + NERVE,
        3,
    ]


def test_a_lent_ability_is_the_whole_partys_and_only_with_its_relic():
    assert Scenario("@..@").refusal(Act(0, "wall", (1, 0))) == "unknown"
    battle = Scenario("@..@", relics=["trowel"]).act("wall", 1, 0)
    assert battle.refusal(Act(1, "wall", (2, 0))) == "cooling"


def test_castle_needs_a_shrine_and_uproot_a_trap_and_room_for_it():
    assert Scenario("@@", relics=["rook"]).refusal(Act(0, "castle", (1, 0))) == "unknown"
    assert Scenario("@@Y", relics=["rook"], **SHRINE).refusal(Act(0, "castle", (1, 0))) == "no-target"
    assert Scenario("@$O", relics=["hole"]).refusal(Act(0, "uproot", (1, 0))) == "no-target"
    assert Scenario("@$O", relics=["hole"]).move(1, 0).refusal(Act(0, "uproot", (2, 0))) == "no-target"


def test_bad_blood_is_for_a_queue_and_not_for_a_column_on_the_march():
    assert Scenario("@......rrr", relics=["bad_blood"]).end().picture == "@.rrr....."


def test_a_deep_pit_that_shuts_is_rearmed_or_marked_like_any_other_trap():
    assert Scenario("rr8.@.8rrr", relics=["ratchet"]).end().picture == "..8.@.8..."
    assert Scenario("@.8rrr", relics=["headstone"]).end().picture == "@.S..."


def test_no_relic_acts_on_a_floor_as_it_is_set_out():
    assert Scenario("@.[rr", relics=["flint"]).picture == "@.[rr"


def test_a_ratchet_gives_back_only_two_uses():
    battle = Scenario("@...^rrr #####rr#", relics=["ratchet"]).end()
    assert [battle.state.entities.hp[spikes] for spikes in battle.state.find("spikes")] == [2]


def test_a_fault_takes_only_the_longest_column():
    battle = Scenario("@...rrr...@ .#########. .....rr....", relics=["fault"])
    assert battle.end().picture.count("r") == 2


def test_lightning_stops_after_five_leaps():
    battle = Scenario("@...^rrr #####rr# ######## rrrrrrrr", relics=["jar"]).end()
    assert battle.picture.count("r") == 8 - 5


def test_a_parried_bite_still_lands_its_press():
    battle = Scenario("@Yrrr", relics=["halo"], **SHRINE).end()
    assert (battle.picture, battle.hp(1, 0)) == ("@Y.rr", 6)


def test_a_glint_makes_a_second_light_bright():
    battle = Scenario("@#@d", relics=["mirror", "gleam"]).act("flare", 0, 0).act("glint", 2, 0).end()
    assert (battle.picture, battle.hp(2, 0)) == ("@#@.", 5)


def test_a_boulder_steered_round_a_loop_stops():
    battle = Scenario("@0... ##.#. ##...", relics=["millstone"]).act("hands", 1, 0)
    assert battle.picture == "@.... ##.#. ##..."


def test_alms_mend_before_they_pay():
    battle = Scenario("@Y.8rr", relics=["alms"], **SHRINE)
    battle.state.entities.hp[battle.state.guarded()[0]] = 5
    assert (battle.end().hp(1, 0), embers(battle)) == (6, 3)


def test_remains_are_left_even_as_the_store_grows():
    for crowd in range(40, 50):
        battle = Scenario("@rh#" + "h" * crowd, relics=["splinters"]).end()
        assert battle.state.entities.hp[battle.state.find("spikes")[0]] == 1
