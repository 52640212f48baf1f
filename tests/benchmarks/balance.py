"""The tables of docs/balance.md: `python -m tests.benchmarks.balance NAME ...`, with the names given there."""

import os
import sys
from itertools import combinations

import numpy as np

from game.background import in_parallel
from game.bots.judgement import Weights
from game.bots.match import BOTS, play
from game.bots.options import Habits
from game.bots.players import PLAYERS
from game.bots.search import Planner
from game.cli.simulate_batches import percent
from game.content.arenas import MIRRORS, arena
from game.content.assets import catalog
from game.content.campaign import ACTS
from game.content.generation.acts import difficulties
from game.content.level import recruit, start_battle
from game.rng import Rng
from game.rules.commands import legal_acts, perform
from game.rules.events import Earned
from game.session.balance import runs
from game.session.balance.estimates import proportion
from game.session.balance.floors import Trial, play_trial, report, start_trial
from game.session.balance.liveliness import harm_in
from tests.benchmarks.harness import print_table

FRESH = int(os.environ.get("FIRST_SEED", 90_000))  # tuning uses seeds below 10,000
CLASSES = catalog().classes
PARTIES = list(combinations(CLASSES, 3))
JOBS = os.cpu_count()


FLOORS = int(os.environ.get("FLOORS", 318))  # six of each kind
BOT = os.environ.get("BOT", "planner")
GROUPS = "held", "crossing", "maze"


def played(trials):
    return list(in_parallel(play_trial, trials, JOBS))


def floors(bot, count=FLOORS, **options):
    return played([Trial(seed=FRESH + n, bot=bot, **options) for n in range(count)])


def of_group(results, group):
    return report([result for result in results if group in result.groups])


def win_row(label, results):
    whole = report(results)
    by_group = (f"{of_group(results, group).win_rate.value:.0%}" for group in GROUPS)
    return label, whole.played, percent(whole.win_rate), *by_group, f"{whole.hp_lost.value:.1f}"


WIN_HEADER = "Bot", "Floors", "Won", *GROUPS, "Health lost"


def planner():
    results = floors("planner")
    print_table(WIN_HEADER, [win_row("planner", results)])
    reports = {"all": report(results)} | {group: of_group(results, group) for group in report(results).by_kind}
    shares = "win_rate", "live_rounds", "live_late_rounds", "earned_chains"
    rows = [
        (group, one.played, *(f"{getattr(one, share).value:.0%}" for share in shares), f"{one.embers.value:.0f}")
        for group, one in reports.items()
    ]
    print_table(("Floors", "Played", *shares, "embers"), rows)


def twins():
    without_traps = floors("planner", without=("pit", "spikes", "boulder"))
    rows = [win_row(bot, floors(bot)) for bot in ("ridge-blind", "blind", "greedy", "idle")]
    print_table(WIN_HEADER, [win_row("planner, with no traps", without_traps), *rows])


