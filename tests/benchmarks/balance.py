"""The tables of docs/balance.md: `python -m tests.benchmarks.balance NAME ...`, with the names given there."""

import dataclasses
import os
import sys
import time
from collections import Counter
from itertools import combinations, cycle, islice

from game.background import in_parallel
from game.bots.match import BOTS, play
from game.bots.players import PLAYERS
from game.cli.simulate_batches import figure, percent
from game.content.assets import catalog
from game.content.campaign import ACTS, boss_floor
from game.content.level import DEFAULT_PARTY, recruit, start_battle
from game.rng import Rng
from game.rules.commands import EndTurn, apply, legal_acts, legal_moves
from game.session.balance import runs
from game.session.balance.estimates import average, proportion
from game.session.balance.floors import Trial, play_trial, report, start_trial
from tests.benchmarks.harness import print_table

FRESH = 90_000  # tuning used seeds below 2,000
CLASSES = catalog().classes
PARTIES = list(combinations(CLASSES, 3))
JOBS = os.cpu_count()


def floors(count, **options):
    return report(list(in_parallel(play_trial, [Trial(seed=FRESH + n, **options) for n in range(count)], JOBS)))


def row(label, result):
    return label, result.played, percent(result.win_rate), figure(result.hp_lost), f"{result.rounds.value:.1f}"


HEADER = "Floors", "Won", "Health lost", "Rounds"


def twins():
    planner = floors(450, bot="planner")
    close, distant = ("blind", "brawler", "turtle", "lurer"), ("rusher", "kiter", "novice")
    rows = [
        row("planner", planner),
        *(row(bot, floors(450 if bot in close else 150, bot=bot)) for bot in close + distant),
    ]
    print_table(("Bot", *HEADER), [*rows, row("novice, on first floors", floors(200, bot="novice", first_floor=True))])
    print_table(("", *planner.by_kind), [("Planner won", *map(percent, planner.by_kind.values()))])


def traps():
    print_table(
        ("Planner", *HEADER), [row("with no traps", floors(450, bot="planner", without=("pit", "spikes", "boulder")))]
    )


def parties():
    results = {party: floors(60, bot="planner", party=party) for party in PARTIES}
    ranked = sorted(PARTIES, key=lambda party: -results[party].won)
    print_table(("Party", *HEADER), [row(", ".join(party), results[party]) for party in ranked])


def speed():
    """Each forecast copies the state, moves or acts, and resolves the round."""
    starts = (start_trial(Trial(seed=seed, bot="idle"))[1] for seed in range(FRESH, 2 * FRESH))
    later = (state for state in starts if list(play(state, BOTS["rusher"], 0, 4)) and not state.outcome)
    state = next(one for one in later if one.board.passable.shape == (13, 19) and one.creature_count() == 12)
    commands = [command for who in state.explorers() for command in (*legal_moves(state, who), *legal_acts(state, who))]
    started = time.process_time()
    for command in islice(cycle(commands), 20_000):
        trial = state.copy()
        apply(trial, command)
        apply(trial, EndTurn())
    rate, started = 20_000 / (time.process_time() - started), time.process_time()
    for number in range(30):
        play_trial(Trial(seed=FRESH + number, bot="planner"))
    print(f"{rate:,.0f} forecasts a second; {(time.process_time() - started) / 30:.2f} s for a planner's floor")


def ability_worth(job):
    """For each ability: its uses on one floor, and how much worse the planner's best turns look without it."""
    seed, party = job
    _, state = start_trial(Trial(seed=seed, bot="planner", party=party, veterans=True))
    planner, worth, uses = PLAYERS["planner"], Counter(), Counter()
    while not state.outcome:
        best = planner.best_turn(state, Rng(seed, "bot", state.round))
        for key in {command.ability for command in best.commands if hasattr(command, "ability")} - {"hands"}:
            uses[key] += 1
            without = dataclasses.replace(planner, permits=lambda _, act, __, key=key: act.ability != key).best_turn(
                state, Rng(seed, "bot", state.round)
            )
            worth[key] += best.score - without.score
        next(play(state, lambda *_, best=best: list(best.commands), seed, 1))
    return party, uses, worth


def abilities():
    jobs = [(FRESH + n, party) for party in (DEFAULT_PARTY, tuple(CLASSES[3:])) for n in range(150)]
    results = list(in_parallel(ability_worth, jobs, JOBS))
    rows = []
    for key in CLASSES:
        own = [(uses, worth) for party, uses, worth in results if key in party]
        for name in catalog().kinds[key].abilities:
            figures = (figure(average([floor[part][name] for floor in own])) for part in (0, 1))
            rows.append((key, name, *figures))
    print_table(("Class", "Ability", "Uses a floor", "Worth a floor, in health"), rows)


def tries_to_win(job):
    act, party = job
    for attempt in range(24):
        # An arena has only four forms, so every second try also searches more widely.
        seed, wider = FRESH + attempt // 2, attempt % 2 * (attempt // 2)
        state = start_battle(boss_floor(seed, act), party=[recruit(key, veteran=act > 0) for key in party])
        list(play(state, dataclasses.replace(PLAYERS["planner"], width=2 + wider, branches=4 + wider), seed, 99))
        if state.outcome == "won":
            return attempt + 1
    return None


def bosses():
    rows = []
    for number, act in enumerate(ACTS, 1):
        tries = list(in_parallel(tries_to_win, [(number - 1, party) for party in PARTIES], JOBS))
        failed = [" ".join(party) for party, count in zip(PARTIES, tries, strict=True) if count is None]
        rows.append((act.name, len(PARTIES) - len(failed), tries.count(1), max(filter(None, tries)), "; ".join(failed)))
    print_table(("Boss", "Parties that won", "At the first try", "Most tries", "Never"), rows)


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
    tables = {table.__name__: table for table in (speed, twins, traps, parties, abilities, bosses, relics)}
    for name in sys.argv[1:]:
        (tables | {"runs": runs_table})[name]()
        print()
