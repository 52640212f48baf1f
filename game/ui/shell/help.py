"""The F1 page: a screen's explanations on the left and its keys on the right."""

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.keys import pad_labels
from game.ui.kit.text import Span
from game.ui.kit.widgets import button, dialog_frame, keycap, shortcut
from game.ui.shell.stack import Layer

_EVERYWHERE = ("F1", "This page"), ("F11", "Full screen"), ("Ctrl++ Ctrl+-", "Larger or smaller"), ("Esc", "Back")


class Help(Layer):
    covers_window = False

    def __init__(self, subject: Layer, leave: Action) -> None:
        super().__init__()
        self.leave = leave
        self.takes_bindings = subject.takes_bindings  # so that it shows the keys that work there
        self.sections: list[list[Span]] = [[(heading, theme.AMBER), "  ", text] for heading, text in subject.help_text]
        self.keys = [*subject.help_keys, *_EVERYWHERE]

    def draw(self, canvas: Canvas) -> None:
        listed = [(keys, meaning) for keys, meaning in self.keys if any(map(canvas.controls.key_label, keys.split()))]
        listed += [("", "The left stick points at any button; A clicks")] * bool(pad_labels)
        text_width = 620 if self.sections else 0
        heights = [canvas.paragraph_height(section, text_width - 40) + 10 for section in self.sections]
        room = dialog_frame(canvas, (text_width + 476, 150 + max(sum(heights), 26 * len(listed))), "Help")
        top = room.top
        for section, height in zip(self.sections, heights, strict=True):
            canvas.paragraph(section, Rect(room.left, top, text_width - 40, height))
            top += height
        for index, (keys, meaning) in enumerate(listed):
            right, y = room.left + text_width + 130, room.top + 11 + 26 * index
            canvas.text(meaning, (right + 12, y), theme.SMALL, width=room.right - right)
            for key in reversed(keys.split()):
                right = keycap(canvas, key, (right, y), theme.BONE).left - 3
        button(canvas, Rect(room.centerx - 70, room.bottom - 38, 140, 38), "Close", self.leave, key="Esc")
        for key in "F1", "Enter":
            shortcut(canvas, key, self.leave)
