"""`watershed simulate --floors` and `--runs`: a bot plays many, and what happened in them is summed up."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from rich.table import Table

from game.background import in_parallel
from game.cli.terminal import console, print_json, progress
from game.content.assets import catalog
from game.content.level import DEFAULT_PARTY
from game.files import InputError, unknown
from game.session.balance import floors, runs
from game.session.balance.estimates import Estimate

Summary = TypeVar("Summary")

_STARTING_SECONDS = 0.5  # about what it takes to start more processes


class Batch(NamedTuple):
    bot: str
    seeds: range
    party: tuple[str, ...]
    jobs: int
    as_json: bool

    def play_floors(self, without: str, *, first: bool) -> None:
        kinds = catalog().kinds
        objects = [key for key, kind in kinds.items() if kind.hazard or kind.side == "obstacle"]
        abilities = [*catalog().shared_abilities, *(key for kind in kinds.values() for key in kind.abilities)]
        left_out = _names_in(without, "trap or ability", objects + abilities)
        trials = [
            floors.Trial(seed=seed, bot=self.bot, party=self.party, without=left_out, first_floor=first)
            for seed in self.seeds
        ]
        results = progress(_floor_results(trials, self.jobs), "Playing floors", len(trials))
        self._show(floors.report(list(results)), _print_floors)

    def play_runs(self, peril: int, *, spends: bool) -> None:
        trials = [
            runs.RunTrial(seed=seed, bot=self.bot, party=self.party, difficulty=peril, spends=spends)
            for seed in self.seeds
        ]
        results = progress(in_parallel(runs.play_run, trials, self.jobs), "Playing runs", len(trials))
        self._show(runs.report(list(results)), _print_runs)

    def _show(self, summary: Summary, for_people: Callable[[str, Summary], None]) -> None:
        if self.as_json:
            print_json({"bot": self.bot, "seed": self.seeds[0]} | msgspec.to_builtins(summary))
        else:
            for_people(self.bot, summary)


def _floor_results(trials: Sequence[floors.Trial], jobs: int) -> Iterator[floors.FloorResult]:
    """The first few are played here. A small batch then needs no other process, and a large one compiles only once."""
    yield floors.play_trial(trials[0])
    played, deadline = 1, time.monotonic() + _STARTING_SECONDS
    while played < len(trials) and time.monotonic() < deadline:
        yield floors.play_trial(trials[played])
        played += 1
    yield from in_parallel(floors.play_trial, trials[played:], jobs)


def chosen_party(text: str | None) -> tuple[str, ...]:
    party = DEFAULT_PARTY if text is None else _names_in(text, "class", list(catalog().classes))
    if len(party) != len(DEFAULT_PARTY):
        raise InputError(f"a party is {len(DEFAULT_PARTY)} classes, such as {','.join(DEFAULT_PARTY)}")
    return party


def _names_in(text: str, what: str, valid: list[str]) -> tuple[str, ...]:
    names = tuple(text.lower().replace(",", " ").split())
    for name in names:
        if name not in valid:
            raise InputError(unknown(what, name, valid))
    return names


def percent(share: Estimate) -> str:
    return f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})"


def figure(mean: Estimate) -> str:
    return f"{mean.value:.2f} ± {mean.high - mean.value:.2f}"


def _print_floors(bot: str, summary: floors.Report) -> None:
    out = console()
    out.print(f"{bot} won {summary.won} of {summary.played} floors: {percent(summary.win_rate)}.")
    out.print(f"Each floor cost {figure(summary.hp_lost)} health, over {figure(summary.rounds)} rounds.")
    out.print(
        f"Live rounds: {percent(summary.live_rounds)}. Floors with an earned chain: {percent(summary.earned_chains)}."
    )
    out.print(f"A floor paid {figure(summary.embers)} embers. Intervals are 95%.")
    for heading, column, show, rows in (
        ("Kind of floor", "Won", percent, summary.by_kind),
        ("Damage taken from", "A floor", figure, summary.damage_taken),
        ("Damage to creatures from", "A floor", figure, summary.damage_dealt),
        ("Ability", "Uses a floor", figure, summary.ability_uses),
    ):
        table = Table(heading, column, box=None, width=48)
        for name, estimate in rows.items():
            table.add_row(name, show(estimate))
        if rows:
            out.print("", table)


def _print_runs(bot: str, summary: runs.RunReport) -> None:
    out = console()
    out.print(f"{bot} won {summary.won} of {summary.played} runs: {percent(summary.win_rate)}.")
    out.print(f"A run took {figure(summary.rounds)} rounds. Intervals are 95%.")
    table = Table("Floor", "Reached", "Lost here", "Share of losses", "Falls a visit", box=None)
    for row in summary.floors:
        cells = row.floor, row.reached, row.losses, f"{row.share_of_losses:.0%}", figure(row.falls)
        table.add_row(*map(str, cells))
    out.print("", table)
    if summary.lost_in:
        out.print(f"\nLost in {', '.join(f'{place}: {count}' for place, count in summary.lost_in.items())}.")
