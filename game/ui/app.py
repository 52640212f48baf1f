"""The window, its stack of screens, and the loop that feeds them input and time."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.files import InputError
from game.session.settings import Settings
from game.session.stored import Stored
from game.ui import gamepad
from game.ui.dialogs import Help
from game.ui.kit import theme
from game.ui.kit.canvas import DESIGN_SIZE, Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.keys import REPEATING, key_name, rebind
from game.ui.kit.sprites import sprite
from game.ui.kit.widgets import note
from game.ui.screen import Screen
from game.ui.sound import Speaker

FRAMES_PER_SECOND = 60
SMALLEST_WINDOW = 800, 450
_TIP_DELAY = 0.35
_REST_AFTER, _RESTING_MILLISECONDS = 8, 120
# These can change what is on screen, so the next event waits until the controls have been drawn again.
_DECISIVE = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE, gamepad.KEY)


class NoDisplayError(RuntimeError):
    """There is nowhere to show a window."""


def _open_window(size: tuple[int, int] | None) -> pygame.Window:
    try:
        pygame.display.init()
        # With no display SDL quietly picks a driver that shows nothing; only accept that when it was asked for.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplayError
        if pygame.display.get_driver() == "x11":  # else SDL loads OpenGL only to copy our pixels, at 100 MB
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            zoom = 1.5 if width > 2000 and height > 1200 else min(1, width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
            size = round(DESIGN_SIZE[0] * zoom), round(DESIGN_SIZE[1] * zoom)
        window = pygame.Window("Watershed", size, resizable=True)
        window.get_surface()
    except pygame.error as error:
        raise NoDisplayError from error
    pygame.font.init()
    pygame.key.set_repeat(280, 55)
    window.minimum_size = SMALLEST_WINDOW
    window.set_icon(sprite("warden", 4))
    return window


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = _open_window(size)
        self.speaker = Speaker()
        self.screens: list[Screen] = []
        self.now = 0.0
        self.notice = ""
        self._notice_until = 0.0
        self._pointer_moved_at = 0.0
        self._input_at = 0.0
        self._fullscreen = self._minimised = False
        self.next_key: Callable[[str], None] | None = None  # takes the next key as it is, instead of the screen
        self._gamepad = gamepad.Gamepad()
        self._events: deque[pygame.Event] = deque()
        self._keys_down: set[int] = set()
        self._settings = Stored("settings", Settings)
        self._apply_settings()
        if self._settings.trouble:
            self.notify(self._settings.trouble)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, settings: Settings) -> None:
        try:
            self._settings.store(settings)
        finally:
            self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.settings
        self.speaker.volume, self.speaker.drone_volume = settings.effects_volume, settings.drone_volume
        Canvas.interface_scale = settings.interface_scale
        rebind(settings.keys)
        if settings.fullscreen and not self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        elif self._fullscreen and not settings.fullscreen:
            self.window.set_windowed()
        self._fullscreen = settings.fullscreen

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def has_input_waiting(self) -> bool:
        return bool(self._events)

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
            self._gamepad.connect()
            while self.screens:
                if self.is_resting:  # input ends the wait at once
                    self._receive([pygame.event.wait(_RESTING_MILLISECONDS)])
                self.frame(min(clock.tick(FRAMES_PER_SECOND) / 1000, 0.2))
        finally:
            self.quit()
            self.window.destroy()

    @property
    def is_resting(self) -> bool:
        """Whether a few frames a second will do."""
        still = self.now - self._input_at > _REST_AFTER and not self.screen.is_moving
        return (still or self._minimised) and not self._events

    def _receive(self, events: Iterable[pygame.Event]) -> None:
        for event in events:
            if event.type != pygame.NOEVENT:
                self._events.extend(self._gamepad.translate(event))

    def frame(self, seconds: float) -> None:
        self.now += seconds
        self._receive(pygame.event.get())
        self._events.extend(self._gamepad.update(seconds, pygame.Rect((0, 0), self.window.size)))
        self._reporting_mistakes(self._take_input)
        if self.screens:
            self._reporting_mistakes(lambda: self.screen.update(seconds))
        if self.screens:
            self.speaker.hum(0 if self._minimised else self.screen.menace, seconds)
        if self.screens and not self._minimised:
            self.draw()
            self.window.flip()

    def draw(self) -> None:
        surface = self.window.get_surface()
        lowest = max((index for index, screen in enumerate(self.screens) if screen.covers_window), default=0)
        for screen in self.screens[lowest:]:
            screen.controls.shown.clear()
            canvas = Canvas(surface, screen.controls, self.now)
            screen.draw(canvas)
        controls = self.screen.controls
        rested = self.now - self._pointer_moved_at > _TIP_DELAY and not controls.held and not controls.draft
        subject = controls.find(controls.focus) or controls.under_pointer()
        if rested and subject and subject.tip:
            note(canvas, subject.tip, subject.rect)
        if self.now < self._notice_until:
            note(canvas, self.notice, Rect(canvas.rect.centerx, 0, 0, theme.BAR + 4), theme.AMBER, 720)
        if self._gamepad.pointer:
            canvas.sprite("cursor", canvas.units(tuple(self._gamepad.pointer)), anchor="topleft")

    def _reporting_mistakes(self, step: Callable[[], None]) -> None:
        try:
            step()
        except InputError as error:
            self.notify(str(error))

    def _take_input(self) -> None:
        while self._events and self.screens:
            event = self._events.popleft()
            self._input_at = self.now
            self._dispatch(event)
            if event.type in _DECISIVE:
                return

    def _dispatch(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT if all(screen.may_close() for screen in reversed(self.screens.copy())):
                self.quit()
            case pygame.KEYDOWN:
                self._key_down(event.scancode, event.mod)
            case gamepad.KEY:
                self._press(event.name)
            case pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self._minimised = event.type == pygame.WINDOWMINIMIZED
            case pygame.KEYUP:
                self._keys_down.discard(event.scancode)
            case pygame.TEXTINPUT if self.screen.controls.draft:
                self.screen.controls.draft.type(event.text)
            case pygame.MOUSEMOTION:
                self._pointer_moved_at = self.now
                self._point(Pointer("move", self._units(event.pos)))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._point(Pointer("press", self._units(event.pos), event.button))
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._point(Pointer("release", self._units(event.pos), event.button))
            case pygame.MOUSEWHEEL:
                self.screen.on_pointer(Pointer("wheel", self.screen.controls.pointer, wheel=event.y))
            case pygame.DROPFILE:
                self._open(Path(event.file))

    def _open(self, path: Path) -> None:
        """A screen that has no use for files leaves them to the title, which opens them on top."""
        if not self.screen.on_drop(path) and not self.screens[0].on_drop(path):
            self.notify(f"{path.name} cannot be opened from here.")

    def _key_down(self, scancode: int, modifiers: int) -> None:
        repeated = scancode in self._keys_down
        self._keys_down.add(scancode)
        if self.next_key:
            if not repeated and (pressed := key_name(scancode, 0, rebound=False)):
                take, self.next_key = self.next_key, None
                take(pressed)
            return
        key = key_name(scancode, modifiers, rebound=not self.screen.controls.draft)
        if key and (not repeated or key.removeprefix("Shift+") in REPEATING):
            self._press(key)

    def _units(self, pixel: tuple[int, int]) -> tuple[float, float]:
        return Canvas(self.window.get_surface()).units(pixel)

    def _point(self, event: Pointer) -> None:
        screen = self.screen
        if not screen.controls.take_pointer(event):
            screen.on_pointer(event)

    def _press(self, key: str) -> None:
        screen, controls = self.screen, self.screen.controls
        if controls.take_typing(key) or controls.take_hotkey(key) or screen.on_key(key) or controls.move_focus(key):
            return
        if key == "Esc" and len(self.screens) > 1:
            self.pop()
        elif key == "F1":
            self.push(Help(self, screen))
        elif key == "F11":
            self.change_settings(replace(self.settings, fullscreen=not self.settings.fullscreen))
