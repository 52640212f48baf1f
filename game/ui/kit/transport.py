"""Playing back anything that is a numbered series of steps: the playhead, and the bar that drives it."""

from collections.abc import Sequence
from math import ceil, floor

from pygame import Rect

from game.ui.kit import keys, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Position
from game.ui.kit.widgets import button, keycap, shortcut, slider

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000)  # steps a second
HELP_KEYS = (
    ("Space", "Play or pause"),
    (", .", "One step back or forward"),
    ("Home End", "To the start or the end"),
    ("[ ]", "Slower or faster"),
)

Shape = Sequence[Sequence[Position]]  # polygons around the middle of a button
_PLAY: Shape = (((-5, -7), (7, 0), (-5, 7)),)
_PAUSE: Shape = (((-6, -7), (-2, -7), (-2, 7), (-6, 7)), ((2, -7), (6, -7), (6, 7), (2, 7)))
_STEP: Shape = (((-6, -6), (3, 0), (-6, 6)), ((4, -6), (6, -6), (6, 6), (4, 6)))
_END: Shape = (((-8, -6), (0, 0), (-8, 6)), ((0, -6), (8, 0), (0, 6)))


def _mirrored(shape: Shape) -> Shape:
    return [[(-x, y) for x, y in polygon] for polygon in shape]


class Transport:
    """A position from 0 to `length`, which is fractional between steps.

    While steps are still being made, set `growing` and raise `length` as they come: the playhead then waits at the
    end instead of stopping there.
    """

    def __init__(
        self, length: int = 0, speed: float = 15, speeds: Sequence[float] = SPEEDS, *, playing: bool = False
    ) -> None:
        self.length, self.speed, self.speeds, self.playing = length, speed, speeds, playing
        self.position = 0.0
        self.growing = False
        self.rushing = False  # keeping up with the last step, however fast they come

    @property
    def step(self) -> int:
        """How many steps are complete."""
        return floor(self.position)

    @property
    def at_end(self) -> bool:
        return self.position >= self.length and not self.growing

    def restart(self, length: int, *, playing: bool = True) -> None:
        self.length, self.position, self.playing, self.rushing = length, 0.0, playing, False

    def update(self, seconds: float) -> None:
        wanted = self.length if self.rushing else self.position + self.playing * self.speed * seconds
        self.position = min(wanted, self.length)
        if self.at_end:
            self.playing = self.rushing = False

    def toggle(self) -> None:
        """Play or pause. Playing from the end starts again."""
        if self.at_end:
            self.position = 0.0
        self.playing, self.rushing = not self.playing, False

    def seek(self, step: float) -> None:
        """Pause on a whole step."""
        self.position, self.playing = float(min(max(round(step), 0), self.length)), False
        self.rushing = False

    def finish(self) -> None:
        """Go to the end, and keep up with it while it grows."""
        self.seek(self.length)
        self.playing = self.rushing = self.growing

    def change_speed(self, notches: int) -> None:
        self._set_notch(self._notch + notches)

    @property
    def _notch(self) -> int:
        return min(range(len(self.speeds)), key=lambda notch: abs(self.speeds[notch] - self.speed))

    def _set_notch(self, notch: int) -> None:
        self.speed = self.speeds[min(max(notch, 0), len(self.speeds) - 1)]

    def draw(self, canvas: Canvas, rect: Rect, caption: str | None = None) -> None:
        """The bar, which needs 640 units of width. `caption` replaces the count of steps beside the scrubber."""
        left = self._draw_buttons(canvas, rect)
        right = self._draw_speed(canvas, rect)
        if caption is None:
            caption = f"{self.step:,} / {self.length:,}{'+' * self.growing}"
        canvas.text(caption, (right - 116, rect.centery), theme.SMALL, theme.MUTED, width=112)
        slider(
            canvas,
            Rect(left + 6, rect.top + 6, right - left - 130, rect.h - 12),
            "Position",
            self.position / self.length if self.length else 0,
            lambda share: self.seek(share * self.length),
            max(0.02, 1 / max(1, self.length)),
        )

    def _draw_buttons(self, canvas: Canvas, rect: Rect) -> int:
        behind, ahead = self.position > 0, self.position < self.length
        buttons: tuple[tuple[str, str, Shape, Action | None], ...] = (
            ("To the start", "Home", _mirrored(_END), (lambda: self.seek(0)) if behind else None),
            ("Step back", ",", _mirrored(_STEP), (lambda: self.seek(ceil(self.position) - 1)) if behind else None),
            ("Play", "Space", _PAUSE if self.playing else _PLAY, self.toggle if self.length or self.growing else None),
            ("Step", ".", _STEP, (lambda: self.seek(self.step + 1)) if ahead else None),
            ("To the end", "End", _END, None if self.at_end else self.finish),
        )
        left = rect.left
        for name, key, shape, action in buttons:
            main = name == "Play"
            area = Rect(left, rect.top, 92 if main else 38, rect.h)
            button(
                canvas,
                area,
                "",
                action,
                name=name,
                selected=main and bool(action),
                tip="" if main else f"{name} ({keys.label(key)})",
            )
            if action:
                shortcut(canvas, key, action)
            if main:
                keycap(canvas, key, (area.right - 8, area.centery))
            colour = theme.STONE4 if not action else theme.INK if main else theme.BONE
            for polygon in shape:
                canvas.polygon([(left + 19 + x, area.centery + y) for x, y in polygon], colour)
            left = area.right + 4
        return left

    def _draw_speed(self, canvas: Canvas, rect: Rect) -> int:
        last = max(1, len(self.speeds) - 1)
        track = Rect(rect.right - 154, rect.top + 6, 90, rect.h - 12)
        tip = f"Steps a second; {keys.label('[')} and {keys.label(']')} change it"
        slider(canvas, track, "Speed", self._notch / last, lambda to: self._set_notch(round(to * last)), 1 / last, tip)
        shortcut(canvas, "[", lambda: self.change_speed(-1))
        shortcut(canvas, "]", lambda: self.change_speed(1))
        shown = f"{self.speed / 1000:g}k" if self.speed >= 1000 else f"{self.speed:g}"
        canvas.text(f"{shown}/s", (track.right + 6, rect.centery), theme.SMALL_STRONG, width=58)
        return canvas.text("Speed", (track.left - 6, rect.centery), theme.LABEL, theme.MUTED, "midright").left - 6
