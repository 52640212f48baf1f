"""A student's solver in the window: choosing its file, and what went wrong with it or what it printed."""

from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.lab.figures import verdict
from game.lab.runs import Run
from game.lab.solvers import add_student
from game.ui.common.browser import Browser
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, panel
from game.ui.lab import markers
from game.ui.lab.panels import below
from game.ui.shell.app import App

_HEADINGS = {"invalid": "The route is invalid", "error": "It failed", "timeout": "It ran out of time"}
_TIP = "A Python file with solve(maze, start, goal). It is run as a program, so load only what you trust."
_MOST_LINES, _LINE = 8, 17


def load_button(app: App, canvas: Canvas, rect: Rect, loaded: Callable[[str], object]) -> None:
    def choose(path: Path) -> None:
        name = add_student(path)
        app.close_dialogs()
        loaded(name)

    def browse() -> None:
        app.push(Browser(app, "Load a solver", Path(), choose, endings=(".py",)))

    button(canvas, rect, "Load a solver…", browse, style=theme.Style(13, 600), tip=_TIP)


def draw(canvas: Canvas, column: Rect, name: str, run: Run | None) -> Rect:
    """Returns the rest of the column."""
    fault, width = run.fault if run else None, column.w - 24
    words, colour, heading = "", theme.MUTED, "Running…"
    if fault:
        place = f"{fault.file.name}, line {fault.line}\n" if fault.file and fault.line else ""
        words, colour, heading = place + fault.cause[0].upper() + fault.cause[1:], theme.DANGER, _HEADINGS[fault.status]
    elif run:
        colour, heading = theme.GREEN if run.length == run.optimum else theme.RUST, verdict(run).capitalize()
    height = min(canvas.paragraph_height(words, width, theme.SMALL), 150) if fault else 0
    card = column.move_to(h=72 + height + 24 * bool(fault))
    room = panel(canvas, card, border=theme.DANGER_DARK if fault else theme.STONE2)
    canvas.text(name, (room.left, room.top + 10), theme.Style(18, 700), theme.AMBER, width=width)
    canvas.text(heading, (room.left, room.top + 35), theme.STRONG, colour, width=width)
    canvas.paragraph(words, Rect(room.left, room.top + 50, width, height), theme.SMALL)
    if fault:
        canvas.text("Mend the file, and press Again.", (room.left, room.bottom - 8), theme.SMALL, theme.MUTED)
    if not (run and run.printed):
        return below(card, column)
    lines = run.printed.expandtabs(4).splitlines()
    lines = [*lines[: _MOST_LINES - 1], "…"] if lines[_MOST_LINES:] else lines
    card = below(card, column).move_to(h=42 + _LINE * len(lines))
    room = panel(canvas, card, "It printed")
    for number, line in enumerate(lines):
        canvas.text(line, (room.left, room.top + 8 + _LINE * number), theme.CODE, width=width)
    return below(card, column)


def draw_invalid_route(canvas: Canvas, camera: Camera, run: Run | None) -> None:
    if run and run.fault and (route := run.fault.route) is not None:
        markers.ribbon(canvas, camera, route, theme.DANGER)
        (x, y), reach = canvas.units(camera.middle(route[-1])), max(7, camera.size / canvas.scale / 3)
        for colour, width in (theme.INK, 9), (theme.WHITE, 4):
            for slant in reach, -reach:
                canvas.line([(x - reach, y - slant), (x + reach, y + slant)], colour, width)
