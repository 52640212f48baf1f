"""`watershed cast`: what each class, creature, object, objective and relic does."""

from typing import Annotated

import typer


def cast(
    words: Annotated[list[str] | None, typer.Argument(help="List only what has all of these words.")] = None,
) -> None:
    """List every class, ability, creature, object, objective and relic, with your mods."""
    from game.content.assets import catalog
    from game.content.cast import entries
    from game.files import InputError, printable

    wanted, found = [word.lower() for word in words or ()], False
    for heading, lines in entries(catalog()).items():
        if lines := [line for line in lines if all(word in f"{heading} {line}".lower() for word in wanted)]:
            typer.echo("\n" * found + "\n  ".join(map(printable, (heading, *lines))))
            found = True
    if not found:
        raise InputError(f"nothing in the cast has {' and '.join(map(repr, wanted))}")
