"""What the subcommands share: common options, printing and progress."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
import typer

from game.files import printable

if TYPE_CHECKING:
    from rich.console import Console

Item = TypeVar("Item")

Seed = Annotated[int | None, typer.Option(help="Gives the same result again. Drawn and shown when left out.")]
Wall = Annotated[
    str | None,
    typer.Option(
        metavar="SYMBOLS", help="What a maze's walls are drawn with, if that is unclear; in a picture, black or white."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def console(*, stderr: bool = False) -> "Console":
    """A console that prints the user's text as text, never as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def complain(message: str) -> None:
    print(f"watershed: {printable(message)}", file=sys.stderr)


def print_bytes(data: bytes) -> None:
    """As they are, whatever the system's encoding and line ending."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def print_json(value: Any) -> None:
    print_bytes(msgspec.json.encode(value) + b"\n")


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one, shown on stderr so that stdout stays the result alone."""
    if seed is None:
        from game.rng import fresh_seed

        seed = fresh_seed()
        print(f"seed {seed}", file=sys.stderr)
    return seed


def progress(items: Iterable[Item], description: str, total: int) -> Iterable[Item]:
    """A bar on stderr while `items` is consumed, when stderr is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.progress import track

    return track(items, description, total, console=console(stderr=True), transient=True)
