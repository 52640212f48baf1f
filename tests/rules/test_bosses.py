"""The shipped bosses, under the shipped tables."""

import pytest

from game.bots.match import BOTS, play
from game.content.arenas import MIRRORS, arena
from game.content.assets import catalog
from game.content.generation.acts import acts, difficulties
from game.content.level import recruit, start_battle
from game.rules.commands import Act
from game.rules.components import TILE, KnownWalls, Marked
from game.rules.events import Hurt, Raged, Toppled
from game.rules.harm import hurt
from game.rules.lights import landscape
from game.rules.snapshot import digest, restore, snapshot
from game.rules.strength import full_strength, strength
from game.rules.traits.bosses.attacks import Lashes
from game.rules.traits.bosses.common import Rages, is_reeling, reel
from tests.sandbox import Sandbox, kind
from tests.scenario import Scenario, check_agreement

BOSSES = [boss for act in acts() for boss in act.bosses]
THINGS = {"I": "pillar", "S": "shutter", "_": "slot", "H": "hatch", "L": "great_lever"}


class Fight(Scenario):
    """Q is the boss."""

    def __init__(self, boss, drawing, legend=None, **keys):
        super().__init__(drawing, legend=THINGS | {"Q": boss} | (legend or {}), **keys)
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
    assert (fight.picture, fight.lost, fight.state.embers) == ("....1...@ .........", 6 + 2, 2)


def test_with_no_flare_the_minotaur_walks_round():
    assert Fight("minotaur", "Q....I..@ .........").end().lost == 0


def test_the_minotaur_walks_until_it_is_in_line():
    assert Fight("minotaur", "Q####### .#...... .....I.@").flare().end().lost == 6


def test_a_reeling_minotaur_takes_double_from_weapons_and_loses_its_move_but_not_its_bite():
    fight = Fight("minotaur", "Q...I..@ ........").flare().end().move(4, 0).act("bash", 3, 0)
    assert fight.lost == 8
    assert (fight.end().picture.split()[0], fight.hp(4, 0)) == ("...1@...", fight.state.max_hp(0) - 3)


@pytest.mark.parametrize(
    ("drawing", "flarer"), [("Q.... ..I.. ....@ ..... ..@..", 0), ("Q.... ..... .I..@ ..... ..@..", 1)]
)
def test_of_equal_ways_the_minotaur_takes_the_one_into_a_pillar(drawing, flarer):
    assert Fight("wild_minotaur", drawing).flare(flarer).end().lost == 6


def test_the_wild_minotaur_needs_no_flare_goes_through_pillars_and_never_rests():
    fight = Fight("wild_minotaur", "Q.I.I.......#@ ..............").end()
    assert (fight.picture.split()[0], fight.lost) == ("......W.....#@", 12)
    assert fight.end().lost == 12 + 3  # the wall


def test_a_boss_changes_form_after_the_bites_and_no_blow_skips_that():
    fight = Fight("minotaur", "Q...I..@ ........")
    at = next(trait.at for trait in fight.state.kind(fight.boss).traits if isinstance(trait, Rages))
    fight.weaken(at + 1).flare().end()
    assert (len(fight.of(Raged)), fight.state.key(fight.boss), strength(fight.state)) == (1, "wild_minotaur", at - 5)
    fight = Fight("minotaur", "Q...I..@ ........")
    hurt(fight.state, fight.boss, 999, "crash")
    assert strength(fight.state) == at // 2


def test_a_paid_kill_hurts_a_boss_only_while_it_reels_and_a_weapons_kill_never_does():
    calm, reeling = (Fight("glutton", "Q#rr^.@r") for _ in range(2))
    reel(reeling.state, reeling.boss)
    assert [fight.act("bash", 7, 0).end().lost for fight in (calm, reeling)] == [0, 2]


def test_an_explorer_may_stoke_themself_in_a_lair_and_kills_then_hurt_double():
    fight = Fight("glutton", "Q#rr^.@", objective="glutton")
    reel(fight.state, fight.boss)
    fight.act("stoke", 6, 0).end()
    assert (fight.lost, fight.hp(6, 0)) == (4, fight.state.max_hp(0) - 2)


