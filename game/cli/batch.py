"""`watershed simulate --floors`: many generated floors, and what happened in them."""

from typing import TYPE_CHECKING

from game.cli.terminal import console, print_json, progress
from game.files import InputError, unknown

if TYPE_CHECKING:
    from game.session.balance.estimates import Estimate
    from game.session.balance.floors import Report


def names_in(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def chosen_party(text: str | None) -> tuple[str, ...]:
    from game.content.assets import catalog
    from game.content.level import DEFAULT_PARTY

    party = DEFAULT_PARTY if text is None else names_in(text)
    classes = catalog().classes
    for key in party:
        if key not in classes:
            raise InputError(unknown("class", key, classes))
    if len(party) != len(DEFAULT_PARTY):
        raise InputError(f"a party is {len(DEFAULT_PARTY)} classes, such as {','.join(DEFAULT_PARTY)}")
    return party


def percent(share: "Estimate") -> str:
    return f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})"


def figure(mean: "Estimate") -> str:
    return f"{mean.value:.2f} ± {mean.high - mean.value:.2f}"


def simulate_floors(
    count: int, bot: str, seed: int, jobs: int, party: str | None, without: str, *, first: bool, as_json: bool
) -> None:
    import msgspec

    from game.bots.match import bot_named
    from game.content.assets import catalog
    from game.session.balance.floors import Trial, play_trial, report
    from game.session.balance.parallel import in_parallel

    bot_named(bot)
    objects = [key for key, kind in catalog().kinds.items() if kind.hazard or kind.side == "obstacle"]
    removable = [*objects, *(key for kind in catalog().kinds.values() for key in kind.abilities)]
    for key in names_in(without):
        if key not in removable:
            raise InputError(unknown("trap or ability", key, removable))
    classes = chosen_party(party)
    trials = [
        Trial(seed=seed + number, bot=bot, party=classes, without=names_in(without), first_floor=first)
        for number in range(count)
    ]
    summary = report(list(progress(in_parallel(play_trial, trials, jobs), "Playing floors", count)))
    if as_json:
        print_json({"bot": bot, "seed": seed} | msgspec.to_builtins(summary))
    else:
        _print_report(bot, summary)


def _print_report(bot: str, summary: "Report") -> None:
    from rich.table import Table

    out = console()
    out.print(f"{bot} got everyone out of {summary.won} of {summary.played} floors: {percent(summary.win_rate)}.")
    out.print(f"Each floor cost {figure(summary.hp_lost)} health, over {figure(summary.rounds)} rounds.")
    out.print("Intervals are 95%.")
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
