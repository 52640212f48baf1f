"""What the window does about an unexpected exception: it writes a report, says where, and keeps the last save."""

import contextlib
import sys
import traceback
from collections.abc import Sequence

import pygame
from pygame import Rect

from game.files import InputError
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns, panel
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.title.screen import TitleScreen


class ReportingApp(App):
    has_crashed = False

    def frame(self, seconds: float) -> None:
        try:
            super().frame(seconds)
        except Exception as error:
            if self.screens and isinstance(self.screen, CrashScreen):  # the window itself is broken
                raise
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        from game.session.crash import write_report

        self.has_crashed = True
        traceback.print_exception(error)
        try:
            path = str(write_report(error, _what_was_played(self.screens)))
            where = f"A report, with the seed and the commands, is in {path}"
        except InputError as failure:
            path, where = "", f"The report could not be written. {failure}"
        print(f"watershed: something went wrong. Your last save is untouched. {where}", file=sys.stderr)
        while self.screens:
            with contextlib.suppress(Exception):  # the screen is off the stack before it is asked to close
                self.pop()
        self.push(CrashScreen(self, where, path))


def _what_was_played(screens: Sequence[object]) -> dict[str, object]:
    """A battle screen's level and commands, and whatever a screen adds in `crash_facts`."""
    facts: dict[str, object] = {}
    for screen in screens:
        with contextlib.suppress(Exception):  # it may be the very thing that is broken
            if (battle := getattr(screen, "battle", None)) and (level := getattr(screen, "level", None)):
                facts |= {"seed": level.seed, "level": level, "commands": battle.commands}
            facts |= getattr(screen, "crash_facts", dict)()
    return facts


class CrashScreen(Screen):
    def __init__(self, app: App, where: str, path: str) -> None:
        super().__init__(app)
        self.where, self.path = where, path

    def copy_path(self) -> None:
        pygame.scrap.put_text(self.path)
        self.app.notify("The report's path is on the clipboard.")

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        box = Rect(0, 0, 760, 360).move_to(center=canvas.rect.center)
        room = panel(canvas, box, border=theme.STONE4).inflate(-32, -28)
        canvas.sprite("candle", (room.centerx, room.y + 24), 4, look="dim")
        canvas.text("Something went wrong", (room.centerx, room.y + 80), theme.TITLE._replace(size=28), anchor="center")
        saved = "This is a fault in Watershed. Your last save is untouched, and Continue goes on from it."
        words = Rect(room.x, room.y + 112, room.w, 150)
        canvas.paragraph([saved, "\n\n", (self.where, theme.AMBER)], words, centred=True)
        copy, title, leave = columns(Rect(room.x, room.bottom - 40, room.w, 40), 3)
        button(canvas, copy, "Copy its path", self.copy_path if self.path else None, key="C")
        button(canvas, title, "To the title", lambda: self.app.replace(TitleScreen(self.app)), key="Esc")
        button(canvas, leave, "Quit", self.app.quit, key="Q")
