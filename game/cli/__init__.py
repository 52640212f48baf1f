"""The `watershed` command. Each subcommand has a module, which imports the engine only when it runs."""

import atexit
import contextlib
import errno
import gc
import io
import logging
import multiprocessing
import os
import sys
from pathlib import Path
from typing import NoReturn

import typer

from game.cli import cast, check, compare, convert, edit, field, lab, maze, mouse, play, replay, simulate, solve
from game.cli.terminal import complain
from game.cli.window import open_window
from game.compiling import COMMAND, switch
from game.files import InputError

_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF

app = typer.Typer(
    help="Watershed: steer the horde downhill. With no command, opens the title screen.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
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
    cast.cast,
):
    app.command()(command)


def main() -> None:
    multiprocessing.freeze_support()
    switch.patience = COMMAND
    # Loading numba makes a great many lasting objects. Looking through them for garbage took a quarter of a command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # it was closed before we began
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    # Windows would write to a file or a pipe in a code page that has no letters for most of the world's names.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream, errors in (sys.stdout, "replace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors, line_buffering=True)
    _say_how_files_are_read()
    try:
        try:
            # Parsing, even of nothing, loads libraries that a run would then carry: 8 MB.
            app(prog_name="watershed") if sys.argv[1:] else open_window()
        finally:
            sys.stdout.flush()  # now, while a failure can still be reported
    except KeyboardInterrupt:
        _leave(130, "")
    except InputError as error:
        _leave(2, str(error))
    except OSError as error:
        if error.filename or error.errno not in (*_READER_GONE, *_NO_ROOM):
            raise
        _leave(1, "" if error.errno in _READER_GONE else f"cannot write the output: {error.strerror}")


def _say_how_files_are_read() -> None:
    """Each remark once, though a batch may read its file for every battle."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        known = record.getMessage() in said
        said.add(record.getMessage())
        return not known

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("watershed: %(message)s"))
    handler.addFilter(is_new)
    readers = logging.getLogger("game.mazes.formats")
    readers.addHandler(handler)
    readers.setLevel(logging.INFO)


def _leave(status: int, message: str) -> NoReturn:
    with contextlib.suppress(OSError):  # stderr may be on the same full disk
        if message:
            complain(message)
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:  # or Python would try again on its way out, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
