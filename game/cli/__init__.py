"""The `watershed` command. Each subcommand has a module, which imports the engine only when it runs."""

import atexit
import errno
import gc
import io
import os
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
    # Loading numba makes a great many lasting objects. Looking through them for garbage took a quarter of a command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Windows would write to a file or a pipe in a code page that has no letters for most of the world's names.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream, errors in (sys.stdout, "replace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors, line_buffering=True)
    try:
        app(prog_name="watershed")
    except InputError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        # typer ends quietly when a pipe's reader has gone, but does not know what Windows calls that.
        if sys.platform != "win32" or error.errno != errno.EINVAL or error.filename:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        sys.exit(1)
