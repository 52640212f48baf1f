from game.ui.kit.canvas import Canvas
from game.ui.screen import Screen


class TitleScreen(Screen):
    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(0)
