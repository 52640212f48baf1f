"""The `watershed` command. Each subcommand has a module, which imports the engine only when it runs."""

import io
import sys

import typer

from game.cli import check, compare, convert, edit, field, lab, maze, mouse, play, replay, simulate, solve
from game.cli.terminal import complain
from game.files import InputError

app = typer.Typer(
    help="Watershed: steer the horde downhill. With no command, opens the title screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(play.title)
for command in (
    play.play,
    maze.maze,
    field.field,
    simulate.simulate,
    lab.lab,
    solve.solve,
    compare.compare,
    mouse.mouse,
    edit.edit,
    check.check,
    convert.convert,
    replay.replay,
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows may have no way to write the user's own words
    try:
        app(prog_name="watershed")
    except InputError as error:
        complain(str(error))
        sys.exit(2)
