"""The screen that stands in for another until its kernels are ready."""

from collections.abc import Callable
from math import sin

from game.files import InputError
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.preparation import prepare
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


class Loading(Screen):
    """Waits for `warm_up()` in the module named `kernels`, then gives way to the screen that `build` makes."""

    def __init__(self, app: App, kernels: str, build: Callable[[], Screen]) -> None:
        super().__init__(app)
        self.preparation = prepare(kernels)
        self.build = build

    @property
    def is_moving(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        if not self.preparation.wait(0):
            return
        try:
            screen = self.build()
        except InputError:
            self.app.pop()
            raise
        self.app.replace(screen)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        x, y = canvas.rect.center
        for place, name in enumerate(("rat", "husk", "hound", "warden")):
            hop = abs(sin(canvas.now * 6 - place * 0.8)) * 10
            canvas.sprite(name, (x - 120 + 72 * place + (24 if name == "warden" else 0), y - 50 - hop), 3)
        canvas.text("Lighting the lanterns", (x, y + 16), theme.TITLE, anchor="center")
        if self.preparation.compiling:
            doing = "Compiling the pathfinding for this computer. It happens only once for each part of the game."
            canvas.text(doing, (x, y + 50), colour=theme.MUTED, anchor="center")
