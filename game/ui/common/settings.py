"""The settings screen. Every change takes effect, and is stored, as it is made."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.session.settings import INTERFACE_SCALES, Settings
from game.ui.common.footer import back_and_help
from game.ui.kit import keys, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import bars, button, checkbox, choices, columns, panel, slider
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_VOLUMES = {"Effects": "effects_volume", "Creatures' drone": "drone_volume", "Music": "music_volume"}
_SPEEDS = {"Slow": 0.6, "Normal": 1, "Fast": 2, "Instant": 8}
_SCALES = {f"{scale:.0%}": scale for scale in INTERFACE_SCALES}
_ENLARGED = "Above 100%, the view follows the pointer and the keys. Alt and an arrow looks around; Ctrl+0 shows all."
_ACTIONS = {
    "Up": "Cursor up",
    "Down": "Cursor down",
    "Left": "Cursor left",
    "Right": "Cursor right",
    "Enter": "Confirm",
    "Tab": "Next explorer",
    "Space": "End Turn",
    "Z": "Undo",
    "R": "Rewind",
    "H": "Hint",
    "F": "Flare",
    "T": "Stoke",
    "1": "Hands",
    "2": "Second ability",
    "3": "Third ability",
    "4": "Fourth ability",
    "F3": "Show the field",
    "X": "Walk out",
    "+": "Zoom in",
    "-": "Zoom out",
}
_CONTROLLER = (
    "D-pad: cursor.  A: confirm.  B: back.  X: undo.  Y: End Turn.  Shoulders: explorer.  Right stick: abilities.  "
    "Press the left stick: Flare; the right: Stoke.  "
    "Left stick: point, then A or a trigger clicks.  Back: the field.  Start: help."
)


class SettingsScreen(Screen):
    help_text = (("Keys.", "Choose an action, then press its new key. In battles, the two keys then change places."),)
    help_keys = (("Arrows Tab", "Choose"), ("Left Right", "Move a slider"), ("Enter", "Change"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rebinding: str | None = None

    def change(self, name: str, value: Any) -> None:
        self.app.change_settings(replace(self.app.settings, **{name: value}))
        self.app.speaker.play("select")

    def rebind(self, usual: str) -> None:
        def take(pressed: str) -> None:
            self.rebinding = None
            if pressed not in keys.FIXED:
                self.change("keys", self.app.settings.with_key(usual, pressed))

        self.rebinding, self.app.inputs.next_key = usual, take

    def close(self) -> None:
        self.app.inputs.next_key = None

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        _, bottom = bars(canvas, "Settings")
        left, right = columns(Rect(0, 0, 1160, 592).move_to(center=canvas.rect.center), 2, 16)
        self._draw_sound(canvas, panel(canvas, Rect(left.x, left.y, left.w, 176), "Sound"))
        self._draw_motion(canvas, panel(canvas, Rect(left.x, left.y + 188, left.w, 140), "Motion"))
        self._draw_display(canvas, panel(canvas, Rect(left.x, left.y + 340, left.w, 136), "Display"))
        room = panel(canvas, Rect(left.x, left.y + 488, left.w, 104), "Game controller")
        canvas.paragraph(_CONTROLLER, room, theme.SMALL, theme.STONE6)
        self._draw_keys(canvas, panel(canvas, right, "Keys in battle"))
        back_and_help(self, canvas, bottom)
        reset = partial(self.app.change_settings, Settings()) if self.app.settings != Settings() else None
        button(canvas, Rect(bottom.right - 200, bottom.y, 200, bottom.h), "Restore the defaults", reset)

    def _draw_sound(self, canvas: Canvas, room: Rect) -> None:
        for row, (label, name) in enumerate(_VOLUMES.items()):
            volume, place = getattr(self.app.settings, name), _labelled(canvas, room, row, label)
            slider(canvas, place.move_to(w=place.w - 56), label, volume, partial(self._set_volume, name), 0.1)
            canvas.text(f"{volume:.0%}", place.midright, theme.STRONG, anchor="midright")

    def _set_volume(self, name: str, volume: float) -> None:
        if round(volume, 1) != getattr(self.app.settings, name):
            self.change(name, round(volume, 1))

    def _draw_motion(self, canvas: Canvas, room: Rect) -> None:
        self._draw_choice(canvas, _labelled(canvas, room, 0, "Animation speed"), "animation_speed", _SPEEDS)
        left, right = columns(room, 2, 8)
        self._draw_switch(canvas, left, 1, "Screen shake", "shake")
        self._draw_switch(canvas, right, 1, "Flashes", "flashes")

    def _draw_display(self, canvas: Canvas, room: Rect) -> None:
        self._draw_choice(canvas, _labelled(canvas, room, 0, "Interface scale"), "interface_scale", _SCALES)
        self._draw_switch(canvas, room, 1, "Full screen", "fullscreen")
        canvas.paragraph(_ENLARGED, Rect(room.x + 170, room.y + 48, room.w - 170, 40), theme.SMALL, theme.STONE6)

    def _draw_choice(self, canvas: Canvas, rect: Rect, name: str, options: dict[str, float]) -> None:
        values, now = list(options.values()), getattr(self.app.settings, name)
        choices(
            canvas,
            rect,
            list(options),
            values.index(now) if now in values else -1,
            lambda i: self.change(name, values[i]),
        )

    def _draw_switch(self, canvas: Canvas, room: Rect, row: int, label: str, name: str) -> None:
        rect = Rect(room.x, room.y + 6 + 44 * row, 160, 32)
        checkbox(canvas, rect, label, getattr(self.app.settings, name), partial(self.change, name))

    def _draw_keys(self, canvas: Canvas, room: Rect) -> None:
        for place, (usual, label) in enumerate(_ACTIONS.items()):
            column = columns(room, 2, 24)[place // 10]
            rect = Rect(column.right - 110, room.y + 8 + 50 * (place % 10), 110, 40)
            canvas.text(label, (column.x, rect.centery))
            waiting = self.rebinding == usual
            caption = "Press a key" if waiting else keys.printed_on(dict(self.app.settings.keys).get(usual, usual))
            button(canvas, rect, caption, partial(self.rebind, usual), selected=waiting, name=f"key {usual}")
        canvas.text("Esc, F1 and F11 stay as they are.", (room.x, room.bottom - 14), theme.SMALL, theme.MUTED)


def _labelled(canvas: Canvas, room: Rect, row: int, label: str) -> Rect:
    """Returns the room beside the label."""
    rect = Rect(room.x + 170, room.y + 6 + 44 * row, room.w - 170, 34)
    canvas.text(label, (room.x, rect.centery))
    return rect
