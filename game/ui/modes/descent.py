"""The way into each floor of a descent, which is carved while the player watches."""

import os

from pygame import Rect

from game.mazes.generation import GENERATORS, generate_traced
from game.session.descent import Descent, Scores
from game.session.modes.maze_floor import MazeFloor
from game.ui.battle import BattleScreen
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import bars, button, shortcut
from game.ui.lab.floor import Floor
from game.ui.lab.show import carving
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_CARVING_SECONDS, _PAUSE_SECONDS = 3.5, 0.5


def open_floor(app: App, descent: Descent, scores: Scores) -> Screen:
    """In the dark nobody watches the carving, which would give the whole map away. Nor is it shown twice."""
    is_carved = descent.plan.dark or os.path.lexists(descent.floor_file)
    return _battle(app, descent, scores) if is_carved else Carving(app, descent, scores)


def _battle(app: App, descent: Descent, scores: Scores) -> Screen:
    return BattleScreen(app, MazeFloor(descent, scores, lambda below: app.replace(open_floor(app, below, scores))))


class Carving(Screen):
    help_text, help_keys = MazeFloor.help_text, (("Space Enter", "Skip the carving"),)

    def __init__(self, app: App, descent: Descent, scores: Scores) -> None:
        super().__init__(app)
        self.descent, self.scores = descent, scores
        board, trace = generate_traced(*descent.maze)
        self.generator = GENERATORS[descent.plan.generator]
        self.floor, self.camera = Floor(carving(board, trace, self.generator)), Camera(board.width, board.height)
        self.floor.seek(0)
        self._seconds = 0.0

    @property
    def is_moving(self) -> bool:
        return True

    @property
    def _share(self) -> float:
        return min(1, self._seconds / _CARVING_SECONDS)

    def enter(self) -> None:
        self.app.replace(_battle(self.app, self.descent, self.scores))

    def update(self, seconds: float) -> None:
        self._seconds += seconds * self.app.settings.animation_speed
        self.floor.seek(int(self.floor.show.reveal * self._share))
        if self._seconds > _CARVING_SECONDS + _PAUSE_SECONDS:
            self.enter()

    def on_pointer(self, event: Pointer) -> None:
        if event.kind == "press":
            self.enter()

    def draw(self, canvas: Canvas) -> None:
        view = canvas.rect.inflate(0, 4 - 2 * theme.BAR)
        canvas.surface.fill(theme.INK)
        self.camera.place(canvas, view)
        self.floor.paint(canvas.surface, self.camera)
        width, height, *_ = self.descent.maze
        _, bottom = bars(canvas, f"Floor {self.descent.depth}", f"{width}×{height} cells")
        title = canvas.text(self.generator.title, bottom.midleft, theme.STRONG, theme.AMBER)
        canvas.text(self.generator.summary, (title.right + 12, bottom.centery), colour=theme.MUTED)
        canvas.fill(Rect(0, view.bottom - 2, canvas.rect.w * self._share, 2), theme.AMBER)
        button(canvas, Rect(bottom.right - 160, bottom.y, 160, bottom.h), "Skip", self.enter, key="Space")
        shortcut(canvas, "Enter", self.enter)
