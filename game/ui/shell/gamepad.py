"""A game controller, as keys and a pointer. Every screen takes those already, so every screen can be played by it."""

from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.ui.kit.keys import ARROWS, label_for_pad

BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "Up",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "Right",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "Down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "Left",
    pygame.CONTROLLER_BUTTON_A: "Enter",
    pygame.CONTROLLER_BUTTON_B: "Esc",
    pygame.CONTROLLER_BUTTON_X: "Z",
    pygame.CONTROLLER_BUTTON_Y: "Space",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "Shift+Tab",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "Tab",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "F",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "T",
    pygame.CONTROLLER_BUTTON_BACK: "F3",
    pygame.CONTROLLER_BUTTON_START: "F1",
}
# A flick of the right stick, by axis and sign.
_FLICKS = {
    (pygame.CONTROLLER_AXIS_RIGHTY, -1): "1",
    (pygame.CONTROLLER_AXIS_RIGHTX, 1): "2",
    (pygame.CONTROLLER_AXIS_RIGHTY, 1): "3",
    (pygame.CONTROLLER_AXIS_RIGHTX, -1): "4",
}
_CLICKS = {
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: pygame.BUTTON_LEFT,
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: pygame.BUTTON_RIGHT,
}
_FULL_TILT, _DEAD_ZONE, _PUSHED, _RELEASED = 32_767, 0.2, 0.7, 0.4
_CROSSING_SECONDS = 0.9  # for the pointer to cross the window's height at full tilt
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 0.08

Axis = tuple[int, int]  # a controller's instance id, and one of its axes
KEY = pygame.event.custom_type()  # carries a key's usual name, which rebinding does not touch


class Gamepad:
    def __init__(self) -> None:
        self.pointer: pygame.Vector2 | None = None  # in the window's points, once the stick has moved it
        self.is_pointing = False  # the stick has moved since a button but A was pressed; A then clicks
        self._is_clicking = False  # with A
        self._open: list[controller.Controller] = []  # one that nothing refers to is closed, and falls silent
        self._tilts: dict[Axis, float] = {}
        self._pushed: set[Axis] = set()
        self._held_arrow, self._held_by, self._repeat_in = "", 0, 0.0

    def connect(self) -> None:
        """Looking for devices can take a moment, so the window does it after its first frame."""
        try:
            controller.init()
        except pygame.error:  # the game is whole without one
            return

    def translate(self, event: pygame.Event) -> Iterator[pygame.Event]:
        """A controller's event as the ones that it stands for; any other as itself."""
        pad = event.dict.get("instance_id", 0)
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                self._open_attached()
            case pygame.CONTROLLERDEVICEREMOVED:
                self._open_attached()
                self._held_arrow = "" if pad == self._held_by else self._held_arrow
                for owner, axis in self._tilts.copy():
                    if owner == pad:
                        yield from self._tilt(pad, axis, 0)
            case pygame.CONTROLLERBUTTONDOWN if event.button == pygame.CONTROLLER_BUTTON_A and self.is_pointing:
                self._is_clicking = True
                yield from self._click(pygame.BUTTON_LEFT, down=True)
            case pygame.CONTROLLERBUTTONUP if event.button == pygame.CONTROLLER_BUTTON_A and self._is_clicking:
                self._is_clicking = False
                yield from self._click(pygame.BUTTON_LEFT, down=False)
            case pygame.CONTROLLERBUTTONUP:
                self._held_arrow = "" if pad == self._held_by else self._held_arrow
            case pygame.CONTROLLERBUTTONDOWN if key := BUTTONS.get(event.button):
                self._held_arrow, self._held_by, self._repeat_in = key if key in ARROWS else "", pad, _REPEAT_AFTER
                self.is_pointing = False
                label_for_pad(True)
                yield pygame.Event(KEY, name=key)
            case pygame.CONTROLLERAXISMOTION:
                yield from self._tilt(pad, event.axis, event.value / _FULL_TILT)
            case _:
                if event.type in (pygame.MOUSEMOTION, pygame.KEYDOWN):
                    self.pointer, self.is_pointing = None, False
                    label_for_pad(False)
                yield event

    def _click(self, button: int, *, down: bool) -> Iterator[pygame.Event]:
        if self.pointer:
            self.is_pointing |= down
            kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
            yield pygame.Event(kind, pos=tuple(self.pointer), button=button)

    def _open_attached(self) -> None:
        """Every one, since a device's index changes whenever another comes or goes."""
        attached = []
        for index in range(controller.get_count()):
            with suppress(pygame.error):  # it has gone again already
                if controller.is_controller(index):
                    attached.append(controller.Controller(index))
        self._open = attached

    def _tilt(self, pad: int, axis: int, tilt: float) -> Iterator[pygame.Event]:
        self._tilts[pad, axis] = tilt if abs(tilt) > _DEAD_ZONE else 0
        was_pushed = (pad, axis) in self._pushed
        pushed = abs(tilt) > (_RELEASED if was_pushed else _PUSHED)
        if pushed == was_pushed:
            return
        self._pushed ^= {(pad, axis)}
        if axis in _CLICKS:
            yield from self._click(_CLICKS[axis], down=pushed)
        elif pushed and (key := _FLICKS.get((axis, 1 if tilt > 0 else -1))):
            yield pygame.Event(KEY, name=key)

    def _lean(self, axis: int) -> float:
        """The furthest that any controller tilts it."""
        return max((tilt for (_, other), tilt in self._tilts.items() if other == axis), key=abs, default=0)

    def update(self, seconds: float, window: pygame.Rect) -> Iterator[pygame.Event]:
        """What a held stick or arrow does as time passes."""
        self._repeat_in -= seconds
        if self._held_arrow and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            yield pygame.Event(KEY, name=self._held_arrow)
        tilt = pygame.Vector2(self._lean(pygame.CONTROLLER_AXIS_LEFTX), self._lean(pygame.CONTROLLER_AXIS_LEFTY))
        if tilt and seconds:
            place = (self.pointer or window.center) + tilt * tilt.length() * window.h * seconds / _CROSSING_SECONDS
            self.pointer = pygame.Vector2(pygame.FRect(place, (1, 1)).clamp(window).topleft)
            self.is_pointing = True
            label_for_pad(True)
            yield pygame.Event(pygame.MOUSEMOTION, pos=tuple(self.pointer))
