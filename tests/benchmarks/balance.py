"""The tables of docs/balance.md: `python -m tests.benchmarks.balance NAME ...`, with the names given there."""

import operator
import os
import sys
from functools import partial
from itertools import combinations
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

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
from game.rules.commands import EndTurn, perform
from game.rules.events import Died, Earned
from game.session.balance import runs
from game.session.balance.floors import Trial, play_trial, report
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


SAFEST = Planner(Habits(weights=Weights(prudence=5, greed=0.05)))
RICHEST = Planner(Habits(weights=Weights(greed=3)))


def dilemma_in(state, seed):
    """Whether the richest plan pays more than the safest and costs more health: as it is, and without its Stoke."""

    def outcome(commands):
        trial = state.copy()
        events = [event for one in (*commands, EndTurn()) if not trial.outcome for event in perform(trial, one)]
        return harm_in(events, trial), sum(event.amount for event in events if isinstance(event, Earned))

    safe, rich = (bot(state, Rng(seed, "bot", state.round)) for bot in (SAFEST, RICHEST))
    unstoked = [[one for one in plan if getattr(one, "ability", "") != "stoke"] for plan in (safe, rich)]
    return [all(map(operator.lt, *map(outcome, plans))) for plans in ((safe, rich), unstoked)]


def played_and_weighed(seed):
    dilemmas = []

    def weighing(state, rng):
        dilemmas.append(dilemma_in(state, seed))
        return PLAYERS["planner"](state, rng)

    with patch.dict(BOTS, planner=weighing):
        return play_trial(Trial(seed=seed, bot="planner")), dilemmas


def planner():
    weighed = list(in_parallel(played_and_weighed, range(FRESH, FRESH + FLOORS), JOBS))
    results = [result for result, _ in weighed]
    print_table(WIN_HEADER, [win_row("planner", results)])
    shares, rows = ("win_rate", "live_rounds", "live_late_rounds", "earned_chains"), []
    for group in "all", *report(results).by_kind:
        own, dilemmas = zip(*(pair for pair in weighed if group in ("all", *pair[0].groups)), strict=True)
        one = report(own)
        figures = [getattr(one, share).value for share in shares] + list(np.concatenate(dilemmas).mean(axis=0))
        rows.append((group, one.played, *(f"{figure:.0%}" for figure in figures), f"{one.embers.value:.0f}"))
    print_table(("Floors", "Played", *shares, "dilemmas", "without Stoke", "embers"), rows)


def twins():
    without_traps = floors("planner", without=("pit", "spikes", "boulder"))
    rows = [win_row(bot, floors(bot)) for bot in ("ridge-blind", "blind", "greedy", "idle")]
    print_table(WIN_HEADER, [win_row("planner, with no traps", without_traps), *rows])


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


