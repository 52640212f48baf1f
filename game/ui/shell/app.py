"""The loop that feeds the screens input and time, and draws them."""

import time
from collections.abc import Callable
from weakref import ref

import pygame
from pygame import Rect

from game.files import InputError
from game.ui.kit import memory, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import note
from game.ui.shell.inputs import Inputs
from game.ui.shell.stack import Layer, Shell

_FRAMES_PER_SECOND = 60
_TIP_DELAY = 0.35
_REST_AFTER = 8  # seconds
_NAPS, _NAP_SECONDS = 5, 0.03  # between frames while resting


class App(Shell):
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        super().__init__(size)
        self.inputs = Inputs(self)
        self.successor: Callable[[], Layer] | None = None  # builds what replaces the top screen, in this frame
        self._cached_for: object = None
        self._followed: tuple[object, Rect | None] = None, None  # a screen, and what the keys were on

    def run(self) -> None:
        clock = pygame.Clock()
        try:
            self.frame(0)
            self.inputs.gamepad.connect()
            while self.screens:
                self.pace(clock)
        finally:
            self.quit()
            self.window.destroy()

    def pace(self, clock: pygame.Clock) -> None:
        """Wait until a frame is due, and run it."""
        for _ in range(_NAPS if self.is_resting else 0):
            if not pygame.event.peek():
                time.sleep(_NAP_SECONDS)  # pygame's own wait wakes every millisecond
        self.frame(min(clock.tick(_FRAMES_PER_SECOND) / 1000, 0.2))

    @property
    def is_resting(self) -> bool:
        """Whether a few frames a second will do."""
        still = self.now - self.inputs.last_at > _REST_AFTER and not self.screen.is_moving
        return (still or self.inputs.minimised) and not self.inputs.waiting

    def frame(self, seconds: float) -> None:
        self.now += seconds
        if self.now >= self._notice_until and (trouble := self.profile.take_trouble()):
            self.notify(trouble)
        self._reporting_mistakes(lambda: self.inputs.deliver(seconds))
        self._reporting_mistakes(self._hand_over)
        if self.screens:
            self._reporting_mistakes(lambda: self.screen.update(seconds))
        if self.screens:
            self.speaker.hum(0 if self.inputs.minimised else self.screen.menace, seconds)
            tunes = (screen.tune for screen in reversed(self.screens) if screen.tune and not self.inputs.minimised)
            self.music.update(next(tunes, ""), seconds)
        if self.screens and not self.inputs.minimised:
            self.draw()
            self.window.flip()

    def _hand_over(self) -> None:
        """The old screen goes first, so that two large battles are never in memory."""
        build, self.successor = self.successor, None
        if build and self.screens:
            self.pop()
            memory.release()
            self.push(build())

    def draw(self) -> None:
        surface = self.magnifier.page()
        lowest = max((index for index, screen in enumerate(self.screens) if screen.covers_window), default=0)
        if self._cached_for != (shown := (ref(self.screens[lowest]), Canvas(surface).scale)):
            self._cached_for = shown
            memory.release()
        for screen in self.screens[lowest:]:
            screen.controls.shown.clear()
            canvas = Canvas(surface, screen.controls, self.now)
            screen.draw(canvas)
        controls = self.screen.controls
        rested = self.now - self.inputs.pointer_moved_at > _TIP_DELAY and not controls.held and not controls.draft
        subject = controls.find(controls.focus) or (controls.under_pointer() if self.inputs.is_pointing else None)
        if rested and subject and subject.tip:
            note(canvas, subject.tip, self.screen.place_of_tip(subject))
        if self.now < self._notice_until:
            note(
                canvas,
                self.notice,
                Rect(canvas.seen.midtop, (0, max(0, theme.BAR + 4 - canvas.seen.y))),
                theme.AMBER,
                720,
            )
        if (pointer := self.inputs.gamepad.pointer) and self.inputs.gamepad.is_pointing:
            canvas.sprite("cursor", self.magnifier.units((pointer.x, pointer.y)), anchor="topleft")
        self.magnifier.show()
        self._follow_keys(canvas)

    def _follow_keys(self, canvas: Canvas) -> None:
        """Only when they move on, so that the player can look elsewhere meanwhile."""
        screen, (was_on, was_at) = self.screen, self._followed
        focused, square = screen.controls.find(screen.controls.focus), screen.cursor_square
        place = focused.rect if focused else square and Rect(canvas.units(square.topleft), canvas.units(square.size))
        self._followed = ref(screen), place
        if (is_new := was_on != ref(screen)) and not screen.covers_window:
            self.magnifier.centre()
        if place and (is_new or place != was_at) and not self.inputs.is_pointing:
            self.magnifier.reveal(place)

    def _reporting_mistakes(self, step: Callable[[], None]) -> None:
        try:
            step()
        except InputError as error:
            self.speaker.play("refuse")
            self.notify(str(error))
