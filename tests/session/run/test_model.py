from datetime import date

import pytest
from msgspec.structs import replace

from game.content import campaign
from game.content.assets import catalog
from game.content.level import Level
from game.content.story import Dare, Deal, Reward, Scene
from game.rules.commands import Act, EndTurn, Move
from game.rules.state import Wave
from game.session.balance.runs import advance
from game.session.run import alarm
from game.session.run.active import daily
from game.session.run.model import Run
from game.session.run.recap import summarise
from game.session.run.record import Casualties, Fall
from game.session.run.summary import Terms
from tests.session.run.runs import ONE_TRAPPED, STAIRS, WAY_OUT, enter, party, play_floor, walk_out

CANDLES = 3
NO_WAY_OUT = "@#... @#.>. @#..."
GLYPH = {key: kind.glyph for key, kind in catalog().kinds.items()}
SHRINE_FALLS = f"@.... @.... @.... ##### h{GLYPH['shrine']}h##"
TWO_SPIKED = f"@.......^{GLYPH['rat'] * 2} @..>.###### @....######"


def wounded_run(**terms):
    run = Run.begin(Terms(**{"seed": 3} | terms), [replace(member, hp=1) for member in party()])
    run.choose(0)
    return run


def summary(run):
    return summarise(run, run.visits, "2030-01-01T12:00:00")


@pytest.mark.parametrize(("difficulty", "health"), [(-1, 4), (0, 2), (2, 1)])
def test_wounds_carry_over_and_mend_as_the_difficulty_allows(difficulty, health):
    run = wounded_run(difficulty=difficulty)
    play_floor(run, WAY_OUT)
    assert list(enter(run, WAY_OUT).state.entities.hp[:3]) == [health] * 3


def test_a_shrines_wounds_go_on_to_the_next_and_mend_by_three_a_floor():
    run = wounded_run()
    play_floor(run, "@.... @.... @.... ##### Yrrrrrr#", objective="hold")
    assert run.shrine_wounds == 6 + 1 - 3  # their bite, and the rush
    run.trail = ()
    state = run.go(run.ways[0]).state
    assert [state.entities.hp[shrine] for shrine in state.guarded()] == [4]
    assert run.mended_by(Deal(health=3)) == 4 * 3
    run.entered = None
    play_floor(run, WAY_OUT)
    assert run.shrine_wounds == 1


def test_rest_does_not_mend_a_stokes_burn_and_a_mending_does():
    run = wounded_run()
    battle = enter(run, "@.... @.... @.... ##### Y#r##", objective="hold", rounds=2)
    battle.do(Act(0, "stoke", (0, 0)))
    run.leave(walk_out(battle))
    play_floor(run, WAY_OUT)
    assert run.shrine_wounds == 2
    run.scene = Scene(title="", sprite="", text="", deals=(Deal(health=1),))
    run.choose(0)
    assert (run.shrine_wounds, run.shrine_burns) == (1, 1)


@pytest.mark.parametrize(
    ("wounds", "level"),
    [([], 0), ([5], 2), ([6, 11], 2), ([12], 0), ([4] * 5, 8), ([4, 4, "x", 6], 4), (["x", "x", "x", 6], -1)],
)
def test_the_alarm_rises_as_floors_are_won_lightly_and_falls_with_each_candle(wounds, level):
    fall = Casualties(falls=(Fall(0, 1, "bite", "rat"),))
    tolls = (
        fall if one == "x" else Casualties(deeds={"wounds": one - 4, "shrine bites": 2, "rush": 2}) for one in wounds
    )
    assert alarm.level_after(tolls) == level


@pytest.mark.parametrize(
    ("difficulty", "drawing", "columns"), [(0, WAY_OUT, 2), (0, ONE_TRAPPED, -1), (-1, WAY_OUT, 0)]
)
def test_the_alarm_changes_the_next_floors_columns_and_pays_for_them_but_not_on_gentle(difficulty, drawing, columns):
    run = wounded_run(difficulty=difficulty)
    play_floor(run, drawing)
    run.trail = ()
    near, far = run.ways[0], run.chart.steps[-1][0]
    usual, waves = campaign.level_at(near, difficulty).waves, run.floor_at(near).level.waves
    assert (len(waves) - len(usual), waves[-2:]) == (columns, usual[-2:])
    assert len({(wave.round, wave.nest) for wave in waves}) == len(waves)
    assert run.floor_at(far).level == campaign.level_at(far, difficulty)
    assert run.takings(run.go(near)).alarm == 5 * max(0, columns)


