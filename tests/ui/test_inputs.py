"""The keypad, the clipboard, dropped files and controllers, through SDL itself where that is where they go wrong."""

import ctypes
import os
import struct
import sys

import pygame
import pytest

from game.ui.kit import keys
from game.ui.kit.controls import Draft
from game.ui.shell.screen import Screen


class Listener(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.heard = []

    def on_key(self, key):
        self.heard.append(key)
        return True

    def on_drop(self, path):
        return self.on_key(path)

    def draw(self, canvas):
        pass


@pytest.fixture
def sdl():
    if sys.platform == "win32":
        pytest.skip("SDL's functions cannot be reached through pygame's own library")
    return ctypes.CDLL(pygame.base.__file__)


@pytest.mark.parametrize(
    ("platform", "modifiers", "expected"),
    [
        ("linux", pygame.KMOD_NUM, "1 2 3 4 5 6 7 8 9 0 . /"),
        ("linux", 0, "End Down PageDown Left Right Home Up PageUp Delete /"),
        ("darwin", 0, "1 2 3 4 5 6 7 8 9 0 . /"),
    ],
)
def test_the_keypad_gives_what_is_printed_on_it(window, monkeypatch, platform, modifiers, expected):
    screen = window.show(Listener(window.app))
    monkeypatch.setattr(keys.sys, "platform", platform)
    for name in (*"1234567890", "PERIOD", "DIVIDE"):
        window.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_KP_{name}"), mod=modifiers, key=0)
    assert " ".join(screen.heard) == expected


def test_pasting_what_is_not_utf8_says_so_and_keeps_the_field(window, sdl):
    draft = window.show(Listener(window.app)).controls.draft = Draft("Name", "old", print, 20)
    sdl.SDL_SetClipboardText(b"caf\xe9")
    window.press("Ctrl+V")
    assert (draft.text, window.app.notice) == ("old", "Nothing was pasted: the clipboard's text is not UTF-8.")
    sdl.SDL_SetClipboardText("café".encode())
    window.press("Ctrl+V")
    assert draft.text == "café"


def test_a_dropped_name_that_is_not_utf8_arrives_and_so_does_what_follows(window, sdl):
    screen = window.show(Listener(window.app))
    sdl.SDL_strdup.restype = ctypes.c_void_p
    dropped = struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(b"/caf\xe9.txt"))
    typed = struct.pack("III", pygame.TEXTINPUT, 0, 0) + b"\xe9"
    for event in dropped, typed:
        sdl.SDL_PushEvent(event.ljust(56, b"\0"))
    window.press("A")
    assert list(map(os.fsencode, screen.heard)) == [b"/caf\xe9.txt", b"A"]


class Socket:
    """Controllers that SDL simulates."""

    def __init__(self, window, sdl):
        self.window, self.sdl, self.plugged = window, sdl, []
        sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p

    def plug(self):
        self.plugged.append(self.sdl.SDL_JoystickGetDeviceInstanceID(self.sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)))
        self.window.settle()
        return self.plugged[-1]

    def unplug(self, pad):
        ids = [self.sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(self.sdl.SDL_NumJoysticks())]
        self.sdl.SDL_JoystickDetachVirtual(ids.index(pad))
        self.plugged.remove(pad)
        self.window.settle()

    def hold(self, pad, button, down=True):
        self.sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(self.sdl.SDL_JoystickFromInstanceID(pad)), button, down)
        self.window.settle()


@pytest.fixture
def socket(window, sdl):
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    window.show(Listener(window.app))
    window.app.inputs.gamepad.connect()
    socket = Socket(window, sdl)
    yield socket
    for pad in socket.plugged.copy():
        socket.unplug(pad)


def test_replugging_one_controller_leaves_both_working(window, socket):
    first, second = socket.plug(), socket.plug()
    socket.unplug(first)
    first = socket.plug()
    socket.hold(first, pygame.CONTROLLER_BUTTON_A)
    socket.hold(second, pygame.CONTROLLER_BUTTON_Y)
    assert window.screen.heard == ["Enter", "Space"]


def test_a_held_arrow_ends_with_its_own_controller_only(window, socket):
    first, second = socket.plug(), socket.plug()
    socket.hold(second, pygame.CONTROLLER_BUTTON_DPAD_UP)
    socket.unplug(first)
    window.wait(0.5)
    assert len(window.screen.heard) > 1
    socket.unplug(second)
    window.screen.heard.clear()
    window.wait(0.5)
    assert window.screen.heard == []
