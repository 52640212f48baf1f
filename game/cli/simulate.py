"""`watershed simulate`: a bot plays with no window."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.battle_options import LevelFile, MazeSize, chosen_level
from game.cli.terminal import Json, Seed, chosen_seed, console, print_json, progress
from game.files import InputError

if TYPE_CHECKING:
    from game.bots.match import Round
    from game.rules.state import State


def simulate(
    file: LevelFile = None,
    maze: MazeSize = None,
    bot: Annotated[str, typer.Option(help="idle or random.")] = "random",
    seed: Seed = None,
    rounds: Annotated[int, typer.Option(min=0, help="Stop after this many, if the battle is still going.")] = 100,
    trace: Annotated[bool, typer.Option("--trace", help="Print each round's creature moves as a JSON line.")] = False,
    as_json: Json = False,
) -> None:
    """Let a bot play a battle."""
    from game.bots.match import bot_named, play
    from game.content.level import start_battle
    from game.rules.forecast import Forecast

    if trace and as_json:
        raise InputError("give --trace or --json, not both")
    player, seed = bot_named(bot), chosen_seed(seed)
    state = start_battle(chosen_level(file, maze)(seed))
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
        "health": [
            "out" if explorer in state.escaped else state.entities.hp[explorer]
            for explorer in range(len(state.setup.party))
        ],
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
    out.print(f"{(state.outcome or 'unfinished').capitalize()} after {len(rows)} round{'s' * (len(rows) != 1)}.")
