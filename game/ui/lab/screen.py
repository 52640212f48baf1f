"""The lab's screen: three tabs round one board."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.content.generation.floors import populate
from game.ui.kit import theme, transport
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Pointer
from game.ui.kit.form import Form
from game.ui.kit.widgets import bars, button, columns, panel, shortcut
from game.ui.lab.carve_tab import CarveTab
from game.ui.lab.compare_tab import CompareTab
from game.ui.lab.editing import Editor
from game.ui.lab.files import LabFiles
from game.ui.lab.model import LabModel, Maze, maze_from
from game.ui.lab.panels import LogPanel
from game.ui.lab.solve_tab import SolveTab
from game.ui.lab.tab import Tab
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_SETTINGS_WIDTH = 240
_STEP_SOUND_SECONDS = 0.14


class LabScreen(Screen):
    help_text = (
        (
            "Carve.",
            "Choose a generator and watch it work. The digger turns into an arrow while it backs up. Braid adds loops.",
        ),
        (
            "Solve.",
            "Choose a solver. Drag the start or the goal; drag from floor to build walls, or from a wall to dig.",
        ),
        (
            "Scores.",
            "Point at a tile to see A*'s cost so far, g, its guess, h, and their sum, f. Zoom in to see every f.",
        ),
        (
            "Genetic.",
            "Selection is how many walkers compete to be a parent. Novelty is how much of fitness is paid for a "
            "rarely reached end point. It gives up at its limit of generations, or of effort in millions of steps.",
        ),
        ("Compare.", "Tick some solvers and run them on this maze, or sweep over sizes to see how each one grows."),
        ("Figures.", "Time and memory belong to the search alone, measured apart from its animation."),
        ("View.", "The wheel zooms, and a drag with the right button pans."),
        ("Files.", "Open a maze, a picture of one, a level or a Moving AI file, or drop one on the window."),
    )
    help_keys = (
        ("1 2 3", "Carve, Solve, Compare"),
        ("R", "Run again"),
        ("N C", "New maze or sweep; clear walls"),
        *transport.HELP_KEYS,
        ("+ -", "Zoom; Shift and arrows pan"),
        ("W A S D", "Move the cursor on the board"),
        ("X", "Build or dig at the cursor"),
        ("F G", "Put the start or the goal there"),
        ("Ctrl+Z Ctrl+Y", "Undo, redo"),
        ("Ctrl+O Ctrl+S", "Open, save"),
        ("Tab", "Next control; Enter uses it"),
    )

    def __init__(self, app: App, path: Path | None = None, wall: str | None = None) -> None:
        super().__init__(app)
        self.model = model = LabModel(maze_from(path, wall) if path else None)
        self.log = LogPanel(model)
        self.carving, self.solving = CarveTab(app, model), SolveTab(app, model, self.log)
        self.comparing = CompareTab(app, model, self.log)
        self.tabs = self.carving, self.solving, self.comparing
        self.editor = Editor(model, lambda settled: self.tab.maze_changed(settled=settled), app.notify)
        self.files = LabFiles(app, model, self._adopt)
        self.tab: Tab = self.carving
        self._quiet_until = 0.0
        if path:
            self._show_opened()
        else:
            self.carving.carve(model.recipe)

    def open_tab(self, tab: Tab) -> None:
        self.editor.finish()
        if self.tab is self.carving:
            self.model.worker.poll(None)  # the maze that was just asked for is the one to go on with
        self.tab = tab
        tab.enter()

    @property
    def is_moving(self) -> bool:
        return self.model.view.transport.playing or self.model.worker.busy

    def update(self, seconds: float) -> None:
        self.editor.update()
        self.model.worker.poll()
        view = self.model.view
        step, revealed = view.transport.step, view.revealed
        view.update(seconds)
        self._sound_playback(view.transport.step != step, view.revealed and not revealed)
        self.tab.update(seconds)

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

    def on_key(self, key: str) -> bool:
        return self.model.view.camera.take_key(key) or (self.tab.editable and self.editor.take_key(key))

    def on_pointer(self, event: Pointer) -> None:
        self.log.pager.take_pointer(event)
        self.model.view.camera.take_pointer(event)
        if self.tab.editable:
            self.editor.take_pointer(event)
        elif event.kind == "press" and event.button == 1 and self.model.view.camera.tile_at(event.position):
            self.app.notify("To paint walls or move the start and goal, open the Solve tab.")

    def on_drop(self, path: Path) -> bool:
        self.files.open(path)
        return True

    def _adopt(self, maze: Maze) -> None:
        self.editor.finish()
        self.model.worker.cancel()
        self.model.load(maze)
        self._show_opened()

    def _show_opened(self) -> None:
        self.open_tab(self.solving)
        if self.model.maze.reading:
            self.app.notify(f"Read {self.model.maze.reading}.")

    def _travel(self, source: list[Maze], destination: list[Maze]) -> None:
        self.editor.finish()
        self.model.travel(source, destination)
        self.tab.maze_changed(settled=True)

    def _save(self) -> None:
        self.files.save(self.model.puzzle)

    def _play(self) -> None:
        from game.ui.battle import BattleScreen

        level = populate(self.model.puzzle.board, self.model.recipe.seed)
        self.app.push(BattleScreen(self.app, level))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        top, bottom = bars(canvas, "Maze Lab", self.model.maze.title, 330)
        self._draw_top(canvas, top)
        body = canvas.rect.inflate(-2 * theme.GAP, -2 * theme.BAR - theme.GAP)
        left = Rect(body.topleft, (_SETTINGS_WIDTH, body.h))
        right = Rect(body.right - self.tab.panel_width, body.top, self.tab.panel_width, body.h)
        middle = Rect(left.right + theme.GAP, body.top, right.left - left.right - 2 * theme.GAP, body.h)
        self.tab.draw_settings(Form(canvas, panel(canvas, left)))
        view, cursor = self.model.view, self.editor.cursor
        with canvas.clipped(view.draw(canvas, middle, self.tab.status)):
            self.tab.draw_on_board(canvas)
        self.tab.draw_panel(canvas, right)
        self._draw_bottom(canvas, bottom)
        if self.tab.editable and cursor and not self.editor.tool and view.shows(cursor) and self.app.screen is self:
            view.draw_inspector(canvas, cursor)

    def _draw_top(self, canvas: Canvas, room: Rect) -> None:
        tabs = Rect(canvas.rect.centerx - 150, room.top, 354, room.h)
        for number, (tab, cell) in enumerate(zip(self.tabs, columns(tabs, 3, 4), strict=True), 1):
            button(canvas, cell, tab.title, partial(self.open_tab, tab), key=str(number), selected=tab is self.tab)
        battle = Rect(room.right - 406, room.top, 182, room.h)
        button(canvas, battle, "Play as a battle", self._play, key="B")
        button(canvas, Rect(room.right - 220, room.top, 108, room.h), "Help", self.show_help, key="F1")
        button(canvas, Rect(room.right - 108, room.top, 108, room.h), "Back", self._leave, key="Esc")

    def _draw_bottom(self, canvas: Canvas, room: Rect) -> None:
        model = self.model
        playhead = model.view.transport
        count = f"{playhead.step:,}" if playhead.length >= 100_000 else None  # no room for the total as well
        playhead.draw(canvas, Rect(room.topleft, (room.w - 304, room.h)), count)
        undo = partial(self._travel, model.earlier, model.undone) if model.earlier else None
        redo = partial(self._travel, model.undone, model.earlier) if model.undone else None
        actions: tuple[tuple[str, str, Action | None, str], ...] = (
            ("Undo", "Ctrl+Z", undo, "Take back the last edit or new maze"),
            ("Redo", "Ctrl+Y", redo, "Bring it back"),
            ("Open", "Ctrl+O", self.files.browse, "A maze, map, scenario or level"),
            ("Save", "Ctrl+S", self._save, "Save it as .txt, .toml, .png or .svg"),
        )
        cells = columns(Rect(room.right - 296, room.top, 296, room.h), len(actions), 4)
        for cell, (label, key, action, tip) in zip(cells, actions, strict=True):
            button(canvas, cell, label, action, tip=f"{tip} ({key})")
            if action:
                shortcut(canvas, key, action)
