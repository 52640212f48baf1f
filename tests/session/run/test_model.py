from datetime import date

import pytest
from game.session.run.rewards import Reward
from msgspec.structs import replace

from game.content import campaign
from game.content.assets import catalog
from game.rng import Rng
from game.rules.commands import EndTurn, Move
from game.session.run import rewards
from game.session.run.active import daily
from game.session.run.model import CANDLES, HEALING, Run
from game.session.run.recap import summarise
from game.session.run.summary import Terms
from tests.session.run.runs import ONE_TRAPPED, STAIRS, WAY_OUT, party, play_floor, put_behind_doors, walk_out


def wounded_run(**terms):
    return Run.begin(Terms(seed=3, **terms), [replace(member, hp=1) for member in party()])


def summary(run):
    return summarise(run, run.visits, "2030-01-01T12:00:00")


def test_health_carries_over_with_a_little_back_and_a_boss_restores_it():
    run = wounded_run()
    play_floor(run, WAY_OUT)
    assert [member.hp for member in run.party] == [1 + HEALING] * 3
    run.take(0)
    assert list(run.enter(0).state.entities.hp[:3]) == [1 + HEALING] * 3

    run = wounded_run()
    run.depth = campaign.FLOORS_IN_ACT - 1
    play_floor(run, WAY_OUT)
    assert all(member.hp == member.max_hp for member in run.party)


def test_whoever_is_left_behind_costs_a_candle_and_returns_on_half_health():
    run = wounded_run()
    play_floor(run, ONE_TRAPPED)
    assert (run.phase, run.candles) == ("reward", CANDLES - 1)
    assert run.party[2].hp == (run.party[2].max_hp + 1) // 2
    assert summary(run).fates == ["Piper was buried by the collapse on floor 1, in round 1."]


def test_the_last_candle_can_be_spent_and_the_next_fall_ends_the_run():
    run = wounded_run()
    run.candles = 1
    play_floor(run, ONE_TRAPPED)
    assert (run.result, run.candles) == (None, 0)
    run.take(0)
    play_floor(run, ONE_TRAPPED)
    assert run.result == "lost"
    assert "no Candle" in summary(run).last_words


def test_when_nobody_gets_out_candles_do_not_help():
    run = wounded_run(difficulty=campaign.GENTLE)
    play_floor(run, "@#... @#.>. @#...")
    assert (run.result, summary(run).last_words) == ("lost", "Nobody got out.")
    assert run.candles > 0


def test_a_fall_with_no_candle_loses_at_once_unless_it_is_rewound():
    run = wounded_run()
    run.candles = 0
    put_behind_doors(run, "@.... @..>. ##### @h###", rounds=9)
    battle = run.enter(0)
    battle.do(EndTurn())
    assert (battle.state.outcome, run.is_lost_in(battle)) == (None, True)
    battle.rewind()
    assert not run.is_lost_in(battle)
    battle.do(EndTurn())
    run.leave(battle)
    assert summary(run).fates == ["Piper was killed by a Husk on floor 1, in round 1."]


def test_losing_the_pilgrim_costs_a_candle():
    run, pilgrim = wounded_run(), catalog().kinds["pilgrim"].glyph
    put_behind_doors(run, f"@.... @..>. @.... ##### {pilgrim}h###", objective="pilgrim", rounds=20)
    battle = run.enter(0)
    while not battle.state.failed:
        battle.do(EndTurn())
    run.leave(walk_out(battle))
    assert (run.phase, run.candles) == ("reward", CANDLES - 1)
    assert summary(run).fates[0].startswith("The pilgrim was brought down by a Husk")


@pytest.mark.parametrize(("quick", "floors"), [(True, 3), (False, 9)])
def test_a_run_is_two_doors_twice_and_a_boss_in_each_act(quick, floors):
    run, doors = wounded_run(quick=quick), []
    while not run.result:
        doors.append(len(run.doors))
        prize = run.doors[0].prize
        play_floor(run, WAY_OUT)
        if run.offers:
            assert prize in run.offers
            assert len(set(run.offers)) == 3
            assert len({offer.explorer is None for offer in run.offers}) == 2
            run.take(run.depth % 3)
    assert (run.result, doors) == ("won", [2, 2, 1] * (floors // 3))
    assert all(visit.reward for visit in run.visits[:-1])


def test_every_reward_can_be_drawn_and_none_twice():
    members, held, taken = party(), [], []
    while rewards.lessons(catalog(), members) or rewards.treasures(catalog(), held):
        (reward,) = rewards.draw(catalog(), members, held, Rng(len(taken)), 1)
        taken.append(reward)
        if reward.explorer is None:
            held.append(reward.key)
        else:
            members[reward.explorer] = rewards.taught(catalog(), members[reward.explorer], reward.key)
    assert len(set(taken)) == len(taken)
    assert set(held) == set(catalog().relics)
    assert [len(member.abilities) for member in members] == [4, 4, 4]


def test_an_upgrade_keeps_its_place_and_waits_for_its_ability():
    warden = party()[0]
    assert rewards.taught(catalog(), warden, "slam").abilities == ("hands", "slam", "bellow")
    assert Reward("switch", 0) not in rewards.lessons(catalog(), [warden])
    assert Reward("switch", 0) in rewards.lessons(catalog(), [rewards.taught(catalog(), warden, "trade")])


def test_only_commands_that_stand_are_recorded():
    run = wounded_run()
    put_behind_doors(run, WAY_OUT, rounds=9)
    battle = run.enter(0)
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
