"""Keys, the mouse, a controller and dropped files, on their way to the top screen."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.session.settings import INTERFACE_SCALES
from game.ui.kit import keys
from game.ui.kit.controls import Pointer, PointerKind
from game.ui.shell import gamepad
from game.ui.shell.stack import Shell

# These can change what is on screen, so the next event waits until the controls have been drawn again.
_DECISIVE = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE, gamepad.KEY)


def _events() -> Iterator[pygame.Event]:
    """One at a time, since pygame fails on text that is not UTF-8, and would lose all the others with it."""
    while True:
        try:
            event = pygame.event.poll()
        except SystemError as error:
            if not isinstance(error.__cause__, UnicodeDecodeError):
                raise
            if Path(name := os.fsdecode(error.__cause__.object)).is_absolute():
                yield pygame.Event(pygame.DROPFILE, file=name)
            continue
        if event.type == pygame.NOEVENT:
            return
        yield event


class Inputs:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.gamepad = gamepad.Gamepad()
        self.waiting: deque[pygame.Event] = deque()
        self.next_key: Callable[[str], None] | None = None  # takes the next key as it is, instead of the screen
        self.last_at = self.pointer_moved_at = 0.0
        self.minimised = False
        self.is_pointing = False  # the pointer was used since any key was
        self._scale_before = 1.0  # what Ctrl+0 goes back to
        self._keys_down: set[int] = set()
        self._accepting_text = True  # as SDL starts
        keys.read_layout()
        keys.label_for_pad(False)

    @property
    def held(self) -> set[str]:
        """The keys that are down now."""
        return {keys.NAMES[scancode] for scancode in self._keys_down if scancode in keys.NAMES}

    def deliver(self, seconds: float) -> None:
        """One frame's worth."""
        for event in _events():
            self.waiting.extend(self.gamepad.translate(event))
        self.waiting.extend(self.gamepad.update(seconds, pygame.Rect((0, 0), self.app.window.size)))
        while self.waiting and self.app.screens:
            event = self.waiting.popleft()
            self.last_at = self.app.now
            self._dispatch(event)
            if event.type in _DECISIVE:
                break
        self._accept_text(bool(self.app.screens and self.app.screen.controls.draft))

    def _accept_text(self, wanted: bool) -> None:
        """Only while a field is being typed into: an input method, or macOS's accent menu, would take our keys."""
        if wanted != self._accepting_text:
            self._accepting_text = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def _dispatch(self, event: pygame.Event) -> None:
        app = self.app
        match event.type:
            case pygame.QUIT if all(screen.may_close() for screen in reversed(app.screens.copy())):
                app.quit()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self.minimised = event.type == pygame.WINDOWMINIMIZED
            case pygame.KEYMAPCHANGED:
                keys.read_layout()
            case pygame.KEYDOWN:
                self._key_down(event.scancode, event.mod)
            case pygame.KEYUP:
                self._keys_down.discard(event.scancode)
            case gamepad.KEY if self.next_key:  # a controller has no key to give
                self._give_key("Esc")
            case gamepad.KEY:
                self._press(event.name)
            case pygame.TEXTINPUT if app.screen.controls.draft:
                app.screen.controls.draft.type(event.text)
            case pygame.MOUSEMOTION:
                self.pointer_moved_at = app.now
                app.magnifier.follow(event.pos)
                self._point("move", event.pos)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._point("press" if event.type == pygame.MOUSEBUTTONDOWN else "release", event.pos, event.button)
            case pygame.MOUSEWHEEL if event.y:  # a touchpad also scrolls sideways
                app.screen.on_pointer(Pointer("wheel", app.screen.controls.pointer, wheel=event.y))
            case pygame.DROPFILE:
                self._open(Path(event.file))

    def _open(self, path: Path) -> None:
        """A screen that has no use for files leaves them to the title, which opens them on top."""
        if not self.app.screen.on_drop(path) and not self.app.screens[0].on_drop(path):
            self.app.notify(f"{path.name} cannot be opened from here.")

    def _key_down(self, scancode: int, modifiers: int) -> None:
        repeated = scancode in self._keys_down
        self._keys_down.add(scancode)
        if self.next_key:
            if not repeated and (pressed := keys.key_name(scancode, modifiers & pygame.KMOD_NUM)):
                self._give_key(pressed)
            return
        if modifiers & pygame.KMOD_ALT and (way := keys.ARROWS.get(keys.NAMES.get(scancode, ""))):
            self.app.magnifier.pan(way)
        controls = self.app.screen.controls
        key = keys.key_name(scancode, modifiers, None if controls.draft else controls.bindings)
        if key and (not repeated or key.removeprefix("Shift+") in keys.REPEATING):
            self._press(key)

    def _give_key(self, key: str) -> None:
        take, self.next_key = self.next_key, None
        if take:
            take(key)

    def _point(self, kind: PointerKind, point: tuple[int, int], button: int = 0) -> None:
        self.is_pointing = True
        if kind == "press":  # the user has gone on to something else
            self._give_key("Esc")
        screen, event = self.app.screen, Pointer(kind, self.app.magnifier.units(point), button)
        if not screen.controls.take_pointer(event):
            screen.on_pointer(event)
        elif kind == "release":
            self.pointer_moved_at = inf  # no tip until it moves again: one would cover what the click did
            self.app.speaker.play("tick")

    def _press(self, key: str) -> None:
        app, screen, controls = self.app, self.app.screen, self.app.screen.controls
        self.is_pointing, self.pointer_moved_at = False, -inf
        if self._resize(key) or controls.take_typing(key):
            return
        if controls.take_hotkey(key):
            app.speaker.play("tick")
        elif screen.on_key(key):
            return
        elif controls.move_focus(key):
            app.speaker.play("tick", 2)
        elif key == "Esc" and len(app.screens) > 1:
            app.speaker.play("tick")
            app.pop()
        elif key == "F1":
            screen.show_help()
        elif key == "F11":
            app.change_settings(replace(app.settings, fullscreen=not app.settings.fullscreen))

    def _resize(self, key: str) -> bool:
        """A browser's keys for the size of the interface. Ctrl+0 again goes back to the size that it left."""
        now, pressed = self.app.settings.interface_scale, key.removeprefix("Ctrl+")
        if pressed == key:
            return False
        if pressed in ("+", "="):
            scale = min((scale for scale in INTERFACE_SCALES if scale > now), default=now)
        elif pressed == "-":
            scale = max((scale for scale in INTERFACE_SCALES if scale < now), default=now)
        elif pressed == "0":
            scale, self._scale_before = self._scale_before if now == 1 else 1, now
        else:
            return False
        self.app.change_settings(replace(self.app.settings, interface_scale=scale))
        self.app.notify(f"Interface at {scale:.0%}." + " Point at an edge, or press Alt and an arrow." * (scale > 1))
        return True