@pytest.mark.parametrize(("swarm", "hunter"), [("rat", "moth"), ("rattle", "stalker")])
def test_every_second_column_of_the_alarm_is_a_larger_pack_of_hunters_and_one_joins_another_at_a_busy_nest(
    swarm, hunter
):
    level = Level(map="@N\n", waves=(Wave(1, (1, 0), (swarm,) * 3),))
    waves = campaign.alarmed(level, 4, 5).waves
    counts = [(wave.round, wave.creatures.count(swarm), wave.creatures.count(hunter)) for wave in waves]
    assert counts == [(1, 3, 0), (2, 5, 0), (3, 0, 2 + 3), (4, 5, 0)]


def test_a_lost_shrine_is_lit_again_whole():
    run = wounded_run()
    run.shrine_wounds = 4
    play_floor(run, SHRINE_FALLS, objective="hold", rounds=3)
    assert (run.shrine_wounds, run.candles) == (0, CANDLES - 1)


def test_a_boss_mends_everything_leaves_its_prize_and_opens_the_next_act():
    run, prize = wounded_run(), Reward(next(iter(catalog().relics)))
    run.trail = (1,) * 5
    play_floor(run, WAY_OUT, kind="boss", prize=prize)
    assert all(member.hp == member.max_hp for member in run.party)
    run.choose(0)
    assert (run.relics, run.act, run.trail, run.scene.is_entrance) == ((prize.key,), 1, (), True)


def test_whoever_is_left_behind_costs_a_candle_which_mends_everyone():
    run = wounded_run()
    play_floor(run, ONE_TRAPPED)
    assert (run.phase, run.candles) == ("map", CANDLES - 1)
    assert all(member.hp == member.max_hp for member in run.party)
    assert summary(run).fates == ["Piper was buried by the collapse on floor 1, in round 1."]


def test_the_last_candle_can_be_spent_and_the_next_fall_ends_the_run():
    run = wounded_run()
    run.candles = 1
    play_floor(run, ONE_TRAPPED)
    assert (run.result, run.candles) == (None, 0)
    play_floor(run, ONE_TRAPPED)
    assert run.result == "lost"
    assert "no Candle" in summary(run).last_words


@pytest.mark.parametrize(("candles", "result"), [(1, None), (0, "lost")])
def test_one_candle_pays_for_a_floor_that_nobody_leaves(candles, result):
    run = wounded_run()
    run.candles = candles
    play_floor(run, NO_WAY_OUT, dare=dare_on("used flare", most=0))
    assert (run.result, run.candles, run.embers, summary(run).deeds["floors"]) == (result, 0, 0, 0)


def test_a_fall_with_no_candle_loses_at_once_unless_it_is_rewound():
    run = wounded_run()
    run.candles = 0
    battle = enter(run, "@.... @..>. ##### @h###", rounds=9)
    battle.do(EndTurn())
    assert (battle.state.outcome, run.is_lost_in(battle)) == (None, True)
    battle.rewind()
    assert not run.is_lost_in(battle)
    battle.do(EndTurn())
    run.leave(battle)
    assert summary(run).fates == ["Piper was killed by a Husk on floor 1, in round 1."]


def test_losing_the_pilgrim_costs_a_candle():
    run, pilgrim = wounded_run(), catalog().kinds["pilgrim"].glyph
    battle = enter(run, f"@.... @..>. @.... ##### {pilgrim}h###", objective="pilgrim", rounds=20)
    while not battle.state.failed:
        battle.do(EndTurn())
    run.leave(walk_out(battle))
    assert (run.phase, run.candles) == ("map", CANDLES - 1)
    assert summary(run).fates[0].startswith("The pilgrim was brought down by a Husk")


