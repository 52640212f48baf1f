"""`watershed simulate --runs`: many whole runs, and where they were lost."""

from typing import TYPE_CHECKING

from game.cli.batch import chosen_party, figure, percent
from game.cli.terminal import console, print_json, progress

if TYPE_CHECKING:
    from game.session.balance.runs import RunReport


def simulate_runs(count: int, bot: str, seed: int, jobs: int, party: str | None, *, as_json: bool) -> None:
    import msgspec

    from game.bots.match import bot_named
    from game.session.balance.parallel import in_parallel
    from game.session.balance.runs import RunTrial, play_run, report

    bot_named(bot)
    classes = chosen_party(party)
    trials = [RunTrial(seed=seed + number, bot=bot, party=classes) for number in range(count)]
    summary = report(list(progress(in_parallel(play_run, trials, jobs), "Playing runs", count)))
    if as_json:
        print_json({"bot": bot, "seed": seed} | msgspec.to_builtins(summary))
    else:
        _print_report(bot, summary)


def _print_report(bot: str, summary: "RunReport") -> None:
    from rich.table import Table

    from game.content.campaign import act_of, is_boss

    out = console()
    out.print(f"{bot} won {summary.won} of {summary.played} runs: {percent(summary.win_rate)}.")
    out.print(f"A run took {figure(summary.rounds)} rounds. Intervals are 95%.")
    table = Table("Floor", "Place", "Reached", "Lost here", "Share of losses", "Falls a visit", box=None)
    for row in summary.floors:
        act = act_of(row.floor - 1)
        place = act.boss.capitalize() if is_boss(row.floor - 1) else act.name
        cells = row.floor, place, row.reached, row.losses, f"{row.share_of_losses:.0%}", figure(row.falls)
        table.add_row(*map(str, cells))
    out.print("", table)
