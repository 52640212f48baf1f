"""The card above a mouse's pages: which mouse it is, what it is doing, and its figures at the playhead."""

from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.mouse.wall_map import ALL_CHECKED
from game.session.mouse.build import Build
from game.session.mouse.entrants import command_of
from game.session.mouse.saved import SavedMouse
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.theme import MUTED, SLOTS, Colour
from game.ui.kit.widgets import button, columns, declare, keycap, panel, shortcut
from game.ui.mouse import painting
from game.ui.mouse.chrome import Entry, button_row
from game.ui.mouse.lane import Lane

CARD_HEIGHT, SHORT_CARD_HEIGHT = 156, 108

_PHASES = {
    "Searching": "Looking for the goal.",
    "Proving": "It has seen the goal, but an unchecked wall may still hide a better route.",
    "Returning": "It drives home over known ground.",
    "Speed run": "No sensing: it drives the fastest route that it knows.",
}
_LEFT_ALONE = " It is left running, in case a debugger holds it."
_ENDINGS = {
    "solved": ("Solved", theme.GREEN),
    "no-path": ("No path", theme.RUST),
    "gave-up": ("Gave up", theme.RUST),
    "failed": ("Failed", theme.DANGER),
}


class CardActions(NamedTuple):
    choose: Action
    build: Action
    reset: Action
    next_crash: Action


