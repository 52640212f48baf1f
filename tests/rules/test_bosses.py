"""The shipped bosses, under the shipped tables."""

import pytest

from game.bots.match import BOTS, play
from game.content.arenas import MIRRORS, arena
from game.content.assets import catalog
from game.content.generation.acts import acts, difficulties
from game.content.level import recruit, start_battle
from game.rules.commands import Act
from game.rules.components import TILE, KnownWalls
from game.rules.events import Hurt, Raged, Toppled
from game.rules.lights import landscape
from game.rules.snapshot import digest, restore, snapshot
from game.rules.strength import full_strength, strength
from game.rules.traits.bosses.common import Lashes, Rages, is_reeling
from tests.sandbox import Sandbox, kind
from tests.scenario import Scenario, check_agreement

BOSSES = [boss for act in acts() for boss in act.bosses]
THINGS = {"I": "pillar", "S": "shutter", "_": "slot", "H": "hatch", "L": "great_lever"}


class Fight(Scenario):
    """Q is the boss."""

    def __init__(self, boss, drawing, **keys):
        super().__init__(drawing, legend=THINGS | {"Q": boss}, **keys)
        self.boss = self.state.find(boss)[0]

    def flare(self, explorer=0):
        return self.act("flare", *self.state.board.point(self.state.entities.tile[explorer]), explorer)

    def weaken(self, health):
        self.state.entities.hp[self.boss] = health
        return self

    @property
    def lost(self):
        return full_strength(self.state) - strength(self.state)


@pytest.mark.parametrize("boss", BOSSES)
@pytest.mark.parametrize("mirror", range(MIRRORS))
def test_no_boss_loses_health_to_a_party_that_only_waits(boss, mirror):
    parties = ("warden", "sapper", "piper"), ("shade", "mason", "harpooner"), ("piper", "sapper", "mason")
    for peril in difficulties().values():
        for party in parties:
            state = start_battle(arena(boss, mirror, peril), party=[recruit(key) for key in party])
            whole = strength(state)
            assert all(strength(state) == whole for _ in play(state, BOTS["idle"], 0, 99))
            assert state.outcome == "lost"


@pytest.mark.parametrize("boss", BOSSES)
def test_each_boss_has_a_second_phase_a_river_and_a_prize_of_its_own(boss):
    known, states = catalog(), [start_battle(arena(boss, way, difficulties()[0])) for way in range(MIRRORS)]
    (rage,) = [trait for trait in known.kinds[boss].traits if isinstance(trait, Rages)]
    (whole,) = {strength(state) for state in states}
    assert whole / 3 < rage.at < whole
    assert states[0].setup.waves
    prize = known.objectives[boss].prize
    assert known.relics[prize].prize
    assert [key for key in known.objectives if known.objectives[key].prize == prize] == [boss]


@pytest.mark.parametrize("boss", BOSSES)
def test_a_fight_keeps_the_board_whole_and_can_be_saved_in_any_round(boss):
    state = start_battle(arena(boss, 0, difficulties()[-1]))
    for _ in play(state, BOTS["greedy"], 0, 6):
        check_agreement(state)
        assert digest(restore(snapshot(state), state.catalog)) == digest(state)
    assert strength(state) < full_strength(state)


def test_a_seed_chooses_between_an_acts_two_bosses():
    assert all({act.boss_for(seed) for seed in range(20)} == set(act.bosses) for act in acts())
    assert len(set(BOSSES)) == 2 * len(acts())


@pytest.mark.parametrize("boss", ["minotaur", "glutton", "cerberus", "mouse", "engine"])
def test_weapons_neither_hurt_nor_move_a_boss_that_is_not_reeling(boss):
    fight = Fight(boss, "@Q... .....").act("bash", 1, 0)
    assert (fight.lost, fight.state.body_at[fight.state.board.tile((1, 0))]) == (0, fight.boss)


def test_the_minotaur_charges_a_flare_over_its_rats_and_into_a_pillar():
    fight = Fight("minotaur", "Q.rr.I..@ .........").flare().end()
    assert (fight.picture, fight.lost, fight.state.embers) == ("....1...@ .........", 5, 2)


def test_with_no_flare_the_minotaur_walks_round():
    assert Fight("minotaur", "Q....I..@ .........").end().lost == 0


def test_the_minotaur_walks_until_it_is_in_line():
    assert Fight("minotaur", "Q####### .#...... .....I.@").flare().end().lost == 5


