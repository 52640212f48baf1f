"""What the lab's screen asks of each of its tabs."""

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.form import Form
from game.ui.kit.transport import Transport
from game.ui.kit.widgets import panel
from game.ui.lab.model import LabModel
from game.ui.shell.app import App

SETTINGS_WIDTH = 240


class Tab:
    title = ""
    editable = False  # walls can be painted, and the ends dragged

    def __init__(self, app: App, model: LabModel) -> None:
        self.app, self.model = app, model

    @property
    def panel_width(self) -> int:
        return 296

    @property
    def shows_maze(self) -> bool:
        """False while something else has the place of the model's view, and takes the keys and the pointer."""
        return True

    @property
    def transport(self) -> Transport:
        return self.model.view.transport

    @property
    def walker(self) -> str:
        return self.model.walker

    @property
    def status(self) -> str:
        """Said under the board in place of the show's caption."""
        return ""

    def enter(self) -> None:
        """The tab has come into view."""
        self.maze_changed(settled=True)

    def leave(self) -> None:
        """Another tab is about to."""

    def maze_changed(self, *, settled: bool) -> None:
        """An edit or an undo; it is not `settled` while a drag goes on."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def take_key(self, key: str) -> bool:
        return False

    def take_pointer(self, event: Pointer) -> None:
        """The mouse moved, or did something away from every control."""

    def draw(self, canvas: Canvas, body: Rect) -> None:
        self.draw_settings(Form(canvas, panel(canvas, body.move_to(w=SETTINGS_WIDTH))))
        self.draw_stage(canvas, body.move(SETTINGS_WIDTH + theme.GAP, 0).clip(body))

    def draw_stage(self, canvas: Canvas, rect: Rect) -> None:
        """All that is right of the settings."""
        middle = rect.move_to(w=rect.w - self.panel_width - theme.GAP)
        with canvas.clipped(self.model.view.draw(canvas, middle, self.status)):
            self.draw_on_board(canvas)
        self.draw_panel(canvas, rect.move_to(w=self.panel_width).move_to(right=rect.right))

    def draw_settings(self, form: Form) -> None:
        raise NotImplementedError

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_on_board(self, canvas: Canvas) -> None:
        self.model.view.draw_ends(canvas, self.model.puzzle, self.walker)

    def close(self) -> None:
        """The lab is closing."""
