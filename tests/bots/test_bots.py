import pytest
from msgspec.structs import replace

from game.bots.match import BOTS, play
from game.bots.options import Options
from game.bots.players import PLAYERS
from game.rng import Rng
from game.rules.forecast import Forecast
from game.rules.snapshot import digest
from game.session.balance.estimates import average, proportion
from game.session.balance.floors import Trial, play_trial, start_trial
from game.session.balance.liveliness import Gain, gain_of
from tests.bots.soak import soak
from tests.scenario import Scenario


@pytest.mark.parametrize("first", range(0, 180, 18))
def test_random_play_breaks_nothing_and_matches_the_forecast(first):
    for seed in range(first, first + 18):
        soak(seed)


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_leaves_the_state_alone_and_repeats_itself(name):
    _, state = start_trial(Trial(seed=4, bot=name))
    before = digest(state)
    assert BOTS[name](state, Rng(1)) == BOTS[name](state, Rng(1))
    assert digest(state) == before


def finish(battle, bot):
    return list(play(battle.state, BOTS[bot], 0, 12))


def test_the_planner_splits_up_digs_and_leaves():
    battle = Scenario("*...%.@@...* #####.###### #####>######", objective="seals", rounds=5)
    finish(battle, "planner")
    assert battle.state.outcome == "won"


def kills(battle, bot):
    next(play(battle.state, BOTS[bot], 0, 1))
    return battle.state.embers > 0


def twins(*seeing):
    bots = "planner", "ridge-blind", "blind", "brawler"
    return pytest.mark.parametrize(("bot", "sees_it"), [(bot, bot == "planner" or bot in seeing) for bot in bots])


def knowing(battle, *abilities):
    setup = battle.state.setup
    battle.state.setup = replace(setup, party=(replace(setup.party[0], abilities=abilities),))
    return battle


@twins("brawler")
def test_who_sees_that_a_move_turns_a_river(bot, sees_it):
    battle = knowing(Scenario("Y....r8.....@", objective="hold", rounds=1), "hands")
    assert kills(battle, bot) == sees_it


@twins("ridge-blind")
def test_who_sees_that_a_flare_does(bot, sees_it):
    battle = knowing(Scenario("Y....r8OOOO@", objective="hold", rounds=1), "hands", "flare")
    assert kills(battle, bot) == sees_it


@twins("ridge-blind", "blind")
def test_who_sees_that_a_chime_does(bot, sees_it):
    battle = knowing(Scenario("Y....r8.#@", objective="hold", rounds=1), "hands", "chime")
    assert kills(battle, bot) == sees_it


@pytest.mark.parametrize("name", ["ridge-blind", "blind", "brawler"])
def test_a_twin_searches_about_as_many_positions_as_the_planner(name):
    def positions(bot):
        searches = [Options(bot.habits, start_trial(Trial(seed=seed, bot=""))[1], Rng(0)) for seed in range(3)]
        return sum(bot.best_turn(options) and options.positions for options in searches)

    assert positions(PLAYERS[name]) == pytest.approx(positions(PLAYERS["planner"]), rel=0.15)


@pytest.mark.parametrize("drawing", ["@%h>", "@%.hhh>", "@@@%>.hhh", "@@@%.hhh>", "@%...ddd>", "@@@%>...ddd"])
def test_the_planner_does_not_wait_for_ever_beside_the_one_cracked_wall_before_open_stairs(drawing):
    battle = Scenario(drawing)
    list(play(battle.state, BOTS["planner"], 0, 60))
    assert battle.state.outcome


def test_a_round_is_measured_against_passing_it():
    battle = Scenario("Y...rrrr^......@", objective="hold", rounds=6)
    before = battle.state.copy()
    events = [*battle.move(11, 0).events, *battle.act("flare", 11, 0).events, *battle.end().events]
    assert gain_of(before, events, battle.state) == (4, 4)
    assert gain_of(before, Forecast(before).events, Forecast(before).after) == (0, 0)
    assert [Gain(*gain).is_live for gain in ((1, 1), (2, 0), (0, 2))] == [False, True, True]


def test_what_is_left_out_of_a_trial_is_gone():
    result = play_trial(Trial(seed=0, bot="greedy", without=("pit", "spikes", "sling", "flare")))
    assert not {"pit", "spikes"} & result.dealt.keys()
    assert not {"sling", "flare"} & result.uses.keys()
    assert start_trial(Trial(seed=0, bot="greedy"))[1].find("deep_pit")


def test_intervals_match_the_textbook():
    wins = proportion(8, 10)
    assert (wins.low, wins.high) == pytest.approx((0.490, 0.943), abs=0.001)
    assert average([1, 2, 3, 4]).high == pytest.approx(2.5 + 1.96 * 1.291 / 2, abs=0.001)
