import pytest

from game.bots.match import BOTS, play
from game.rng import Rng
from game.rules.snapshot import digest
from game.session.balance.estimates import average, proportion
from game.session.balance.floors import Trial, play_trial, start_trial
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


@pytest.mark.parametrize(("bot", "sees_it"), [("planner", True), ("blind", False), ("brawler", False)])
def test_only_the_planner_turns_a_golem_into_a_pit_with_a_decoy(bot, sees_it):
    battle = Scenario("####### @.....g ######O ####@#. #######", "warden piper", objective="clear")
    next(play(battle.state, BOTS[bot], 0, 1))
    assert (not battle.state.find("pit")) == sees_it


def test_what_is_left_out_of_a_trial_is_gone():
    result = play_trial(Trial(seed=0, bot="novice", without=("pit", "spikes", "sling")))
    assert not {"pit", "spikes"} & result.dealt.keys()
    assert "sling" not in result.uses
    assert start_trial(Trial(seed=0, bot="novice"))[1].find("pit")


def test_intervals_match_the_textbook():
    wins = proportion(8, 10)
    assert (wins.low, wins.high) == pytest.approx((0.490, 0.943), abs=0.001)
    assert average([1, 2, 3, 4]).high == pytest.approx(2.5 + 1.96 * 1.291 / 2, abs=0.001)
