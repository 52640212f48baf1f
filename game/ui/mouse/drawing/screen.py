"""The screen for drawing a maze, with the contest's rules checked as it goes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.background import Worker
from game.mazes.contest import MAX_SIDE, Cell, ContestMaze
from game.mazes.contest_generation import generate_contest
from game.mazes.contest_rules import Check, check_rules, place_of
from game.mazes.formats.contest import FORMATS, write_maze
from game.mouse.courses import Course
from game.mouse.motion import Motion
from game.mouse.speed_run import Route, best_route
from game.session.mouse import edits
from game.session.mouse.sketch import Sketch
from game.ui.common.browser import ask_to_save
from game.ui.common.dialogs import Choice, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Pointer
from game.ui.kit.keys import ARROWS
from game.ui.kit.widgets import bars, columns, number_field, panel
from game.ui.mouse import painting
from game.ui.mouse.chrome import Entry, button_row, split
from game.ui.mouse.drawing.pen import Pen, Tool
from game.ui.mouse.ground import Ground, draw_route, draw_sample
from game.ui.mouse.library import title_of
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_TOOLS: dict[Tool, str] = {
    "Walls": "Click a side to add or remove its wall. Drag along posts to build, or through walls to carve.",
    "Start": "Click the cell to start in.",
    "Goal": "Click or drag over cells to add them to the goal, or to take them out.",
}
_WALL_KEYS = {"W": 0, "D": 1, "S": 2, "A": 3}
_FORMAT_TITLES = {"contest": "Contest text", "map": "mms map", "num": "mms numbers", "maz": "Binary"}
_FEW_RINGS, _MOST_RINGS = 30, 1000  # an empty 128x128 has 16,000 bare posts


class _Review(NamedTuple):
    checks: list[Check]
    route: Route | None


class DrawingScreen(Screen):
    help_text = (
        *((f"{tool}.", text) for tool, text in _TOOLS.items()),
        (
            "Nothing is lost.",
            "Each change is kept in a drawing under Mazes. The maze that you began from is untouched.",
        ),
        ("The rules", "are advice, and red rings show where one is broken. Any maze can be run and saved."),
    )
    help_keys = (
        ("Arrows", "Move the cursor"),
        ("W A S D", "The wall on that side of it"),
        ("1 2 3", "Walls, start or goal"),
        ("Space", "Put the start or goal there"),
        ("Ctrl+Z Ctrl+Y", "Undo, redo"),
        ("Ctrl+S", "Save a copy, in any format"),
        ("N", "A new drawing"),
        ("+ -", "Zoom; so does the wheel"),
        ("Shift+Arrow", "Pan; so does a right drag"),
        ("Tab", "Move between the controls"),
    )

    def __init__(self, app: App, course: Course, motion: Motion, run: Callable[[Course], object]) -> None:
        super().__init__(app)
        self.motion, self.run = motion, run
        self.cursor: Cell | None = None  # shown once a key has been used
        self._worker = Worker()
        self._begin(course)

    def _begin(self, course: Course) -> None:
        self.sketch = Sketch(course, lambda error: self.app.notify(f"The drawing cannot be kept, so save it. {error}"))
        self.pen, self.ground = Pen(self.sketch), Ground(course.maze)
        self.review = _Review([], None)
        self._asked_about: ContestMaze | None = None
        self._copied: ContestMaze | None = None

    @property
    def is_moving(self) -> bool:
        return self._worker.busy

    def update(self, seconds: float) -> None:
        course = self.sketch.course
        if course.maze is not self._asked_about:
            self._asked_about = course.maze
            self._worker.start(lambda _: _review(course, self.motion), partial(setattr, self, "review"))
        self._worker.poll(0.004)

    def close(self) -> None:
        self._worker.cancel()
        self.pen.lift()
        self.sketch.is_safe()

    def may_close(self) -> bool:
        return self._is_safe_or_ask(self.app.quit)

    def _is_safe_or_ask(self, leave: Action) -> bool:
        self.pen.lift()
        if self.sketch.is_safe() or self.sketch.maze == self._copied:
            return True
        self.app.close_dialogs()
        answers = Choice("Stay", key="Esc"), Choice("Save a copy", self._choose_format), Choice("Lose it", leave)
        self.app.push(Menu(self.app, "Leave the drawing?", answers, "It could not be kept in your data folder."))
        return False

    def _when_safe(self, leave: Action) -> None:
        if self._is_safe_or_ask(leave):
            leave()

    def _leave(self) -> None:
        self.app.pop()
        self.run(self.sketch.course)

    def on_pointer(self, event: Pointer) -> None:
        camera, position = self.ground.camera, self.ground.position_at(event.position)
        camera.take_pointer(event)
        if event.kind == "move":
            self.pen.move(position)
        elif event.button == pygame.BUTTON_LEFT and event.kind == "release":
            self.pen.lift(clicked_at=position)
        elif event.button == pygame.BUTTON_LEFT and camera.covers(event.position):
            self.cursor = None
            self.pen.press(position)

    @property
    def cursor_square(self) -> Rect | None:
        cursor, height = self.cursor, self.sketch.maze.height
        return self.ground.camera.square((cursor[0], height - 1 - cursor[1])) if cursor else None

    def on_key(self, key: str) -> bool:
        if self.ground.camera.take_key(key):
            return True
        if self.controls.focus and key in ARROWS:
            self.controls.focus = None  # Tab reaches every control, and the arrows are the cursor's
        if key not in (*ARROWS, *_WALL_KEYS, "Space") or self.pen.is_down:
            return False
        maze, (dx, dy) = self.sketch.maze, ARROWS.get(key, (0, 0))
        x, y = self.cursor or self.ground.cell_at(self.controls.pointer) or maze.start_cell
        self.cursor = x, y = min(max(x + dx, 0), maze.width - 1), min(max(y - dy, 0), maze.height - 1)
        self.ground.camera.reveal((x, maze.height - 1 - y), margin=1)
        if key in _WALL_KEYS:
            self.pen.toggle(place_of((x, y), _WALL_KEYS[key]))
        elif key == "Space" and self.pen.tool == "Walls":
            self.app.notify("W, A, S and D change the walls round the cursor.")
        elif key == "Space":
            try:
                self.pen.press(Vector2(x + 0.5, y + 0.5))
            finally:
                self.pen.lift()
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        sketch = self.sketch
        if self.app.screen is not self:  # the dialog on top will get the end of the stroke
            self.pen.lift()
        name = title_of(sketch.course.name)
        top, bottom = bars(canvas, "Draw a maze", f"{name}  ·  kept as you draw" if sketch.path else name)
        stage, column = split(canvas, 460)
        self._draw_maze(canvas, stage)
        self._draw_size(canvas, Rect(column.topleft, (column.w, 112)))
        self._draw_rules(canvas, Rect(column.left, column.top + 120, column.w, column.h - 120))
        tools = [
            Entry(tool, str(number), partial(setattr, self.pen, "tool", tool), tip, tool == self.pen.tool)
            for number, (tool, tip) in enumerate(_TOOLS.items(), 1)
        ]
        end = button_row(canvas, bottom, tools, from_left=True).right
        idle = not self.pen.is_down
        history = (
            Entry("Undo", "Ctrl+Z", sketch.history.undo if sketch.history.past and idle else None),
            Entry("Redo", "Ctrl+Y", sketch.history.redo if sketch.history.future and idle else None),
        )
        room = button_row(canvas, bottom, history).left - end - 24
        canvas.text(_TOOLS[self.pen.tool], (end + 12, bottom.centery), theme.SMALL, theme.MUTED, width=room)
        entries = (
            Entry("New", "N", self._choose_new),
            Entry("Save a copy", "Ctrl+S", self._choose_format),
            Entry("Help", "F1", self.show_help),
            Entry("Run the mouse", "Esc", partial(self._when_safe, self._leave)),
        )
        button_row(canvas, top, entries)

    def _draw_maze(self, canvas: Canvas, stage: Rect) -> None:
        maze, surface = self.sketch.maze, canvas.surface
        if (maze.width, maze.height) != (self.ground.maze.width, self.ground.maze.height):
            self.ground, self.cursor, self.review = Ground(maze), None, _Review(self.review.checks, None)
        ground = self.ground
        ground.maze = maze
        if ground.place(canvas, stage, maze):
            ground.paint(painting.drawn_tiles(maze))
        size = ground.camera.size
        with canvas.clipped(stage):
            surface.blit(*ground.picture)
            if self.review.route:
                points = [ground.pixel(*place) for place in self.review.route.waypoints]
                draw_route(surface, points, max(1.5, size * 0.08), "best")
            for _, _, places in self.review.checks:  # small where they are many, as on an empty floor
                ring = painting.emblem("breach", round(size if len(places) <= _FEW_RINGS else size * 0.45))
                surface.fblits((ring, ring.get_rect(center=ground.pixel(*place))) for place in places[:_MOST_RINGS])
            self._draw_aim(canvas)

    def _draw_aim(self, canvas: Canvas) -> None:
        """What a click or a key would change."""
        ground, pointer = self.ground, self.controls.pointer
        position, size = ground.position_at(pointer), ground.camera.size
        pointing = ground.camera.covers(pointer) and not self.pen.is_down and not self.cursor
        cell = self.cursor or (self.pen.cell_at(position) if pointing and self.pen.tool != "Walls" else None)
        if cell:
            square = Rect(0, 0, size * 0.8, size * 0.8).move_to(center=ground.pixel(*place_of(cell)))
            pygame.draw.rect(canvas.surface, theme.AMBER, square, canvas.thickness(2))
        elif pointing and (side := self.pen.side_at(position)):
            thick = painting.wall_width(size) + 2 * canvas.thickness(2)
            bar = Rect((0, 0), (size, thick) if side[0] % 2 else (thick, size)).move_to(center=ground.pixel(*side))
            pygame.draw.rect(canvas.surface, theme.AMBER, bar, canvas.thickness(2))

    def _draw_size(self, canvas: Canvas, rect: Rect) -> None:
        room, maze = panel(canvas, rect), self.sketch.maze
        size = {"width": maze.width, "height": maze.height}

        def resize(side: str, cells: int) -> None:
            self.sketch.commit(edits.resized(self.sketch.maze, **(size | {side: cells})))

        for area, (side, cells) in zip(columns(Rect(room.topleft, (room.w, 32)), 2, 20), size.items(), strict=True):
            canvas.text(side.capitalize(), area.midleft)
            field = Rect(area.left + 64, area.top, area.w - 64, area.h)
            number_field(canvas, field, side.capitalize(), cells, partial(resize, side), (2, MAX_SIDE))
        y, route = room.top + 56, self.review.route
        draw_sample(canvas, (room.left, y), "best")
        canvas.text("Best possible run", (room.left + 44, y), theme.STRONG)
        best = f"{route.length:,} cells in {route.seconds:.2f} s" if route else "none"
        canvas.text(best, (room.right, y), theme.STRONG, anchor="midright")
        if cell := self.cursor or self.ground.cell_at(self.controls.pointer):
            canvas.text("Cell {},{}".format(*cell), (room.left, y + 26), theme.SMALL, theme.MUTED)

    def _draw_rules(self, canvas: Canvas, rect: Rect) -> None:
        broken = sum(bool(check.breach) for check in self.review.checks)
        room = panel(canvas, rect, f"Contest rules: {f'{broken} broken' if broken else 'all kept'}")
        y = room.top + 16
        for rule, breach, _ in self.review.checks:
            x = room.left + 8
            if breach:
                canvas.image(painting.emblem("breach", round(48 * canvas.scale)), (x, y))
                canvas.text(breach, (x + 20, y + 21), theme.SMALL, theme.RUST, width=room.w - 28)
            else:
                canvas.line([(x - 6, y), (x - 2, y + 5), (x + 6, y - 6)], theme.GREEN, 3)
            canvas.text(rule, (x + 20, y), colour=theme.BONE if breach else theme.MUTED, width=room.w - 28)
            y += 52 if breach else 34
        keys = "Without a pointer: the arrows move a cursor, and W, A, S and D change the walls round it."
        canvas.paragraph(keys, Rect(room.left, room.bottom - 38, room.w, 40), theme.SMALL, theme.MUTED)

    def _choose_new(self) -> None:
        width, height = self.sketch.maze.width, self.sketch.maze.height

        def begin(make: Callable[[int, int], ContestMaze]) -> None:
            course = Course("New drawing", make(width, height), self.sketch.origin.half_size)
            self._when_safe(partial(self._begin, course))

        answers = (
            Choice("An empty floor, to build on", partial(begin, edits.blank), "E"),
            Choice("Every wall, to carve", partial(begin, partial(edits.blank, walled=True)), "W"),
            Choice("A generated maze", partial(begin, generate_contest), "G"),
            Choice("Cancel", key="Esc"),
        )
        self.app.push(Menu(self.app, "A new drawing", answers, "This one stays under Mazes." * bool(self.sketch.path)))

    def _choose_format(self) -> None:
        answers = [
            Choice(f"{_FORMAT_TITLES[name]} ({known.suffix})", partial(self._save_as, name), str(number))
            for number, (name, known) in enumerate(FORMATS.items(), 1)
        ]
        self.app.push(Menu(self.app, "Save a copy", (*answers, Choice("Cancel", key="Esc"))))

    def _save_as(self, format_name: str) -> None:
        course = self.sketch.course
        write_maze(course.maze, format_name)  # so that a format that cannot hold it says so before a name is asked for

        def write(path: Path) -> None:
            course.save(path)
            self._copied = course.maze

        ask_to_save(self.app, "Save a copy", Path(course.name).stem + FORMATS[format_name].suffix, write)


def _review(course: Course, motion: Motion) -> _Review:
    route = best_route(course.maze, motion.in_maze(course.maze, half_size=course.half_size))
    return _Review(check_rules(course.maze, half_size=course.half_size), route)
