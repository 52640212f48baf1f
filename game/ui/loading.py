"""Going, with its last callers."""

from collections.abc import Callable
from types import SimpleNamespace

from game.ui.kit.canvas import Canvas
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


class Loading(Screen):
    preparation = SimpleNamespace(wait=lambda: True)

    def __init__(self, app: App, kernels: str, build: Callable[[], Screen]) -> None:
        super().__init__(app)
        self.build = build

    def update(self, seconds: float) -> None:
        self.app.pop()
        self.app.push(self.build())

    def draw(self, canvas: Canvas) -> None:
        pass
