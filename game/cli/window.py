"""Opening the window from a command."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from game.cli.terminal import complain
from game.files import InputError

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen

_USUAL_GC_THRESHOLDS = gc.get_threshold()
_WITHOUT_DISPLAY = "maze, field, simulate, solve, compare, check, convert, replay --verify, and mouse with a file"


def open_window(
    kernels: str | None = None,
    build: "Callable[[App], Screen] | None" = None,
    check_input: Callable[[], object] | None = None,
) -> None:
    """Show the title screen or, on top of it, the screen that `build` makes once `kernels` has warmed up.

    Bad input that `build` meets ends the command with the usual message. With no display, `check_input` gets to
    report it instead.
    """
    from game.ui.loading import Loading
    from game.ui.shell.crash import ReportingApp
    from game.ui.shell.window import NoDisplayError
    from game.ui.title import TitleScreen

    try:
        app = ReportingApp()
    except NoDisplayError:
        if check_input:
            check_input()
        complain(f"there is no display to open a window on. These commands need none: {_WITHOUT_DISPLAY}.")
        raise typer.Exit(1) from None
    app.push(TitleScreen(app))
    if kernels and build:

        def first_screen() -> "Screen":
            try:
                return build(app)
            except InputError as error:
                complain(str(error))
                raise SystemExit(2) from None  # typer.Exit is an Exception, and would be reported as a crash

        app.push(Loading(app, kernels, first_screen))
    gc.set_threshold(*_USUAL_GC_THRESHOLDS)  # frames need many short pauses, not a few long ones
    app.run()
    if app.has_crashed:
        raise typer.Exit(1)
