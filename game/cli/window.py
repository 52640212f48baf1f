"""Opening the window from a command."""

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.cli.terminal import complain
from game.compiling import switch

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen

_USUAL_GC_THRESHOLDS = gc.get_threshold()
_WITHOUT_DISPLAY = "maze, field, simulate, solve, compare, check, convert, replay --verify, and mouse with a file"


def open_window(
    build: "Callable[[App], Screen] | None" = None, check_input: Callable[[], object] | None = None
) -> None:
    """Show the title screen or, on top of it, the screen that `build` makes.

    With no display, `check_input` gets to report the bad input that `build` would have met.
    """
    from game.content.assets import mods
    from game.ui.shell.waiting import show_waiting
    from game.ui.shell.window import NoDisplayError
    from game.ui.title import TitleScreen
    from game.ui.title.crash import ReportingApp

    try:
        app = ReportingApp()
    except NoDisplayError:
        if check_input:
            check_input()
        complain(f"there is no display to open a window on. These commands need none: {_WITHOUT_DISPLAY}.")
        sys.exit(1)
    gc.freeze()  # the modules last for good, and walking them would stall a frame
    app.push(TitleScreen(app))
    if unusable := mods().left_out:
        app.notify(f"{len(unusable)} of your mods cannot be used. {unusable[0]}.")
    with switch.window(lambda: show_waiting(app.window)):
        if build:
            app.push(build(app))
        gc.set_threshold(*_USUAL_GC_THRESHOLDS)  # frames need many short pauses, not a few long ones
        app.run()
    if app.has_crashed:
        sys.exit(1)
