"""What the lab's screen asks of each of its tabs."""

from pygame import Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.lab.model import LabModel
from game.ui.shell.app import App


class Tab:
    title = ""
    editable = False  # walls can be painted, and the ends dragged

    def __init__(self, app: App, model: LabModel) -> None:
        self.app, self.model = app, model

    @property
    def panel_width(self) -> int:
        return 296

    @property
    def status(self) -> str:
        """Said under the board in place of the show's caption."""
        return ""

    def enter(self) -> None:
        """The tab has come into view."""
        self.maze_changed(settled=True)

    def maze_changed(self, *, settled: bool) -> None:
        """An edit or an undo; it is not `settled` while a drag goes on."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def draw_settings(self, form: Form) -> None:
        raise NotImplementedError

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_on_board(self, canvas: Canvas) -> None:
        self.model.view.draw_ends(canvas, self.model.puzzle, self.model.walker)

    def close(self) -> None:
        """The lab is closing."""
