"""The lab's screen: its tabs, and the bars above and below them."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.lab.lessons import Lesson, lesson_in
from game.lab.solvers import add_student
from game.ui.kit import theme, transport
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Pointer
from game.ui.kit.widgets import bars, button, columns, shortcut
from game.ui.lab.carve_tab import CarveTab
from game.ui.lab.compare_tab import CompareTab
from game.ui.lab.editing import Editor
from game.ui.lab.export_dialog import ExportDialog
from game.ui.lab.files import LabFiles
from game.ui.lab.lessons_tab import LessonsTab
from game.ui.lab.model import LabModel, Maze, maze_from
from game.ui.lab.panels import LogPanel
from game.ui.lab.race_tab import RaceTab, Racing
from game.ui.lab.solve_tab import SolveTab
from game.ui.lab.tab import Tab
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_STEP_SOUND_SECONDS = 0.14


class LabScreen(Screen):
    help_text = (
        ("Carve.", "Choose a generator and watch it work. Braid adds loops."),
        (
            "Solve.",
            "Choose a solver, and step through it a line at a time. Drag to paint walls, mud or water, and again to "
            "erase. Point at a tile for what the search knows of it, and the way back from it.",
        ),
        ("Scores.", "g is the cost from the start, h the guess at the rest, and f their sum."),
        ("Race.", "Up to four characters search and then walk, on one clock. Tick You to walk against them."),
        (
            "Lessons.",
            "PageUp and PageDown turn the pages. You can paint on the maze, or take it to any other tab.",
        ),
        (
            "Genetic.",
            "Step through each generation: walk, select, cross, mutate. Point at a setting to see what it does.",
        ),
        ("Compare.", "Tick some solvers and run them on this maze, or sweep over sizes to see how each one grows."),
        ("Figures.", "Time is the search's alone. Memory is 8 bytes for each tile remembered or waiting."),
        ("View.", "The wheel zooms, and a drag with the right button pans."),
        (
            "Files.",
            "Open or drop a maze, a picture of one, a level, a lesson or a Moving AI file. Drop a solver's .py too.",
        ),
    )
    help_keys = (
        ("1 2 3 4 5", "The tabs"),
        ("R", "Run again"),
        ("N C", "New maze or sweep; clear walls"),
        *transport.HELP_KEYS,
        ("+ -", "Zoom; Shift and arrows pan"),
        ("W A S D", "Move the cursor, or walk in a race"),
        ("Q X", "Change the brush; paint or erase"),
        ("F G", "Put the start or the goal there"),
        ("P T L", "Arrows; numbers; the log"),
        ("V B", "Characters; play as a battle"),
        ("Ctrl+Z Ctrl+Y", "Undo, redo"),
        ("Ctrl+O Ctrl+S Ctrl+E", "Open, save, export"),
        ("Tab", "Next control; Enter uses it"),
    )

    def __init__(self, app: App, path: Path | None = None, wall: str | None = None) -> None:
        super().__init__(app)
        lesson = lesson_in(path) if path else None
        self.model = model = LabModel(maze_from(path, wall) if path and not lesson else None)
        self.log = LogPanel(model)
        self.carving, self.solving = CarveTab(app, model), SolveTab(app, model, self.log)
        self.comparing = CompareTab(app, model, self.log)
        self.racing, self.teaching = RaceTab(app, model), LessonsTab(app, model, self.log)
        self.tabs = self.carving, self.solving, self.comparing, self.racing, self.teaching
        self.editor = Editor(model, lambda settled: self.tab.maze_changed(settled=settled), app.notify)
        self.files = LabFiles(app, model, self._adopt, self._teach)
        self.tab: Tab = self.carving
        self._quiet_until = 0.0
        if lesson:
            self._teach(lesson)
        elif path:
            self._show_opened()
        else:
            self.carving.carve(model.recipe)

    def open_tab(self, tab: Tab) -> None:
        self.editor.finish()
        if self.tab is self.carving:
            self.model.worker.poll(None)  # the maze that was just asked for is the one to go on with
        self.tab.leave()
        self.tab = tab
        tab.enter()

    @property
    def is_moving(self) -> bool:
        return self.tab.transport.playing or self.model.worker.busy

    def update(self, seconds: float) -> None:
        self.editor.update()
        self.model.worker.poll()
        view = self.model.view
        step, revealed = view.transport.step, view.revealed
        view.update(seconds)
        self._sound_playback(view.transport.step != step, view.revealed and not revealed)
        self.tab.update(seconds)
        if trouble := self.model.cast.take_trouble():
            self.app.notify(trouble)

    def _sound_playback(self, stepped: bool, finished: bool) -> None:
        show = self.model.view.show
        if finished:
            self.app.speaker.play("progress" if show.carving or show.route is not None else "refuse")
        elif stepped and self.app.now > self._quiet_until:
            self._quiet_until = self.app.now + _STEP_SOUND_SECONDS
            self.app.speaker.play("step")

    def may_close(self) -> bool:
        if self.model.unsaved is None:
            return True
        self.files.once_safe(self.app.quit)
        return False

    def _leave(self) -> None:
        self.files.once_safe(self.app.pop)

    def close(self) -> None:
        self.files.rescue()
        self.model.worker.cancel()
        for tab in self.tabs:
            tab.close()

    @property
    def cursor_square(self) -> Rect | None:
        return self.model.view.camera.square(self.editor.cursor) if self.editor.cursor else None

    def on_key(self, key: str) -> bool:
        if not self.tab.shows_maze:
            return self.tab.take_key(key)
        return self.model.view.camera.take_key(key) or (self.tab.editable and self.editor.take_key(key))

    def on_pointer(self, event: Pointer) -> None:
        self.tab.take_pointer(event)
        if not self.tab.shows_maze:
            return
        self.log.pager.take_pointer(event)
        self.model.view.camera.take_pointer(event)
        if self.tab.editable:
            self.editor.take_pointer(event)
        elif event.kind == "press" and event.button == 1 and self.model.view.camera.tile_at(event.position):
            self.app.notify("To paint, or to move the start and goal, open the Solve tab.")

    def on_drop(self, path: Path) -> bool:
        if path.suffix.lower() == ".py":
            self.use_solver(add_student(path))
        else:
            self.files.open(path)
        return True

    def use_solver(self, name: str) -> None:
        self.model.solver = name
        self.open_tab(self.solving)

    def _export(self) -> None:
        self.app.push(ExportDialog(self.app, self.model, self.tab.race if isinstance(self.tab, Racing) else None))

    def _adopt(self, maze: Maze) -> None:
        self.editor.finish()
        self.model.worker.cancel()
        self.model.load(maze)
        self._show_opened()

    def _teach(self, lesson: Lesson) -> None:
        self.open_tab(self.teaching)
        self.teaching.open(lesson)

    def _show_opened(self) -> None:
        self.open_tab(self.solving)
        if self.model.maze.reading:
            self.app.notify(f"Read {self.model.maze.reading}.")

    def _travel(self, undo_or_redo: Action) -> None:
        self.editor.finish()
        undo_or_redo()
        self.tab.maze_changed(settled=True)

    def _save(self) -> None:
        self.files.save(self.model.puzzle)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        top, bottom = bars(canvas, "Maze Lab", self.model.maze.title, 292)
        self._draw_top(canvas, top)
        body = canvas.rect.inflate(-2 * theme.GAP, -2 * theme.BAR - theme.GAP)
        view, cursor = self.model.view, self.editor.cursor
        inspecting = self.tab.editable and self.tab.shows_maze and self.app.screen is self and not self.editor.tool
        view.pointed = cursor if inspecting and cursor and view.shows(cursor) else None
        self.tab.draw(canvas, body)
        self._draw_bottom(canvas, bottom)
        if view.pointed:
            view.draw_inspector(canvas, self.model.puzzle, view.pointed)

    def _draw_top(self, canvas: Canvas, room: Rect) -> None:
        tabs = Rect(room.right - 824, room.top, 612, room.h)
        for number, (tab, cell) in enumerate(zip(self.tabs, columns(tabs, len(self.tabs), 4), strict=True), 1):
            button(canvas, cell, tab.title, partial(self.open_tab, tab), key=str(number), selected=tab is self.tab)
        shortcut(canvas, "B", self.carving.play)
        button(canvas, Rect(room.right - 204, room.top, 96, room.h), "Help", self.show_help, key="F1")
        button(canvas, Rect(room.right - 104, room.top, 104, room.h), "Back", self._leave, key="Esc")

    def _draw_bottom(self, canvas: Canvas, room: Rect) -> None:
        model = self.model
        playhead = self.tab.transport
        count = f"{playhead.step:,}" if playhead.length >= 100_000 else None  # no room for the total as well
        playhead.draw(canvas, Rect(room.topleft, (room.w - 364, room.h)), count)
        undo = partial(self._travel, model.history.undo) if model.history.past else None
        redo = partial(self._travel, model.history.redo) if model.history.future else None
        actions: tuple[tuple[str, str, Action | None, str], ...] = (
            ("Undo", "Ctrl+Z", undo, "Take back the last edit or new maze"),
            ("Redo", "Ctrl+Y", redo, "Bring it back"),
            ("Open", "Ctrl+O", self.files.browse, "A maze, map, scenario or level"),
            ("Save", "Ctrl+S", self._save, "Save it as .txt, .toml, .png or .svg"),
            ("Export", "Ctrl+E", self._export, "The search or race as a picture or an animation, or sheets to print"),
        )
        cells = columns(Rect(room.right - 356, room.top, 356, room.h), len(actions), 4)
        for cell, (label, key, action, tip) in zip(cells, actions, strict=True):
            button(canvas, cell, label, action, tip=f"{tip} ({key})")
            if action:
                shortcut(canvas, key, action)