def test_a_reeling_minotaur_takes_double_from_weapons_and_loses_one_move():
    fight = Fight("minotaur", "Q...I..@ ........").flare().end().move(4, 0).act("bash", 3, 0)
    assert fight.lost == 7
    assert fight.end().of(Hurt) == []
    assert fight.act("bash", 3, 0).lost == 7
    assert [hurt.entity for hurt in fight.end().of(Hurt)] == [0]


def test_the_wild_minotaur_needs_no_flare_and_goes_through_pillars():
    fight = Fight("wild_minotaur", "Q.I.I....@ ..........").end()
    assert (fight.picture.split()[0], fight.lost) == ("......W..@", 10)


def test_a_boss_changes_form_after_the_bites_and_keeps_its_health():
    fight = Fight("minotaur", "Q...I..@ ........").weaken(16).flare().end()
    assert (len(fight.of(Raged)), fight.state.key(fight.boss), strength(fight.state)) == (1, "wild_minotaur", 11)


def test_a_boss_takes_its_swarm_and_its_pillars_with_it_and_the_floor_ends_there():
    fight = Fight("minotaur", "Q...I.I@ .......b", objective="minotaur").weaken(5).flare().end()
    assert (fight.picture, fight.state.outcome, len(fight.of(Toppled))) == (".......@ ........", "won", 1)
    assert (fight.state.embers, fight.hp(7, 0)) == (16, 7)


@pytest.mark.parametrize(("column", "health"), [("bb", 17), ("rr", 27), ("rb", 22)])
def test_the_glutton_is_hurt_by_bloats_and_healed_by_rats(column, health):
    fight = Fight("glutton", f"{column}.......@ ####Q#####").weaken(25).end()
    assert (fight.picture.split()[0], strength(fight.state)) == (".........@", health)


def test_the_gluttons_tongue_reaches_two_steps_and_not_through_a_wall():
    fight = Fight("glutton", "@#Q.@@").end()
    assert [(hurt.entity, hurt.amount) for hurt in fight.of(Hurt)] == [(1, 2)]


TRACK = "...........Q^.^.....@"


def test_the_centipede_steps_over_traps_until_it_rushes_at_a_flare():
    assert Fight("centipede", TRACK).end().picture == "...CCCCCCCCCCC2.....@"
    fight = Fight("centipede", TRACK).flare().end()
    assert (fight.picture, fight.lost) == (".^..^...CCCCCCCCC2..@", 4)
    assert fight.state.board.passable[0].tolist() == [mark != "C" for mark in fight.picture]


def test_weapons_hurt_only_the_centipedes_tail():
    fight = Fight("centipede", "...........Q @@##########", party="sapper warden")
    assert fight.act("bash", 1, 0, explorer=1).lost == 0
    assert fight.act("pick", 0, 0).picture.split()[0] == "^CCCCCCCCCC2"


def test_the_centipede_splits_in_two_without_losing_strength():
    fight = Fight("centipede", ".......Q.........@").end()
    assert (fight.picture, strength(fight.state)) == ("...SCCCCCCS......@", 16)


def test_a_centipede_that_is_walled_in_comes_out_at_its_tail():
    fight = Fight("centipede", "@####### .####### ........ #######. #######. #######. #######. #######. #######Q")
    assert fight.end().state.board.point(fight.state.entities.tile[fight.boss]) != (7, 8)
    assert fight.lost == 0


@pytest.mark.parametrize(
    ("drawing", "flares", "lost"),
    [
        ("@......Q..@", True, 3),
        ("@..Q..@", False, 0),  # a ridge, but no Flare's
        ("@..Q......@", True, 0),  # all its own
        ("@......Q..@ #######.### #######.### #######@###", True, 6),
    ],
)
def test_cerberus_is_torn_by_a_flares_ridge(drawing, flares, lost):
    fight = Fight("cerberus", drawing)
    assert (fight.flare() if flares else fight).end().lost == lost
    assert is_reeling(fight.state, fight.boss) == (lost == 6)


def test_a_lash_bites_the_party_within_reach_and_spares_creatures():
    battle = Sandbox("@dL..@", kind("L", Lashes(damage=3, reach=2), hp=9)).end()
    assert [battle.hp(x, 0) for x in (0, 1, 5)] == [6, 9, 9]


