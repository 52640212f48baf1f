"""`watershed simulate`: a bot plays with no window."""

import os
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.battle_options import Creatures, LevelFile, MazeSize, chosen_level
from game.cli.terminal import Json, Seed, Wall, chosen_seed, complain, console, print_json, progress
from game.files import InputError, counted

if TYPE_CHECKING:
    from game.bots.match import Round
    from game.content.level import Level
    from game.rules.state import State

_MOST_JOBS = 61  # that Windows can wait on


def _batch(text: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Batches", **limits)


def simulate(
    file: LevelFile = None,
    maze: MazeSize = None,
    creatures: Creatures = None,
    wall: Wall = None,
    bot: Annotated[
        str,
        typer.Option(
            help="idle, random, novice, greedy, planner, or a twin of the planner: "
            "ridge-blind, blind, rusher, brawler, turtle, kiter, lurer."
        ),
    ] = "planner",
    seed: Seed = None,
    rounds: Annotated[int, typer.Option(min=0, help="Stop after this many, if the battle is still going.")] = 100,
    trace: Annotated[bool, typer.Option("--trace", help="Print each round's creature moves as a JSON line.")] = False,
    as_json: Json = False,
    floors: Annotated[
        int | None, _batch("Play this many generated floors, of every kind in turn.", min=1, max=10**6)
    ] = None,
    runs: Annotated[int | None, _batch("Play this many whole runs.", min=1, max=10**6)] = None,
    jobs: Annotated[int | None, _batch("Processes to use. Default: one for each core.", min=1, max=_MOST_JOBS)] = None,
    party: Annotated[str | None, _batch("Three classes, such as mason,shade,piper.")] = None,
    without: Annotated[str, _batch("Traps or abilities to leave out of the floors, such as pit,keg.")] = "",
    first: Annotated[bool, _batch("Play first floors instead of mid-run ones.", "--first")] = False,
    peril: Annotated[int, _batch("The runs' difficulty: -1 is Gentle, and 0 is Normal.", min=-1, max=5)] = 0,
    miser: Annotated[bool, _batch("Play runs without ever spending an ember.", "--miser")] = False,
) -> None:
    """Let a bot play a battle, or a batch of floors or runs."""
    from game.compiling import switch
    from game.content.assets import mods

    if mods().names:
        complain(f"Playing with mods: {', '.join(mods().names)}.")
    if creatures:  # so that a horde's rounds are timed compiled
        switch.turn_on()
    if sum(map(bool, (floors, runs, file or maze or creatures or trace))) > 1:
        raise InputError("--floors, --runs and a single battle's options cannot be combined")
    if ((without or first) and not floors) or (party and not (floors or runs)):
        raise InputError("--party goes with --floors or --runs, and --without and --first with --floors")
    if (peril or miser) and not runs:
        raise InputError("--peril and --miser go with --runs")
    if count := floors or runs:
        from game.bots.match import bot_named
        from game.cli.simulate_batches import Batch, chosen_party

        bot_named(bot)
        jobs, seed = jobs or min(_MOST_JOBS, os.cpu_count() or 1), chosen_seed(seed)
        batch = Batch(bot, range(seed, seed + count), chosen_party(party), jobs, as_json)
        batch.play_floors(without, first=first) if floors else batch.play_runs(peril, spends=not miser)
    else:
        _one_battle(
            chosen_level(file, maze, creatures, wall), bot, chosen_seed(seed), rounds, trace=trace, as_json=as_json
        )


def _one_battle(
    make_level: "Callable[[int], Level]", bot: str, seed: int, rounds: int, *, trace: bool, as_json: bool
) -> None:
    from game.bots.match import bot_named, play
    from game.content.level import start_battle
    from game.rules.forecast import Forecast

    if trace and as_json:
        raise InputError("give --trace or --json, not both")
    player, state = bot_named(bot), start_battle(make_level(seed))
    if trace:
        for played in play(state, player, seed, rounds):
            print_json(_trace(state, played))
        return
    Forecast(state)  # loads the kernels, so that the first round's time is the rules' alone
    total = min(rounds, state.setup.last_round or rounds)
    rows = [_summary(state, played) for played in progress(play(state, player, seed, rounds), "Playing", total)]
    result = {
        "outcome": state.outcome or "unfinished",
        "seed": seed,
        "rounds": len(rows),
        "escaped": len(state.escaped),
        "creatures": state.creature_count(),
        "embers": state.embers,
        "round_seconds": [row["seconds"] for row in rows],
    }
    if as_json:
        print_json(result)
    else:
        _print_rounds(state, rows)


def _trace(state: "State", played: "Round") -> dict[str, Any]:
    from game.rules.events import Flowed

    point = state.board.point
    return {
        "round": played.number,
        "explorers": [
            {"id": explorer, "x": point(tile)[0], "y": point(tile)[1]} for explorer, tile in played.standing.items()
        ],
        "moves": [
            {"id": entity, "kind": state.key(entity), "path": [point(tile) for tile in path]}
            for event in played.events
            if isinstance(event, Flowed)
            for entity, path in event.paths()
        ],
    }


def _summary(state: "State", played: "Round") -> dict[str, Any]:
    from game.rules.events import Died

    deaths = Counter(e.cause for e in played.events if isinstance(e, Died) and state.kind(e.entity).is_creature)
    return {
        "round": played.number,
        "health": ["out" if explorer in state.escaped else state.entities.hp[explorer] for explorer in state.party],
        "creatures": state.creature_count(),
        "killed": ", ".join(f"{count} {cause}" for cause, count in deaths.items()),
        "seconds": played.seconds,
    }


def _print_rounds(state: "State", rows: list[dict[str, Any]]) -> None:
    from rich.table import Table

    table = Table("Round", *(member.name for member in state.setup.party), "Creatures", "Killed by", box=None)
    for row in rows:
        table.add_row(*map(str, (row["round"], *row["health"], row["creatures"], row["killed"])))
    out = console()
    out.print(table)
    out.print(f"{(state.outcome or 'unfinished').capitalize()} after {counted(len(rows), 'round')}.")
