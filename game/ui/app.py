"""The window, its stack of screens, and the loop that feeds them input and time."""

import os
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Rect

from game.files import InputError
from game.ui.dialogs import Help
from game.ui.kit import theme
from game.ui.kit.canvas import DESIGN_SIZE, Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.keys import REPEATING, key_name
from game.ui.kit.sprites import sprite
from game.ui.kit.widgets import note
from game.ui.screen import Screen
from game.ui.sound import Speaker

FRAMES_PER_SECOND = 60
SMALLEST_WINDOW = 800, 450
_TIP_DELAY = 0.35
# These can change what is on screen, so the next event waits until the controls have been drawn again.
_DECISIVE = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE)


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
        self._fullscreen = False
        self._events: deque[pygame.Event] = deque()
        self._keys_down: set[int] = set()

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

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def notify(self, text: str) -> None:
        """Show a line over whatever is on screen, for long enough to read."""
        self.notice, self._notice_until = text, self.now + 2.5 + len(text) / 25

    def run(self) -> None:
        clock = pygame.Clock()
        try:
            while self.screens:
                self.frame(min(clock.get_time() / 1000, 0.1))
                clock.tick(FRAMES_PER_SECOND)
        finally:
            self.quit()
            self.window.destroy()

    def frame(self, seconds: float) -> None:
        self.now += seconds
        self._events.extend(pygame.event.get())
        self._reporting_mistakes(self._take_input)
        if self.screens:
            self._reporting_mistakes(lambda: self.screen.update(seconds))
        if self.screens:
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

    def _reporting_mistakes(self, step: Callable[[], None]) -> None:
        try:
            step()
        except InputError as error:
            self.notify(str(error))

    def _take_input(self) -> None:
        while self._events and self.screens:
            event = self._events.popleft()
            self._dispatch(event)
            if event.type in _DECISIVE:
                return

    def _dispatch(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT if all(screen.may_close() for screen in reversed(self.screens.copy())):
                self.quit()
            case pygame.KEYDOWN:
                key, repeated = key_name(event.scancode, event.mod), event.scancode in self._keys_down
                self._keys_down.add(event.scancode)
                if key and (not repeated or key.removeprefix("Shift+") in REPEATING):
                    self._press(key)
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
                if not self.screen.on_drop(Path(event.file)):
                    self.notify("To open a file, drop it on the title screen.")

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
            self._fullscreen = not self._fullscreen
            if self._fullscreen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
