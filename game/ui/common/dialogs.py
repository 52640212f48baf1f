"""Small screens that float over another, such as a menu of choices."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.session.choice import Choice as Choice
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, dialog_frame
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


class Dialog(Screen):
    covers_window = False

    frame = staticmethod(dialog_frame)


class Menu(Dialog):
    """A title, some text and a column of choices, each of which closes the menu first."""

    title_colour = theme.BONE
    banner_height = 0

    def __init__(self, app: App, title: str, choices: Sequence[Choice], text: str = "") -> None:
        super().__init__(app)
        self.title, self.choices, self.text = title, choices, text
        self.controls.focus = "choice 0"

    def draw(self, canvas: Canvas) -> None:
        width = 480 if self.text else 380
        text_height = canvas.paragraph_height(self.text, width - 56) + 16 if self.text else 0
        height = 88 + self.banner_height + text_height + 48 * len(self.choices)
        room = self.frame(canvas, (width, height), self.title, self.title_colour)
        self.draw_banner(canvas, room)
        room.top += self.banner_height
        canvas.paragraph(self.text, room, centred=True)
        keyed = any(choice.key for choice in self.choices)
        for index, choice in enumerate(self.choices):
            row = Rect(room.left, room.top + text_height + 48 * index, room.w, 40)
            button(
                canvas,
                row,
                choice.label,
                partial(self._choose, choice),
                key=choice.key,
                flush_left=keyed,
                name=f"choice {index}",
            )

    def draw_banner(self, canvas: Canvas, room: Rect) -> None:
        """A picture between the title and the text, for menus that have one."""

    def _choose(self, choice: Choice) -> None:
        self.app.pop()
        if choice.action:
            choice.action()
