"""`watershed replay`: watch a recorded run, or check it with no window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import Json, print_json
from game.cli.window import open_window
from game.files import Document

if TYPE_CHECKING:
    from game.session.run.summary import Summary
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen


def replay(
    file: Annotated[Path, typer.Argument(help="A file from the replays folder, or a crash report.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it with no window, and name the first round that differs.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Watch a recorded run, or check that it still plays as recorded."""
    document = Document.read(file)
    if verify or as_json:
        _verify(document, as_json=as_json)
        return

    def viewer(app: "App") -> "Screen":
        from game.ui.run import open_replay

        return open_replay(app, document)

    def check_file() -> None:
        from game.session.run.replay import read_replay

        read_replay(document)

    open_window(viewer, check_file)


def _verify(document: Document, *, as_json: bool) -> None:
    from msgspec.structs import replace

    from game.session.run.replay import first_difference, read_replay

    recorded = read_replay(document)
    summary, difference = recorded.summary, first_difference(recorded)
    if as_json:
        worded = replace(summary, place=str(summary.place), why_lost=summary.last_words, losses=tuple(summary.fates))
        print_json({"verified": difference is None, "difference": difference, "summary": worded})
    else:
        verdict = str(difference or f"All {summary.rounds} rounds play as recorded.")
        for line in *_described(summary), "", verdict:
            print("".join(filter(str.isprintable, line)))  # a name in a stranger's file must not drive the terminal
    if difference:
        raise typer.Exit(1)


def _described(summary: "Summary") -> list[str]:
    return [
        f"{summary.label}, seed {summary.terms.seed}, begun {summary.when}.",
        f"{summary.headline}: {summary.rounds} rounds, {summary.kills} kills.",
        *(f"{one.name} ({one.kind}): {', '.join(one.abilities)}" for one in summary.party),
        f"Relics: {', '.join(summary.relics) or 'none'}",
        *summary.fates,
        *filter(None, [summary.last_words]),
    ]