def test_rocks_fall_a_round_later_where_the_lights_stood_and_crush_creatures_too():
    stays, leaves = (Fight("minotaur", "Q#r........@...").end() for _ in range(2))
    assert stays.state.entities.get(stays.boss, Marked).tiles == tuple(
        stays.state.board.tile((x, 0)) for x in (10, 11, 12)
    )
    assert stays.end().hp(11, 0) == stays.state.max_hp(0) - 2
    assert (leaves.move(13, 0).end().hp(13, 0), leaves.state.embers > 0) == (leaves.state.max_hp(0), True)


@pytest.mark.parametrize("boss", BOSSES)
def test_no_parked_light_outlasts_a_boss(boss):
    fight = Fight(boss, "...............Q...P........#@", legend={"P": "great_chime"})
    assert fight.end().end().end().end().state.find("great_chime") == []


@pytest.mark.parametrize("boss", ["minotaur", "risen_glutton", "cerberus", "mouse", "loose_engine"])
def test_a_boss_goes_for_the_flare_however_near_another_light_is(boss):
    fight = Fight(boss, "@..............Q..@").flare().end()
    assert fight.state.board.point(fight.state.entities.tile[fight.boss])[0] < 15


def test_a_boss_takes_its_swarm_and_its_pillars_with_it_and_the_floor_ends_there():
    fight = Fight("wild_minotaur", "Q...I.I@ .......b", objective="minotaur").weaken(5).flare().end()
    assert (fight.picture, fight.state.outcome, len(fight.of(Toppled))) == (".......@ ........", "won", 1)
    assert (fight.state.embers, fight.hp(7, 0)) == (16, fight.state.max_hp(0))


@pytest.mark.parametrize(("column", "health"), [("bb", 22), ("rr", 32), ("rb", 27)])
def test_the_glutton_is_hurt_by_bloats_and_healed_by_rats(column, health):
    fight = Fight("glutton", f"{column}.......@ #####Q####").weaken(30).end()
    assert (fight.picture.split()[0], strength(fight.state)) == (".........@", health)


def test_the_gluttons_tongue_reaches_two_steps_and_not_through_a_wall():
    fight = Fight("glutton", "@#Q.@@").end()
    assert [(hurt.entity, hurt.amount) for hurt in fight.of(Hurt)] == [(1, 2)]


def test_the_glutton_eats_a_decoy_anywhere():
    fight = Fight("glutton", "Q#....P.@", legend={"P": "great_chime"}).weaken(30).end()
    assert (fight.picture, strength(fight.state)) == ("4#......@", 31)


@pytest.mark.parametrize(("column", "reach"), [("..", 1), ("bb", 2)])
def test_the_glutton_spits_wider_when_it_is_hurt(column, reach):
    fight = Fight("glutton", f"{column}.........@... #####Q#########").end()
    assert len(fight.state.entities.get(fight.boss, Marked).tiles) == 1 + 2 * reach


TRACK = "..............Q^.^.....@"


def test_the_centipede_steps_over_traps_until_it_rushes_at_a_flare():
    assert Fight("centipede", TRACK).end().picture == "...CCCCCCCCCCCCCC2.....@"
    fight = Fight("centipede", TRACK).flare().end()
    assert (fight.picture, fight.lost) == (".^..^...CCCCCCCCCCCC2..@", 10)
    assert fight.state.board.passable[0].tolist() == [mark != "C" for mark in fight.picture]


def test_weapons_hurt_only_the_centipedes_tail():
    fight = Fight("centipede", "..............Q @@#############", party="sapper warden")
    assert fight.act("bash", 1, 0, explorer=1).lost == 0
    assert fight.act("pick", 0, 0).lost == 2


@pytest.mark.parametrize("drawing", ["Q^. ... ..@", "Q.. ^.. ..@", "Q.. .^. ..@"])
def test_of_equal_ways_the_centipede_takes_the_one_over_a_trap(drawing):
    rows = [("." * 14 if row.startswith("Q") else "#" * 14) + row for row in drawing.split()]
    assert Fight("centipede", " ".join(rows)).flare().end().lost == 5


def test_the_centipede_splits_in_two_without_losing_strength():
    fight = Fight("centipede", ".......Q.........@").end()
    assert (fight.picture, strength(fight.state)) == ("...SCCCCCCS......@", 40)


