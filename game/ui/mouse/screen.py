"""The micromouse screen: one mouse or two in a maze, and the controls that choose and play them."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path

from pygame import Rect

from game.mouse.courses import Course
from game.mouse.motion import Motion
from game.mouse.program import Program
from game.mouse.setup import Setup
from game.rng import fresh_seed
from game.ui.common.wall_question import open_or_ask
from game.ui.kit import theme, transport
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import bars, button, shortcut
from game.ui.mouse import panels
from game.ui.mouse.lane import Lane
from game.ui.mouse.library import MazeLibrary, title_of
from game.ui.mouse.maze_dialog import MazeDialog
from game.ui.mouse.maze_view import MazeView
from game.ui.mouse.setup_dialogs import MotionDialog, ProgramDialog
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_SLOTS = 0, 2  # amber and violet; aqua marks the fastest route
_LOG_HEIGHT = 124  # under a maze, in a race


class MouseScreen(Screen):
    help_text = (
        (
            "The mouse",
            "knows only the maze's size and where the goal is. In each cell it senses left, front and right.",
        ),
        (
            "The numbers",
            "are its flood: cells to the goal if every wall that it has not found is missing. They rise as it learns.",
        ),
        (
            "The proof.",
            "It explores until no unchecked wall could hide a shorter route, then drives home for the speed run.",
        ),
        (
            "The speed run",
            "is planned for time, with diagonals. A longer route with fewer turns can beat the shortest one.",
        ),
        (
            "Your own mouse.",
            "Choose Program to run anything written for mms. A wall that it draws where there is none is crossed.",
        ),
        ("Files.", "Drop a maze, or a folder of them, on the window: contest text, .map, .num or .maz."),
    )
    help_keys = (
        *transport.HELP_KEYS,
        ("R", "Reset, and run again"),
        ("V", "Race two mice"),
        ("O", "Choose a maze"),
        ("N", "Generate a new maze"),
        ("PageUp PageDown", "Previous or next maze"),
        ("M", "Motion model"),
        ("F", "Show or hide the numbers"),
        ("+ -", "Zoom; so does the wheel"),
        ("Shift+Arrow", "Pan; so does a right drag"),
        ("Tab", "Move between the controls"),
    )

    def __init__(
        self, app: App, course: Course | None, setup: Setup, files: Sequence[Path], wall: str | None = None
    ) -> None:
        super().__init__(app)
        self.library = MazeLibrary(files, wall)
        self.course = course or self.library.browse(0)
        self.transport = transport.Transport()
        self.views: list[MazeView] = []
        self.numbers = True
        self._last_program = setup.mouse if isinstance(setup.mouse, Program) else None
        self._logs: list[tuple[Rect, Lane]] = []
        self._told: list[str] = []
        self.start([setup])

    @property
    def lanes(self) -> list[Lane]:
        return [view.lane for view in self.views]

    def start(self, setups: Sequence[Setup] = ()) -> None:
        """Run these mice, or the same ones again, from the beginning."""
        setups = setups or [lane.setup for lane in self.lanes]
        self.close()
        self.views = [MazeView(Lane(self.course, *entry)) for entry in zip(setups, _SLOTS, strict=False)]
        before, self._told = self._told, self.lanes[0].trial.motion.turn_notes
        if self._told and self._told != before:
            self.app.notify(" ".join(self._told))
        self.transport.restart(0)
        self.transport.growing = True

    def show(self, course: Course) -> None:
        self.course = course
        self.start()

    def close(self) -> None:
        for lane in self.lanes:
            lane.recording.close()

    @property
    def is_moving(self) -> bool:
        return self.transport.playing

    def update(self, seconds: float) -> None:
        bar, lanes = self.transport, self.lanes
        bar.growing = not all(lane.recording.finished for lane in lanes)  # first, so that a last step is not missed
        bar.length = max(lane.length for lane in lanes)
        bar.update(seconds)
        ahead = sys.maxsize if bar.rushing else bar.step + 1 + ceil(bar.speed / 30) * bar.playing
        for view in self.views:
            view.lane.recording.allow(ahead)
            moved, view.lane.position = view.lane.position != bar.position, bar.position
            if moved:
                view.follow()
            self._sound(view.lane)

    def _sound(self, lane: Lane) -> None:
        """Only the newest milestone, after a jump past several."""
        before, lane.heard = lane.heard, lane.milestones
        if len(lane.heard) > len(before):
            self.app.speaker.play(lane.heard[-1], lane.slot)

    def on_key(self, key: str) -> bool:
        if key in ("Ctrl+Up", "Ctrl+Down"):
            for lane in self.lanes:
                lane.log_scroll = max(0, lane.log_scroll + (3 if key == "Ctrl+Up" else -3))
            return True
        return any([view.camera.take_key(key) for view in self.views])  # noqa: C419 - every camera must see it

    def on_pointer(self, event: Pointer) -> None:
        for view in self.views:
            view.camera.take_pointer(event)
        for area, lane in self._logs:
            if area.collidepoint(event.position):
                lane.log_scroll = max(0, lane.log_scroll + round(3 * event.wheel))

    def on_drop(self, path: Path) -> bool:
        open_or_ask(self.app, lambda wall: self.show(self.library.open(path, wall)))
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        maze, cell = self.course.maze, self.lanes[0].trial.motion.cell_metres
        about = f"{title_of(self.course.name)}  ·  {maze.width}×{maze.height} cells of {100 * cell:g} cm"
        top, bottom = bars(canvas, "Micromouse", about, 360)
        self._draw_top(canvas, top)
        body = Rect(8, theme.BAR + 8, canvas.rect.w - 16, canvas.rect.h - 2 * theme.BAR - 16)
        column = Rect(body.right - theme.COLUMN, body.top, theme.COLUMN, body.h)
        stage = Rect(body.left, body.top, body.w - column.w - 8, body.h)
        self._logs = []
        for index, lane in enumerate(self.lanes):
            card = Rect(column.left, column.top + index * (panels.CARD_HEIGHT + 8), column.w, panels.CARD_HEIGHT)
            panels.draw_card(canvas, card, lane, partial(self._choose_mouse, index))
        if len(self.views) == 1:
            self._draw_alone(canvas, stage, Rect(column.left, card.bottom + 8, column.w, column.h - card.h - 8))
        else:
            self._draw_race(canvas, stage)
        for area, lane in self._logs:
            panels.draw_log(canvas, area, lane)
        self._draw_bottom(canvas, bottom)

    def _draw_alone(self, canvas: Canvas, stage: Rect, spare: Rect) -> None:
        view = self.views[0]
        view.draw(canvas, stage, numbers=self.numbers)
        if view.lane.program:
            self._logs.append((spare, view.lane))
        else:
            panels.draw_key(canvas, spare, view.lane, view.cell_at(self.controls.pointer))

    def _draw_race(self, canvas: Canvas, stage: Rect) -> None:
        width = stage.w // 2 - 4
        footer = _LOG_HEIGHT if any(lane.program for lane in self.lanes) else 40
        height = min(stage.h - 32 - footer, round(width * self.course.maze.height / self.course.maze.width) + 8)
        top = stage.top + 32 + (stage.h - 32 - footer - height) // 2
        for index, view in enumerate(self.views):
            area, lane = Rect(stage.left + index * (width + 8), top, width, height), view.lane
            view.draw(canvas, area, numbers=self.numbers)
            name = canvas.text(
                lane.name, (area.centerx, top - 14), theme.HEADING, theme.SLOTS[lane.slot].main, "center"
            )
            canvas.glyph(lane.slot, (name.left - 14, name.centery))
            if lane.program:
                self._logs.append((Rect(area.left, stage.bottom - footer + 4, width, footer - 4), lane))
            elif footer == _LOG_HEIGHT:
                beside_log = Rect(area.left, stage.bottom - footer // 2 - 10, width, 44)
                canvas.paragraph(standing(*self.lanes), beside_log, theme.STRONG, centred=True)
        if not self._logs:
            canvas.text(standing(*self.lanes), (stage.centerx, top + height + 22), theme.STRONG, anchor="center")

    def _draw_top(self, canvas: Canvas, room: Rect) -> None:
        buttons = (
            ("Mazes", "O", 104, lambda: self.app.push(MazeDialog(self.app, self.library, self.course, self.show))),
            ("New maze", "N", 132, self._generate),
            ("Motion", "M", 110, self._choose_motion),
            ("Help", "F1", 94, self.show_help),
            ("Back", "Esc", 100, self.app.pop),
        )
        left = room.right - sum(width + 6 for _, _, width, _ in buttons) + 6
        for label, key, width, action in buttons:
            button(canvas, Rect(left, room.top, width, room.h), label, action, key=key)
            left += width + 6
        for key, way in ("PageUp", -1), ("PageDown", 1):
            shortcut(canvas, key, partial(self._browse, way))

    def _draw_bottom(self, canvas: Canvas, room: Rect) -> None:
        left = room.right - theme.COLUMN - 16
        self.transport.draw(canvas, Rect(room.left, room.top, left - room.left - 8, room.h))
        button(canvas, Rect(left, room.top, 100, room.h), "Reset", self.start, key="R", tip="Run again from nothing.")
        toggle = partial(setattr, self, "numbers", not self.numbers)
        button(canvas, Rect(left + 106, room.top, 130, room.h), "Numbers", toggle, key="F", tip="Show or hide them.")
        racing = len(self.views) > 1
        area, tip = Rect(left + 242, room.top, 102, room.h), "Back to one mouse." if racing else "Add a second mouse."
        button(canvas, area, "Solo" if racing else "Race", self._toggle_race, key="V", tip=tip, name="Race")

    def _browse(self, way: int) -> None:
        self.show(self.library.browse(way))

    def _generate(self) -> None:
        width, height = self.library.size
        self.show(Course.generate(width, height, fresh_seed()))

    def _choose_motion(self) -> None:
        self.app.push(MotionDialog(self.app, self.lanes[0].setup.motion, self.course, self._move))

    def _move(self, motion: Motion) -> None:
        had_routes = self.lanes[0].shows_routes
        self.start([replace(lane.setup, motion=motion) for lane in self.lanes])
        if had_routes:  # the new times are what the user came for
            self.transport.finish()

    def _toggle_race(self) -> None:
        first = self.lanes[0].setup
        rival = replace(first, mouse="plain" if first.mouse == "smart" else "smart")
        self.start([first] if len(self.views) > 1 else [first, rival])

    def _choose_mouse(self, index: int, name: str) -> None:
        setup, enter = self.lanes[index].setup, partial(self._enter, index)
        if name == panels.PROGRAM:
            self.app.push(ProgramDialog(self.app, setup, self._last_program, enter))
        else:
            enter(replace(setup, mouse=name))

    def _enter(self, index: int, setup: Setup) -> None:
        if isinstance(setup.mouse, Program):
            self._last_program = setup.mouse
        self.start([setup if place == index else lane.setup for place, lane in enumerate(self.lanes)])


def standing(first: Lane, second: Lane) -> str:
    """Who leads a race, which is won by proving the route with less driving."""
    proofs = sorted((proven, lane.name) for lane in (first, second) if (proven := lane.frame.proven) is not None)
    match proofs:
        case [(best, _), (other, _)] if best == other:
            return f"A tie: both proved the route after {best:,} cells."
        case [(best, winner), (other, _)]:
            return f"{winner} wins: it proved the route with {1 - best / other:.0%} less driving."
        case [(best, leader)]:
            return f"{leader} proved the route after {best:,} cells."
    return (
        "Neither proved a route." if first.is_over and second.is_over else "Who will prove the route with less driving?"
    )
