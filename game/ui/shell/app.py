"""The stack of screens, and the loop that feeds them input and time."""

import time
from collections.abc import Callable
from weakref import ref

import pygame
from pygame import Rect

from game.files import InputError
from game.session import lore
from game.session.profile import Profile
from game.session.settings import Settings
from game.session.stored import Stored
from game.ui.kit import memory, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.keys import rebind
from game.ui.kit.widgets import note
from game.ui.shell.inputs import Inputs
from game.ui.shell.screen import Screen
from game.ui.shell.sound import Speaker
from game.ui.shell.window import create_window

_FRAMES_PER_SECOND = 60
_TIP_DELAY = 0.35
_REST_AFTER = 8  # seconds
_NAPS, _NAP_SECONDS = 5, 0.03  # between frames while resting


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = create_window(size)
        self.speaker = Speaker()
        self.screens: list[Screen] = []
        self.now = 0.0
        self.notice = ""
        self._notice_until = 0.0
        self.inputs = Inputs(self)
        self._fullscreen = False
        self._cached_for: object = None
        self._settings = Stored("settings", Settings)
        self.settings = self._settings.value
        self._apply_settings()
        if trouble := self._settings.take_trouble():
            self.notify(trouble)

    @property
    def profile(self) -> Profile:
        return lore.profile()

    def change_settings(self, settings: Settings) -> None:
        """Only what differs is stored, and what another window has changed shows here at the next launch."""
        before, self.settings = self.settings, settings
        self._apply_settings()
        self._settings.change(lambda stored: stored.changed_like(before, settings))

    def _apply_settings(self) -> None:
        settings = self.settings
        self.speaker.volume, self.speaker.drone_volume = settings.effects_volume, settings.drone_volume
        Canvas.interface_scale = settings.interface_scale
        if settings.fullscreen and not self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        elif self._fullscreen and not settings.fullscreen:
            self.window.set_windowed()
        self._fullscreen = settings.fullscreen

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            screen.controls.pointer = self.screen.controls.pointer
        self.screens.append(screen)

    def pop(self) -> None:
        """Close the top screen. Closing the last one ends the program."""
        closed = self.screens.pop()
        closed.close()
        if self.screens:
            self.screen.controls.pointer = closed.controls.pointer

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def close_dialogs(self) -> None:
        while not self.screen.covers_window:
            self.pop()

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def notify(self, text: str) -> None:
        """Show a line over whatever is on screen, for long enough to read."""
        self.notice, self._notice_until = text, self.now + 2.5 + len(text) / 25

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
        if self.screens:
            self._reporting_mistakes(lambda: self.screen.update(seconds))
        if self.screens:
            self.speaker.hum(0 if self.inputs.minimised else self.screen.menace, seconds)
        if self.screens and not self.inputs.minimised:
            self.draw()
            self.window.flip()

    def draw(self) -> None:
        surface = self.window.get_surface()
        lowest = max((index for index, screen in enumerate(self.screens) if screen.covers_window), default=0)
        if self._cached_for != (shown := (ref(self.screens[lowest]), Canvas(surface).scale)):
            self._cached_for = shown
            memory.release()
        for screen in self.screens[lowest:]:
            rebind(self.settings.keys if screen.takes_bindings else ())  # the last, which is on top, holds for input
            screen.controls.shown.clear()
            canvas = Canvas(surface, screen.controls, self.now)
            screen.draw(canvas)
        controls = self.screen.controls
        rested = self.now - self.inputs.pointer_moved_at > _TIP_DELAY and not controls.held and not controls.draft
        subject = controls.find(controls.focus) or controls.under_pointer()
        if rested and subject and subject.tip:
            note(canvas, subject.tip, subject.rect)
        if self.now < self._notice_until:
            note(canvas, self.notice, Rect(canvas.rect.centerx, 0, 0, theme.BAR + 4), theme.AMBER, 720)
        if self.inputs.gamepad.pointer:
            canvas.sprite("cursor", canvas.units(tuple(self.inputs.gamepad.pointer)), anchor="topleft")

    def _reporting_mistakes(self, step: Callable[[], None]) -> None:
        try:
            step()
        except InputError as error:
            self.speaker.play("refuse")
            self.notify(str(error))