@pytest.mark.parametrize(("quick", "acts"), [(True, 1), (False, len(campaign.ACTS))])
def test_a_run_crosses_each_acts_map_to_its_boss(quick, acts):
    run = wounded_run(quick=quick)
    while not run.result:
        if run.phase == "map" and run.ways[0].kind in campaign.FIGHTS:
            play_floor(run, WAY_OUT, kind=run.ways[0].kind)
        elif run.phase == "map":
            run.go(run.ways[0])
        else:
            advance(run, None, None)
    assert (run.result, summary(run).deeds["bosses"]) == ("won", acts)
    assert summary(run).points["Candles left"] == 150 * run.candles > 0


def test_a_boss_that_was_not_beaten_must_be_faced_again():
    run = wounded_run(quick=True)
    run.trail = (1,) * 5
    first = run.floor_at(run.ways[0])
    play_floor(run, NO_WAY_OUT, kind="boss")
    assert (run.phase, run.candles, [way.kind for way in run.ways]) == ("map", CANDLES - 1, ["boss"])
    assert run.floor_at(run.ways[0]).level.objective == first.level.objective
    play_floor(run, WAY_OUT, kind="boss")
    assert run.result == "won"


def dare_on(deed, **asked):
    return Dare(name="Dare", text="Do it", deed=deed, pay=7, **asked)


@pytest.mark.parametrize(
    ("dare", "paid"),
    [
        (None, 0),
        (dare_on("killed by spikes", least=2), 7),
        (dare_on("killed by spikes", least=3), 0),
        (dare_on("killed by spikes", most=1), 0),
        (dare_on("used flare", most=0), 7),
    ],
)
@pytest.mark.parametrize("double", [False, True])
def test_a_floor_pays_for_the_ruins_kills_and_a_dare_that_was_met(dare, paid, double):
    run = wounded_run()
    run.double = double
    battle = enter(run, TWO_SPIKED, dare=dare, rounds=3)
    battle.do(EndTurn())
    run.leave(walk_out(battle))
    assert (run.embers, run.double, summary(run).deeds["dares"]) == ((4 if double else 2) + paid, False, bool(paid))


@pytest.mark.parametrize(("waits", "paid"), [(1, 7), (2, 0)])
def test_a_dare_on_speed_counts_the_rounds_that_were_ended(waits, paid):
    run = wounded_run()
    battle = enter(run, WAY_OUT, dare=dare_on("rounds", most=1), rounds=9)
    for _ in range(waits):
        battle.do(EndTurn())
    assert run.takings(walk_out(battle)).dare == paid


def test_a_deed_that_was_undone_does_not_count_against_a_dare():
    run = wounded_run()
    battle = enter(run, WAY_OUT, dare=dare_on("used flare", most=0))
    battle.do(Act(0, "flare", (0, 0)))
    assert run.takings(battle).dare == 0
    battle.undo()
    assert run.takings(battle).dare == 7


def test_a_failed_floor_pays_half_its_embers_and_no_dare_or_prize():
    run, prize = wounded_run(), Reward(next(iter(catalog().relics)))
    battle = enter(run, SHRINE_FALLS, "hard", dare_on("used flare", most=0), prize, objective="hold", rounds=9)
    battle.state.embers = 40
    run.leave(walk_out(battle))
    assert (run.phase, run.embers, run.relics, run.candles) == ("map", (40 - 8) // 2, (), CANDLES - 1)  # 8 wounds


def test_only_commands_that_stand_are_recorded():
    run = wounded_run()
    battle = enter(run, WAY_OUT, rounds=9)
    for command in Move(0, (1, 0)), EndTurn(), Move(1, (1, 1)), EndTurn(), Move(2, (1, 2)):
        battle.do(command)
    battle.rewind()
    battle.do(Move(1, (2, 2)))
    battle.undo()
    battle.do(Move(1, (99, 99)))
    battle.do(Move(1, STAIRS))
    assert [played.commands for played in battle.rounds] == [(Move(0, (1, 0)), EndTurn()), (Move(1, STAIRS),)]
    assert battle.commands == [Move(0, (1, 0)), EndTurn(), Move(1, STAIRS)]


def test_the_daily_run_depends_on_the_date_alone():
    terms, classes = daily(date(2030, 3, 4))
    assert (terms.seed, terms.daily, len(set(classes))) == (20300304, "2030-03-04", 3)
    assert daily(date(2030, 3, 4)) == (terms, classes)
    assert len({tuple(daily(date(2030, 3, day))[1]) for day in range(1, 29)}) > 14