def clock_text(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def draw_card(canvas: Canvas, rect: Rect, lane: Lane, build: Build | None, actions: CardActions) -> None:
    """The keys belong to the first mouse. A short card has its state beside its name, and the rest in a tip."""
    room, slot = panel(canvas, rect, border=SLOTS[lane.slot].dark), lane.slot
    row, is_short = Rect(room.topleft, (room.w, 34)), rect.h < CARD_HEIGHT
    entries = _program_buttons(lane, build, actions)
    if lane.program and not is_short:
        stop = None if lane.recording.finished else lane.trial.stop
        entries.append(Entry("Stop", "S", stop, "End its process. What it has done stays here to look at."))
    right = button_row(canvas, row, entries).left - 6 if entries else row.right
    picker = Rect(row.topleft, (200 if is_short else 300, row.h))
    button(canvas, picker, "", actions.choose, name=f"Mouse {slot}", tip="Choose a mouse, or add your own.")
    canvas.image(painting.robot(slot, round(46 * canvas.scale)), (picker.left + 22, picker.centery))
    end = canvas.text(lane.name, (picker.left + 44, picker.centery), theme.STRONG, width=picker.w - 100).right
    canvas.polygon([(end + 8 + x, picker.centery + y) for x, y in ((0, -2), (10, -2), (5, 4))], MUTED)
    if not slot:
        keycap(canvas, "P", (picker.right - 8, picker.centery))
        shortcut(canvas, "P", actions.choose)
    beside = Rect(picker.right + 16, row.top, right - picker.right - 16, row.h)
    _draw_state(canvas, beside if is_short else Rect(room.left, row.bottom + 6, room.w, 42), lane, build, is_short)
    _draw_figures(canvas, Rect(room.left, room.bottom - 46, room.w, 46), lane, actions.next_crash)


def _program_buttons(lane: Lane, build: Build | None, actions: CardActions) -> list[Entry]:
    if not lane.program:
        return []
    building, pending = build is not None and not build.verdict, lane.program.protocol.reset_requested
    buildable = isinstance(lane.entrant, SavedMouse) and bool(lane.entrant.build)
    return [
        Entry(
            "Cancel" if building else "Build",
            None if lane.slot else "B",
            actions.build if buildable else None,
            "Build it, and run it again if that works." if buildable else "Save it with a build command first.",
            name=f"Build {lane.slot}",
        ),
        Entry(
            "Waiting" if pending and not lane.recording.finished else "Reset",
            None if lane.slot else "X",
            None if pending or lane.recording.finished else actions.reset,
            "As in mms: wasReset answers true until it sends ackReset, which puts it back at the start.",
            name=f"Reset {lane.slot}",
        ),
    ]


def state_of(lane: Lane, build: Build | None) -> tuple[str, Colour, str]:
    """A heading, its colour and a sentence."""
    trial, program = lane.trial, lane.program
    if build and not build.succeeded:
        return (
            ("Not built", theme.DANGER, build.verdict) if build.verdict else ("Building", theme.AQUA, build.mouse.build)
        )
    if lane.is_over and trial.status:
        proven = "the fastest" if trial.proven_fastest is not None else "shortest" if trial.proven is not None else ""
        proof = f"Its route is proven {proven}." if proven else "Its route is not proven shortest."
        return *_ENDINGS[trial.status], _sentence(trial.reason) or proof
    if not program:
        return lane.frame.phase, SLOTS[lane.slot].main, _PHASES[lane.frame.phase]
    if program.waiting and lane.step == lane.length:
        return "Silent", theme.AQUA, _sentence(f"process {program.pid} has been {program.waiting}") + _LEFT_ALONE
    detail = command_of(program.program) + (f", process {program.pid}" if program.pid else "")
    moved = ". It has the start and goal of mms, since it has not asked for this maze's." * program.ignores_markers
    return "Running", SLOTS[lane.slot].main, detail + moved


def _sentence(words: str) -> str:
    return words and words[0].upper() + words[1:] + "." * words[-1].isalnum()


def _draw_state(canvas: Canvas, rect: Rect, lane: Lane, build: Build | None, is_short: bool) -> None:
    title, colour, detail = state_of(lane, build)
    canvas.glyph(lane.slot, (rect.left + 7, rect.centery))
    canvas.text(title, (rect.left + 22, rect.centery), theme.HEADING, colour)
    words = Rect(rect.left + 150, rect.top, rect.w - 150, rect.h)
    height = 0 if is_short else canvas.paragraph_height(detail, words.w, theme.SMALL)
    if not is_short:
        canvas.paragraph(detail, words.move(0, max(3, (words.h - height) // 2)), theme.SMALL)
    if is_short or height > words.h:
        declare(canvas, Control(f"reason {lane.slot}", rect, tip=detail))


def _draw_figures(canvas: Canvas, rect: Rect, lane: Lane, next_crash: Action) -> None:
    frame, trial = lane.frame, lane.trial
    explored = np.mean(lane.recording.map_at(lane.step).cells >= ALL_CHECKED)
    best = lane.best_seconds
    budget = clock_text(trial.limits.clock_in(trial.maze))[:-2]
    figures = (
        ("Clock", clock_text(trial.clock_at(frame.driven)), f"Time in the maze under the motion model, of {budget}."),
        ("Best run", "–" if best is None else f"{best:.2f} s", "The quickest that it has driven, gate to gate."),
        ("mms score", f"{frame.score:g}" if frame.best else "–", "As mms counts it. Lower is better."),
        ("Driven", f"{(frame.driven + 1) // 2:,}", "Cells travelled so far."),
        ("Turns", f"{frame.total.turns:,}", "Turns of 45 or 90 degrees."),
        ("Mapped", f"{explored:.0%}", "Cells with all four sides checked."),
        ("Crashes", f"{frame.crashes:,}", "Moves that hit a wall. Click, or press K, to go to the next."),
    )
    canvas.fill(Rect(rect.topleft, (rect.w, 1)), theme.STONE3)
    for (label, value, tip), cell in zip(figures, columns(rect.move(0, 4), len(figures), 4), strict=True):
        crashed = label == "Crashes" and bool(trial.robot.crashes)
        declare(canvas, Control(f"{label} {lane.slot}", cell, next_crash if crashed else None, "K" * crashed, tip))
        colour = theme.DANGER if crashed and frame.crashes else theme.BONE
        canvas.text(value, (cell.left, cell.top + 13), theme.NUMBER, colour, width=cell.w)
        canvas.text(label, (cell.left, cell.top + 34), theme.SMALL, MUTED)