def test_a_centipede_that_is_walled_in_comes_out_at_its_tail():
    fight = Fight("centipede", "@####### .####### ........ #######. #######. #######. #######. #######. #######Q")
    assert fight.end().state.board.point(fight.state.entities.tile[fight.boss]) != (7, 8)
    assert fight.lost == 0


@pytest.mark.parametrize(
    ("boss", "drawing", "flares", "lost", "bitten"),
    [
        ("cerberus", "@........Q.@", True, 4, [1]),
        ("cerberus", "@........Q@@", True, 8, [1, 2]),
        ("cerberus", "@........Q..@", True, 0, []),
        ("cerberus", "@#.......Q#@", True, 0, []),  # not through a wall
        ("cerberus", "@.Q.@ #####", False, 0, [0, 1]),
        ("cerberus", "@.Q.@ #####", True, 0, [0, 1]),  # the Flare is too near to pull
        ("unchained_cerberus", "@........Q.@", True, 0, []),
        ("unchained_cerberus", "@........Q #####@####", True, 6, [1]),
    ],
)
def test_cerberus_is_torn_between_the_flare_and_whoever_it_bites(boss, drawing, flares, lost, bitten):
    fight = Fight(boss, drawing)
    assert (fight.flare() if flares else fight).end().lost == lost
    assert is_reeling(fight.state, fight.boss) == (lost > 0)
    assert sorted({hurt.entity for hurt in fight.of(Hurt) if hurt.cause == "bite"}) == bitten


def test_unchained_cerberus_breathes_fire_down_its_row_from_the_first():
    fight = Fight("unchained_cerberus", "Q.........@")
    assert [(hurt.entity, hurt.amount) for hurt in fight.end().of(Hurt)] == [(0, 3)]


def test_a_lash_bites_the_party_within_reach_and_spares_creatures():
    battle = Sandbox("@dL..@", kind("L", Lashes(damage=3, reach=2), hp=9)).end()
    assert [battle.hp(x, 0) for x in (0, 1, 5)] == [6, 9, 9]


def test_the_mouse_pays_for_each_step_of_its_run_up_and_only_once_a_wall():
    fight = Fight("mouse", "Q....S.@ .######. ........").flare().end()
    assert (fight.picture.split()[0], fight.lost) == ("....3S.@", 7)
    assert fight.flare().end().lost == 7


@pytest.mark.parametrize("drawing", ["Q.S .#. ..@", "Q.. .#. S.@", "@.S .#. ..Q", "@.. .#. S.Q"])
def test_of_equal_ways_the_mouse_takes_the_one_into_a_wall(drawing):
    assert Fight("mouse", drawing).flare().end().lost == 4


def test_the_racing_mouse_runs_on_and_forgets_the_wall():
    fight = Fight("racing_mouse", "Q_......@ .#######. .........").flare().end()
    assert fight.lost == 3
    assert fight.state.entities.tile[fight.boss] != fight.state.board.tile((0, 0))
    fight.state.relocate(fight.boss, fight.state.board.tile((0, 0)))
    assert fight.move(7, 0).flare().end().lost == 6


def test_the_mouses_beams_run_along_each_lights_row_and_column_as_far_as_a_wall():
    fight = Fight("mouse", "Q#.@.#. ##...#.").end()
    marked = fight.state.entities.get(fight.boss, Marked).tiles
    assert [fight.state.board.point(tile) for tile in marked] == [(2, 0), (3, 0), (4, 0), (3, 1)]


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
    assert fight.end().lost == 3
    assert [len(fight.state.find(key)) for key in ("hatch", "archway")] == [1, 1]


def test_no_difficulty_thins_the_horde_that_the_engine_is_beaten_with():
    assert len({arena("engine", 0, peril).waves for peril in difficulties().values()}) == 1
    assert len({arena("mouse", 0, peril).waves for peril in difficulties().values()}) == 3


def test_a_full_hopper_spills():
    fight = Fight("engine", "ccH......L@Q").act("hands", 9, 0)
    fight.state.entities.hp[fight.state.find("hopper")[0]] = 1
    assert (fight.end().lost, fight.state.creature_count()) == (1, 2)


def test_only_so_many_kills_a_round_hurt_a_boss():
    fight = Fight("engine", "cccH.L@Q").act("hands", 5, 0)
    fight.state.chain = 48
    assert fight.end().lost == 2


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
