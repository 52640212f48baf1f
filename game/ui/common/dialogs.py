"""Small screens that float over another: a menu of choices, and the help page."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.session.choice import Choice as Choice
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.text import Span
from game.ui.kit.widgets import button, keycap, panel, shortcut
from game.ui.shell.screen import Screen

if TYPE_CHECKING:
    from game.ui.shell.app import App


class Dialog(Screen):
    covers_window = False

    def frame(self, canvas: Canvas, size: tuple[int, int], title: str, colour: theme.Colour = theme.BONE) -> Rect:
        """Dim the screen below and draw the box; returns the room under the title."""
        canvas.shade(canvas.rect)
        box = Rect((0, 0), size).move_to(center=canvas.rect.center)
        panel(canvas, box, border=theme.STONE4)
        heading = theme.TITLE._replace(size=28)
        canvas.text(title, (box.centerx, box.top + 38), heading, colour, "center", width=box.w - 40)
        return Rect(box.left + 28, box.top + 72, box.w - 56, box.h - 96)


class Menu(Dialog):
    """A title, some text and a column of choices, each of which closes the menu first."""

    title_colour = theme.BONE
    banner_height = 0

    def __init__(self, app: "App", title: str, choices: Sequence[Choice], text: str = "") -> None:
        super().__init__(app)
        self.title, self.choices, self.text = title, choices, text
        self.controls.focus = choices[0].label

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
            button(canvas, row, choice.label, partial(self._choose, choice), key=choice.key, flush_left=keyed)

    def draw_banner(self, canvas: Canvas, room: Rect) -> None:
        """A picture between the title and the text, for menus that have one."""

    def _choose(self, choice: Choice) -> None:
        self.app.pop()
        if choice.action:
            choice.action()


class Help(Dialog):
    """A screen's explanations on the left and its keys on the right."""

    def __init__(self, app: "App", subject: Screen) -> None:
        super().__init__(app)
        self.takes_bindings = subject.takes_bindings  # so that it shows the keys that work there
        self.sections: list[list[Span]] = [[(heading, theme.AMBER), "  ", text] for heading, text in subject.help_text]
        self.keys = [*subject.help_keys, ("F1", "This page"), ("F11", "Full screen"), ("Esc", "Back")]

    def draw(self, canvas: Canvas) -> None:
        text_width = 620 if self.sections else 0
        heights = [canvas.paragraph_height(section, text_width - 40) + 10 for section in self.sections]
        room = self.frame(canvas, (text_width + 476, 150 + max(sum(heights), 26 * len(self.keys))), "Help")
        top = room.top
        for section, height in zip(self.sections, heights, strict=True):
            canvas.paragraph(section, Rect(room.left, top, text_width - 40, height))
            top += height
        for index, (keys, meaning) in enumerate(self.keys):
            right, y = room.left + text_width + 130, room.top + 11 + 26 * index
            canvas.text(meaning, (right + 12, y), theme.SMALL, width=room.right - right)
            for key in reversed(keys.split()):
                right = keycap(canvas, key, (right, y), theme.BONE).left - 3
        button(canvas, Rect(room.centerx - 70, room.bottom - 38, 140, 38), "Close", self.app.pop, key="Esc")
        for key in "F1", "Enter":
            shortcut(canvas, key, self.app.pop)
