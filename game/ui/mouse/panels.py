"""The panels beside the maze: a mouse's card, a program's output, and the key to the picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from pygame import Rect

from game.mazes.contest import Cell
from game.mouse.mice import MICE
from game.mouse.wall_map import ALL_CHECKED, CHECKED, WALL
from game.ui.kit import text, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.theme import BONE, MUTED, SLOTS
from game.ui.kit.widgets import button, columns, declare, panel
from game.ui.mouse import painting
from game.ui.mouse.lane import Lane
from game.ui.mouse.maze_view import DOUBT_GLYPH, draw_route

CARD_HEIGHT = 300
PROGRAM = "program"

_PHASES = {
    "Searching": "Looking for the goal.",
    "Proving": "It has seen the goal, but an unchecked wall may still hide a shorter route.",
    "Returning": "It has its route, and drives home over known ground.",
    "Speed run": "No sensing: it drives the fastest route that it knows.",
}
_ENDINGS = {
    "solved": ("Solved", theme.GREEN),
    "no-path": ("No path", theme.RUST),
    "gave-up": ("Gave up", theme.RUST),
    "failed": ("Failed", theme.DANGER),
}


def draw_card(canvas: Canvas, rect: Rect, lane: Lane, choose: Callable[[str], object]) -> None:
    room = panel(canvas, rect, border=SLOTS[lane.slot].dark)
    chosen = PROGRAM if lane.program else lane.setup.mouse
    tips = {name: kind.summary for name, kind in MICE.items()} | {PROGRAM: "Any mouse written for mms."}
    for (name, tip), cell in zip(tips.items(), columns(Rect(room.topleft, (room.w, 30)), len(tips), 4), strict=True):
        pick, label, style = partial(choose, name), name.capitalize(), theme.SMALL_STRONG
        button(canvas, cell, label, pick, selected=name == chosen, tip=tip, name=f"{name} {lane.slot}", style=style)
    _draw_state(canvas, Rect(room.left, room.top + 38, room.w, 84), lane)
    _draw_figures(canvas, Rect(room.left, room.top + 126, room.w, 92), lane)
    _draw_routes(canvas, Rect(room.left, room.bottom - 54, room.w, 54), lane)


def _draw_state(canvas: Canvas, rect: Rect, lane: Lane) -> None:
    trial = lane.trial
    if lane.is_over and trial.status:
        title, colour = _ENDINGS[trial.status]
        proof = "Its route is proven shortest." if trial.proven is not None else "Its route is not proven shortest."
        detail = (
            f"{trial.reason[0].upper()}{trial.reason[1:]}" + "." * trial.reason[-1].isalnum() if trial.reason else proof
        )
    else:
        title, colour = lane.frame.phase, SLOTS[lane.slot].main
        detail = _command(lane) if lane.program else _PHASES[title]
    portrait = Rect(rect.left, rect.top + 4, 64, 72)
    canvas.box(portrait, theme.INK, SLOTS[lane.slot].dark)
    canvas.image(painting.robot(lane.slot, round(96 * canvas.scale)), (portrait.centerx, portrait.centery - 3))
    canvas.glyph(lane.slot, (rect.left + 82, rect.top + 13))
    canvas.text(title, (rect.left + 96, rect.top + 13), theme.HEADING, colour)
    words = Rect(rect.left + 76, rect.top + 27, rect.w - 76, 56)
    canvas.paragraph(detail, words, theme.SMALL)
    if canvas.paragraph_height(detail, words.w, theme.SMALL) > words.h:
        declare(canvas, Control(f"reason {lane.slot}", words, tip=detail))
    if lane.program and not lane.recording.finished:
        protocol = lane.program.protocol
        button(
            canvas,
            Rect(rect.right - 92, rect.top + 1, 92, 24),
            "Asked" if protocol.reset_requested else "Ask to reset",
            None if protocol.reset_requested else lambda: setattr(protocol, "reset_requested", True),
            tip="The Reset button of mms: wasReset answers true until the mouse sends ackReset.",
            name=f"Ask to reset {lane.slot}",
            style=theme.SMALL,
        )


def _command(lane: Lane) -> str:
    assert lane.program
    return " ".join(Path(word).name or word for word in lane.program.program.arguments)


def _draw_figures(canvas: Canvas, rect: Rect, lane: Lane) -> None:
    frame, maze = lane.frame, lane.trial.maze
    explored = np.count_nonzero(lane.recording.map_at(lane.step).cells >= ALL_CHECKED) / (maze.width * maze.height)
    first_goal, proven = frame.first_goal, lane.trial.proven if lane.is_over else frame.proven
    figures = (
        ("Driven", f"{(frame.driven + 1) // 2:,}", "Cells travelled so far."),
        ("Turns", f"{frame.total.turns:,}", "Turns of 45 or 90 degrees."),
        ("Mapped", f"{explored:.0%}", "Cells with all four sides checked."),
        ("Goal after", "–" if first_goal is None else f"{first_goal:,}", "Cells driven to first reach the goal."),
        ("Proven after", "–" if proven is None else f"{proven:,}", "Cells driven until no shorter route could exist."),
        ("Score", f"{frame.score:g}" if frame.best else "–", "As mms counts it. Lower is better."),
    )
    canvas.fill(Rect(rect.left, rect.top - 2, rect.w, 1), theme.STONE3)
    for index, (label, value, tip) in enumerate(figures):
        cell = columns(Rect(rect.left, rect.top + 4 + 45 * (index // 3), rect.w, 42), 3)[index % 3]
        canvas.text(value, (cell.left, cell.top + 11), theme.NUMBER, width=cell.w)
        canvas.text(label, (cell.left, cell.top + 31), theme.SMALL, MUTED)
        declare(canvas, Control(f"{label} {lane.slot}", cell, tip=tip))


def _draw_routes(canvas: Canvas, rect: Rect, lane: Lane) -> None:
    canvas.fill(Rect(rect.left, rect.top - 2, rect.w, 1), theme.STONE3)
    for row, (label, route) in enumerate(
        (("Shortest", lane.trial.shortest_route), ("Fastest", lane.trial.fastest_route))
    ):
        y = rect.top + 16 + 26 * row
        sample = [canvas.pixel((rect.left + 3, y)), canvas.pixel((rect.left + 28, y))]
        draw_route(canvas.surface, sample, 4 * canvas.scale, fastest=bool(row))
        canvas.text(label, (rect.left + 40, y), theme.STRONG)
        if route and lane.shows_routes:
            canvas.text(f"{route.length:,} cells", (rect.right - 90, y), colour=MUTED, anchor="midright")
            canvas.text(f"{route.seconds:.2f} s", (rect.right, y), theme.STRONG, anchor="midright", width=84)
        elif lane.is_proving and not row:
            canvas.text(_bounds(lane), (rect.right, y), anchor="midright")
        else:
            waiting = "none" if lane.is_over else "not planned yet"
            canvas.text(waiting, (rect.right, y), theme.SMALL, MUTED, "midright")


def _bounds(lane: Lane) -> str:
    """The hopeful and the certain flood, which close in on each other until the route is proven."""
    known, maze = lane.recording.map_at(lane.step), lane.trial.maze
    least, most = (known.distance(maze.start_cell, maze.goal_cells, certain=certain) for certain in (False, True))
    return f"between {least} and {most} cells"


def draw_log(canvas: Canvas, rect: Rect, lane: Lane) -> None:
    assert lane.program
    room = panel(canvas, rect, "Its stderr")
    fitting = room.h // 18
    rows: list[list[text.Word]] = []
    ending = [f"[ended] {lane.trial.reason}"] if lane.is_over and lane.trial.reason else []
    for line in reversed(lane.program.log.lines() + ending):
        colour = theme.RUST if line.startswith(("[ignored]", "[ended]")) else BONE
        rows += reversed(text.wrap((line,), theme.SMALL, colour, canvas.scale, room.w))
        if len(rows) > fitting + lane.log_scroll:
            break
    lane.log_scroll = max(0, min(lane.log_scroll, len(rows) - fitting))
    if len(rows) > fitting:
        canvas.text("Wheel or Ctrl+Up", (room.right, room.top - 15), theme.KEYCAP, MUTED, "midright")
    if not rows:
        canvas.text("Nothing so far.", (room.left, room.top + 9), theme.SMALL, MUTED)
    for index, row in enumerate(reversed(rows[lane.log_scroll :][:fitting])):
        for words, style, colour in row:  # one style, so one run
            canvas.text(words, (room.left, room.top + 9 + 18 * index), style, colour, width=room.w + 8)


def draw_key(canvas: Canvas, rect: Rect, lane: Lane, pointed: Cell | None) -> None:
    """The byte of the cell under the pointer or the mouse, and what the colours mean."""
    x, y = cell = pointed or (lane.frame.u // 2, lane.frame.v // 2)
    known = lane.recording.map_at(lane.step)
    room = panel(canvas, rect, f"Its map of cell {x},{y}")
    byte, distance = int(known.cells[y, x]), known.distance(cell, lane.frame.target)
    for half, (label, bits) in zip(columns(room, 2, 14), (("Checked", CHECKED), ("Wall", WALL)), strict=True):
        canvas.text(label, (half.left, half.top + 9), theme.SMALL, MUTED)
        for box, bit, side in zip(columns(Rect(half.left, half.top + 22, half.w, 32), 4, 3), bits, "NESW", strict=True):
            lit = bool(byte & bit)
            canvas.box(box, BONE if lit else theme.INK, BONE if lit else theme.STONE3, 1)
            canvas.text(str(int(lit)), box.center, theme.STRONG, theme.INK if lit else MUTED, "center")
            canvas.text(side, (box.centerx, box.bottom + 10), theme.KEYCAP, MUTED, "center")
    aim = "goal" if lane.frame.target == lane.trial.maze.goal_cells else "start"
    reach = "no way" if distance is None else f"{distance} cell{'s' * (distance != 1)}"
    canvas.text(f"Byte {byte}. Flood: {reach} to the {aim}", (room.left, room.top + 90), width=room.w)
    canvas.fill(Rect(room.left, room.top + 110, room.w, 1), theme.STONE3)
    light = SLOTS[lane.slot]
    for row, (colour, height, meaning) in enumerate(
        (
            (painting.SEEN_WALL, 4, "A wall that it has found"),
            (painting.HIDDEN_WALL, 4, "A wall that it does not know of"),
            (theme.mix(painting.FLOOR, light.dark, 0.6), 22, "Mapped floor; brighter is nearer"),
            (painting.GOAL, 22, "The goal"),
            (painting.START, 22, "The start"),
        )
    ):
        middle = room.top + 128 + 24 * row
        canvas.fill(Rect(room.left + 3, middle - height // 2, 22, height), colour)
        if colour in (painting.GOAL, painting.START):
            emblem = painting.emblem("goal" if colour == painting.GOAL else "start", round(22 * canvas.scale))
            canvas.image(emblem, (room.left + 14, middle))
        canvas.text(meaning, (room.left + 40, middle), theme.SMALL)
    canvas.glyph(DOUBT_GLYPH, (room.left + 14, middle + 24), 5)
    canvas.text("Unchecked, and perhaps a shortcut", (room.left + 40, middle + 24), theme.SMALL)
