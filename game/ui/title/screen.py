"""The title screen. It imports the engine only on demand, so that it is on screen before numba has loaded."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect

from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import button
from game.ui.loading import Loading
from game.ui.preparation import BATTLE_KERNELS, prepare
from game.ui.screen import Screen
from game.ui.title import doors

if TYPE_CHECKING:
    from game.ui.title.backdrop import Backdrop

_MENU_WIDTH = 440


class TitleScreen(Screen):
    help_text = (
        (
            "Watershed.",
            "Three lantern-bearers rob a flooding ruin, where everything runs to the nearest light. You cannot "
            "outfight the horde, but you can steer it.",
        ),
        ("Files.", "Drop a level, a map or a maze on this screen to play it."),
    )
    help_keys = (("Up Down", "Choose"), ("Enter", "Open"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.controls.focus = doors.DOORS[0].label
        self.backdrop: Backdrop | None = None

    def open(self, kernels: str, build: Callable[[App], Screen]) -> None:
        self.app.push(Loading(self.app, kernels, partial(build, self.app)))

    def on_drop(self, path: Path) -> bool:
        self.open(BATTLE_KERNELS, partial(doors.dropped_file, path))
        return True

    def on_pointer(self, event: Pointer) -> None:
        if (control := self.controls.under_pointer()) and event.kind == "move":
            self.controls.focus = control.name
        elif self.backdrop:
            self.backdrop.follow(event.position)

    def update(self, seconds: float) -> None:
        if self.backdrop:
            self.backdrop.update(seconds)
        elif self.controls.shown and prepare(BATTLE_KERNELS).wait(0):  # not before the first frame is out
            from game.ui.title.backdrop import Backdrop

            self.backdrop = Backdrop()

    def draw(self, canvas: Canvas) -> None:
        view = Rect(_MENU_WIDTH, 0, canvas.rect.w - _MENU_WIDTH + 1, canvas.rect.h + 1)
        if self.backdrop:
            self.backdrop.draw(canvas, view)
        else:
            canvas.fill(view, theme.INK)
            if self.app.now and prepare(BATTLE_KERNELS).compiling:
                doing = "Compiling the pathfinding for this computer. This happens only once."
                canvas.text(doing, view.center, colour=theme.MUTED, anchor="center")
        canvas.fill(Rect(0, 0, _MENU_WIDTH, view.h), theme.STONE1)
        canvas.fill(Rect(_MENU_WIDTH - 2, 0, 2, view.h), theme.STONE3)
        self._draw_menu(canvas, Rect(48, canvas.rect.centery - 330, _MENU_WIDTH - 96, 660))

    def _draw_menu(self, canvas: Canvas, room: Rect) -> None:
        for slot, name in enumerate(("warden", "sapper", "piper")):
            canvas.sprite(name, (room.centerx + 68 * (slot - 1), room.y + 36), 3, slot=slot)
        canvas.text("Watershed", (room.centerx, room.y + 102), theme.TITLE._replace(size=52), anchor="center")
        motto = "Everything runs to the nearest light."
        canvas.text(motto, (room.centerx, room.y + 146), colour=theme.AMBER, anchor="center")
        for place, door in enumerate(doors.DOORS):
            rect = Rect(room.x, room.y + 190 + 50 * place, room.w, 42)
            button(canvas, rect, door.label, partial(self.open, door.kernels, door.build), key=door.key, icon=door.icon)
            if self.controls.focus == door.label:
                canvas.paragraph(
                    door.about, Rect(room.x, room.bottom - 44, room.w, 44), colour=theme.MUTED, centred=True
                )
        button(canvas, rect.move(0, 50), "Quit", self.app.quit, key="Q", icon="door")