def paired():
    """The same floors with and without each of ABILITIES, since the noise in `worth` flatters its leaders."""
    abilities = os.environ["ABILITIES"].split(",")
    owners = {key for key in CLASSES if set(abilities) & set(catalog().kinds[key].abilities)}
    parties = [party for party in PARTIES if owners <= set(party)]

    def wins(*without):
        seeds = range(FRESH, FRESH + 3 * FLOORS // 2)
        same = {"bot": BOT, "without": without, "veterans": True}
        trials = [Trial(seed=seed, party=Rng(seed, "party").choice(parties), **same) for seed in seeds]
        return np.array([result.won for result in played(trials)], float)

    whole = wins()
    for ability in abilities:
        gains = whole - wins(ability)
        print(f"{ability}: {100 * gains.mean():+.1f} ± {196 * gains.std() / np.sqrt(gains.size):.1f}", flush=True)


KITS = (1, 1), (3, 3), (5, 5)  # the relics and lessons that a run brings to each act's boss


def kit(act, party, rng):
    """Most of the relics are of one build. None is a shrine's, since a lair has no shrine."""
    known, (count, lessons) = catalog(), KITS[act]
    sold = rng.shuffled([key for key, relic in known.relics.items() if not relic.prize and relic.build != "shrine"])
    kindred = [key for key in sold if known.relics[key].build == known.relics[sold[0]].build][: count // 2 + 1]
    relics = list(dict.fromkeys(kindred + sold))[:count]
    members = [recruit(key) for key in party]
    for lesson in range(lessons):
        has, third = members[lesson % 3].abilities, known.kinds[party[lesson % 3]].abilities[2]
        upgrades = [(one.upgrades, key) for key, one in known.abilities.items() if one.upgrades in has]
        choices = [tuple(new if key == old else key for key in has) for old, new in upgrades]
        choices += [(*has, third)] * (len(has) == len(recruit(party[0]).abilities))
        members[lesson % 3] = replace(members[lesson % 3], abilities=rng.shuffled(choices)[0])
    return members, known.with_crowns(relics)


def lair(act, boss, party, *, kitted, attempt=0):
    """On three quarters of their health. The parties take the arena's mirror images in turn."""
    number = PARTIES.index(party)
    members, relics = kit(act, party, Rng(FRESH, boss, number, attempt)) if kitted else (map(recruit, party), ())
    members = [replace(member, hp=round(0.75 * member.hp + 0.01)) for member in members]
    level = arena(boss, (number + attempt) % MIRRORS, difficulties()[0])
    return start_battle(level, party=members, relics=relics)


def boss_fight(job, bot, *, kitted, attempt=0):
    """Whether it was won with nobody falling, its rounds, and whether it was the roof that first felled anyone."""
    state, rounds = lair(*job, kitted=kitted, attempt=attempt), 0
    for played in play(state, BOTS[bot], FRESH + attempt, 99):
        rounds += 1
        if falls := [event for event in played.events if isinstance(event, Died) and event.entity in state.party]:
            return False, rounds, falls[0].cause == "collapse"
    return state.outcome == "won", rounds, False


def wins_at_last(job):
    return any(boss_fight(job, "planner", kitted=True, attempt=attempt)[0] for attempt in range(1, 12))


def bosses():
    rows = []
    for act, boss in ((number, key) for number, biome in enumerate(ACTS) for key in biome.bosses):
        jobs = [(act, boss, party) for party in PARTIES]
        kitted, greedy, bare = (
            list(in_parallel(partial(boss_fight, bot=bot, kitted=has_kit), jobs, JOBS))
            for bot, has_kit in (("planner", True), ("greedy", True), ("planner", False))
        )
        beaten = [job for job, one, other in zip(jobs, kitted, bare, strict=True) if not one[0] and not other[0]]
        never = [job for job, won in zip(beaten, in_parallel(wins_at_last, beaten, JOBS), strict=True) if not won]
        shares = (f"{np.mean([won for won, _, _ in fights]):.0%}" for fights in (kitted, greedy, bare))
        rounds = f"{np.mean([rounds for won, rounds, _ in kitted if won]):.1f}"
        late = sum(is_late for _, _, is_late in kitted + greedy + bare)
        rows.append((catalog().kinds[boss].name, *shares, rounds, late, len(jobs) - len(never)))
        needy = ("+".join(job[2]) for job, (won, _, _) in zip(jobs, bare, strict=True) if not won and job not in never)
        print(f"{boss}: won only with a kit: {', '.join(needy)}. Never won: {[job[2] for job in never]}", flush=True)
    print_table(("Boss", "Planner", "`greedy`", "No kit", "Rounds", "Out of time", "Parties that can win"), rows)


def whole_runs(count, **options):
    trials = [runs.RunTrial(seed=FRESH + n, **options) for n in range(count)]
    return runs.report(list(in_parallel(runs.play_run, trials, JOBS)))


RUNS = {  # how many, and how
    "planner": (50, {"bot": "planner"}),
    "miser": (25, {"bot": "planner", "spends": False}),
    "greedy": (400, {"bot": "greedy"}),
    "gentle": (50, {"bot": "greedy", "difficulty": -1}),
}


def runs_table(name):
    count, options = RUNS[name]
    result = whole_runs(count, **options)
    print(f"{name}: won {percent(result.win_rate)} of {result.played} runs, in {result.rounds.value:.0f} rounds")
    shares = [f"{floor.losses / result.played:.0%}" for floor in result.floors]
    print_table(("Floor", *(floor.floor for floor in result.floors)), [("Runs ended", *shares)])
    print(result.lost_in)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (planner, twins, worth, paired, bosses)}
    tables |= {f"runs-{name}": partial(runs_table, name) for name in RUNS}
    for name in sys.argv[1:]:
        tables[name]()
        print(flush=True)