def habits():
    bots = "brawler", "lurer", "kiter", "novice"
    print_table(WIN_HEADER, [win_row(bot, floors(bot, FLOORS // 3)) for bot in bots])


SAFEST = Planner(Habits(weights=Weights(prudence=5, greed=0.05)))
RICHEST = Planner(Habits(weights=Weights(greed=3)))


def dilemmas_in(seed):
    """For each round that the planner meets, whether the richest plan pays more than the safest and costs more health.

    Also whether that is so of Stoke, where it is offered, once the planner has played the round that it adds.
    """
    groups, state = start_trial(Trial(seed=seed, bot="planner"))

    def outcome(bot, *first):
        trial = state.copy()
        events = [event for command in first for event in perform(trial, command)]
        events += [event for played in play(trial, bot, seed, 1 + len(first)) for event in played.events]
        return harm_in(events, trial), sum(event.amount for event in events if isinstance(event, Earned))

    def costs_both_ways(safe, rich):
        return rich[0] > safe[0] and rich[1] > safe[1]

    found = []
    while not state.outcome:
        safe, who = outcome(SAFEST), state.explorers()[0]
        in_the_round = costs_both_ways(safe, outcome(RICHEST))
        stoke = [act for act in legal_acts(state, who) if act.ability == "stoke"]
        by_stoking = not in_the_round and stoke and costs_both_ways(safe, outcome(BOTS["planner"], *stoke))
        found.append((in_the_round, bool(in_the_round or by_stoking)))
        next(play(state, BOTS["planner"], seed, 1))
    return groups, found


def dilemmas():
    results = list(in_parallel(dilemmas_in, range(FRESH, FRESH + FLOORS), JOBS))
    rows = []
    for group in "all", *GROUPS:
        rounds = [one for groups, found in results if group in ("all", *groups) for one in found]
        rows.append(
            (group, len(rounds), *(percent(proportion(sum(each), len(rounds))) for each in zip(*rounds, strict=True)))
        )
    print_table(("Floors", "Rounds", "Dilemma within the round", "Or in whether to Stoke"), rows)


def ablation(seed):
    """A party by lot, all veterans, each of whom lacks one ability by lot, or none."""
    rng = Rng(seed, "ablation")
    party = tuple(rng.shuffled(CLASSES)[:3])
    without = tuple(filter(None, (rng.choice(("", *catalog().kinds[key].abilities)) for key in party)))
    return Trial(seed=seed, bot=BOT, party=party, without=without, veterans=True)


def worth():
    """One least-squares fit to them all, with a term for each class, each missing ability and each kind of floor."""
    trials = [ablation(FRESH + n) for n in range(3 * FLOORS)]
    results, abilities = played(trials), [key for name in CLASSES for key in catalog().kinds[name].abilities]
    groups = sorted({group for result in results for group in result.groups})
    terms = np.array(
        [
            [key in trial.party for key in CLASSES]
            + [-(key in trial.without) for key in abilities]
            + [group in result.groups for group in groups]
            for trial, result in zip(trials, results, strict=True)
        ],
        float,
    )
    won = np.array([result.won for result in results], float)
    fit, inverse = np.linalg.lstsq(terms, won)[0], np.linalg.pinv(terms.T @ terms)
    spread = np.var(won - terms @ fit)

    def points(weights):
        contrast = np.pad(weights, (0, len(fit) - len(weights)))
        return f"{100 * contrast @ fit:+.0f} ± {196 * np.sqrt(spread * contrast @ inverse @ contrast):.0f}"

    rows, unit = [], np.eye(len(CLASSES) + len(abilities))
    for number, key in enumerate(CLASSES):
        against_the_rest = np.where(np.arange(len(CLASSES)) == number, 1, -1 / (len(CLASSES) - 1))
        own = ((name, unit[len(CLASSES) + abilities.index(name)]) for name in catalog().kinds[key].abilities)
        rows.append((key, points(against_the_rest), *(f"{name} {points(weights)}" for name, weights in own)))
    print(f"{BOT} won {won.mean():.0%} of {len(won)} floors")
    print_table(("Class", "Against the others", "Basic", "Signature", "Third"), rows)


def boss_fight(job, bot, attempt=0):
    """The parties take the arena's mirror images in turn."""
    act, boss, party = job
    level = arena(boss, (PARTIES.index(party) + attempt) % MIRRORS, difficulties()[0])
    state = start_battle(level, party=[recruit(key, veteran=act > 0) for key in party])
    return len(list(play(state, bot, FRESH + attempt, 99))), state.outcome


def tries_to_win(job):
    """With the rounds that the win took. Each new round of the mirror images searches more widely."""
    for attempt in range(12):
        rounds, outcome = boss_fight(job, Planner(budget=450 * (1 + attempt // MIRRORS)), attempt)
        if outcome == "won":
            return attempt + 1, rounds
    return None


def greedy_outcome(job):
    return boss_fight(job, PLAYERS["greedy"])[1]


def bosses():
    rows = []
    for act, boss in ((number, key) for number, biome in enumerate(ACTS) for key in biome.bosses):
        jobs = [(act, boss, party) for party in PARTIES]
        tries, rounds = zip(*filter(None, in_parallel(tries_to_win, jobs, JOBS)), strict=True)
        greedy = list(in_parallel(greedy_outcome, jobs, JOBS))
        planner = len(tries), tries.count(1), max(tries), f"{np.mean(rounds):.1f}"
        rows.append((catalog().kinds[boss].name, *planner, greedy.count("won"), greedy.count("lost")))
    header = "Boss", "Parties that won", "At the first try", "Most tries", "Rounds", "`greedy` won", "Wiped out"
    print_table(header, rows)


def whole_runs(count, **options):
    trials = [runs.RunTrial(seed=FRESH + n, **options) for n in range(count)]
    return runs.report(list(in_parallel(runs.play_run, trials, JOBS)))


def runs_table():
    results = {bot: whole_runs(100, bot=bot) for bot in ("planner", "novice")}
    print_table(("Bot", "Runs", "Won"), [(bot, one.played, percent(one.win_rate)) for bot, one in results.items()])
    by_floor = results["planner"].floors
    shares = [f"{floor.share_of_losses:.0%}" for floor in by_floor]
    print_table(("Floor", *(floor.floor for floor in by_floor)), [("Share of the planner's losses", *shares)])


def relics(count=8):
    won = {key: whole_runs(count, bot="planner", relics=(key,)).won for key in catalog().relics}
    names = {
        wins: [catalog().relics[key].name for key in won if won[key] == wins] for wins in sorted(set(won.values()))
    }
    print_table(
        (f"Runs won of {count}", "Relic held from the start"), [(wins, ", ".join(of)) for wins, of in names.items()]
    )
    print(f"All together: {percent(proportion(sum(won.values()), count * len(won)))}")


if __name__ == "__main__":
    tables = {table.__name__: table for table in (planner, twins, habits, dilemmas, worth, bosses, relics)}
    for name in sys.argv[1:]:
        (tables | {"runs": runs_table})[name]()
        print()
