"""What the lab's screen asks of each of its tabs, and the column of settings that they all fill."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import button, declare, number_field, slider
from game.ui.lab.model import LabModel
from game.ui.shell.app import App

_LABEL_WIDTH = 88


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

    def draw_settings(self, form: "Form") -> None:
        raise NotImplementedError

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_on_board(self, canvas: Canvas) -> None:
        self.model.view.draw_ends(canvas, self.model.puzzle, self.model.walker)

    def close(self) -> None:
        """The lab is closing."""


class Form:
    """Lays rows out from the top of a column down."""

    def __init__(self, canvas: Canvas, rect: Rect) -> None:
        self.canvas, self.rect, self._top = canvas, rect, rect.top

    def row(self, height: int = 26, gap: int = 3) -> Rect:
        self._top += height + gap
        return Rect(self.rect.left, self._top - height - gap, self.rect.w, height)

    def heading(self, text: str) -> None:
        row = self.row(16 if self._top == self.rect.top else 22)
        self.canvas.text(text, (row.left, row.bottom - 8), theme.LABEL, theme.MUTED)

    def pick(self, titles: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> None:
        for key, title in titles.items():
            pick = partial(choose, key)
            button(self.canvas, self.row(24, 2), title, pick, selected=key == chosen, style=theme.SMALL_STRONG)

    def labelled(self, label: str, tip: str = "") -> Rect:
        row = self.row(24)
        declare(self.canvas, Control(f"About {label}", Rect(row.topleft, (_LABEL_WIDTH, row.h)), tip=tip))
        self.canvas.text(label, row.midleft, theme.SMALL, width=_LABEL_WIDTH - 2)
        return Rect(row.left + _LABEL_WIDTH, row.top, row.w - _LABEL_WIDTH, row.h)

    def number(
        self,
        label: str,
        value: int,
        change: Callable[[int], object],
        limits: tuple[int, int],
        step: int = 1,
        tip: str = "",
    ) -> None:
        number_field(self.canvas, self.labelled(label, tip), label, value, change, limits, step)

    def share(self, label: str, value: float, change: Callable[[float], object], tip: str = "") -> None:
        """A slider in steps of 5%, which calls `change` only when the step changes."""
        room = self.labelled(label, tip)

        def slide(share: float) -> None:
            if (stepped := round(share * 20) / 20) != value:
                change(stepped)

        slider(self.canvas, Rect(room.topleft, (room.w - 40, room.h)), label, value, slide, tip=tip)
        self.canvas.text(f"{value:.0%}", room.midright, theme.SMALL_STRONG, anchor="midright")