def test_the_mouse_pays_for_each_step_of_its_run_up_and_only_once_a_wall():
    fight = Fight("mouse", "Q....S.@ .######. ........").flare().end()
    assert (fight.picture.split()[0], fight.lost) == ("....3S.@", 7)
    assert fight.flare().end().lost == 7


def test_at_a_walk_the_mouse_learns_a_wall_unhurt():
    fight = Fight("mouse", "Q.S.@ .###. .....").end()
    assert fight.lost == 0
    assert fight.state.board.tile((2, 0)) in fight.state.entities.get(fight.boss, KnownWalls).tiles


def test_a_blow_wipes_the_mouses_map():
    fight = Fight("mouse", "Q..S.@ .####. ......", party="piper").flare().end().act("sling", 2, 0)
    assert fight.flare().end().lost == 5 + 1 + 3


def test_the_shutters_change_places_for_the_mouses_second_phase():
    fight = Fight("mouse", "Q#S_@").weaken(10).end()
    assert [fight.state.board.passable[0, x] for x in (2, 3)] == [True, False]


def test_a_great_lever_turns_the_horde_into_the_hoppers_once_a_round():
    fight = Fight("engine", "cccH.L@ ]####@Q .......").act("hands", 5, 0)
    assert fight.refusal(Act(1, "hands", (5, 0))) == "no-target"
    assert fight.end().lost == 3 * 3


def test_any_death_costs_the_engine_but_only_while_its_hoppers_are_open():
    shut, opened = (Fight("engine", "H#L@c#Q") for _ in range(2))
    assert shut.act("bash", 4, 0).lost == 0
    assert opened.act("hands", 2, 0).end().act("bash", 4, 0).lost == 1


def test_a_full_hopper_leaves_the_engine_reeling_and_is_emptied_by_shutting_it():
    fight = Fight("engine", "ccH...L@Q").act("hands", 6, 0)
    fight.state.entities.hp[fight.state.find("hopper")[0]] = 1
    assert fight.end().act("bash", 8, 0).lost == 3 + 6
    fight.end().act("bash", 6, 0).end().act("hands", 6, 0).end().act("hands", 6, 0)
    assert [fight.state.entities.hp[hopper] for hopper in fight.state.find("hopper")] == [12]


@pytest.mark.parametrize("mirror", range(MIRRORS))
def test_the_engines_lever_turns_hundreds(mirror):
    state = start_battle(arena("engine", mirror, difficulties()[0]))
    list(play(state, BOTS["idle"], 0, 1))
    before, lever = landscape(state).ways, state.find("great_lever")[0]
    state.kind(lever).traits[0].on_use(state, lever, 0)
    tiles = state.entities.table[TILE, state.creatures()]
    assert (landscape(state).ways[tiles] != before[tiles]).sum() >= 200


def test_the_horn_gores_a_row_at_the_end_of_a_straight_run():
    assert Scenario("@..rrrr", relics=["horn"]).move(2, 0).picture == "..@...r"
    assert Scenario("@.rrrr", relics=["horn"]).move(1, 0).picture == ".@rrrr"


def test_the_tongue_eats_one_biter_and_heals():
    battle = Scenario("r.@.r", relics=["gullet"])
    battle.state.entities.hp[0] = 3
    assert (battle.act("flare", 2, 0).end().picture, battle.hp(2, 0)) == (".r@..", 3 - 2 + 1)


def test_the_leg_leaves_spikes_behind_a_long_move():
    assert Scenario("r.@....", relics=["moult"]).move(6, 0).end().picture == "......@"
    assert Scenario("@....", relics=["moult"]).move(3, 0).picture == "...@."


def test_the_collar_tears_what_is_on_the_flares_ridge():
    battle = Scenario("@.....rrr.@", relics=["collar"]).act("flare", 0, 0).end()
    assert (battle.picture.count("r"), battle.state.embers) == (1, 2)


def test_the_winding_key_gives_the_flare_a_second_move():
    assert Scenario("@........", relics=["winding_key"]).move(4, 0).act("flare", 4, 0).move(8, 0).picture == "........@"


def test_the_flywheel_gives_traps_their_uses_back_on_a_chain():
    battle = Scenario("rrr^.@.^rr", relics=["flywheel"]).end()
    assert sum(battle.state.entities.hp[trap] for trap in battle.state.find("spikes")) >= 9
