"""Plays the window as a user would, through pygame's event queue."""

import pygame

from game.ui.kit.canvas import Canvas
from game.ui.kit.keys import NAMES
from game.ui.shell.app import App

SCANCODES = {name: scancode for scancode, name in reversed(NAMES.items())}


class Driver:
    def __init__(self, size=(1280, 720)):
        self.app = App(size)
        self.events_sent = 0
        pygame.event.clear()

    @property
    def screen(self):
        return self.app.screen

    @property
    def canvas(self):
        return Canvas(self.app.window.get_surface())

    def show(self, screen):
        self.app.push(screen)
        self.settle()
        return self.screen

    def settle(self):
        """Run frames until all input is taken."""
        self.app.frame(0)
        while self.app.screens and self.app.inputs.waiting:
            self.app.frame(0)

    def wait(self, seconds, step=0.1):
        for _ in range(round(seconds / step)):
            self.app.frame(step)

    def send(self, kind, **details):
        self.events_sent += 1
        pygame.event.post(pygame.Event(kind, **details))
        self.settle()

    def press(self, *keys):
        for key in keys:
            modifiers = pygame.KMOD_CTRL * ("Ctrl+" in key) | pygame.KMOD_SHIFT * ("Shift+" in key)
            scancode = SCANCODES[key.removeprefix("Ctrl+").removeprefix("Shift+")]
            for kind in pygame.KEYDOWN, pygame.KEYUP:
                self.send(kind, scancode=scancode, mod=modifiers, key=0)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def find(self, target):
        """A control by its id or, as a user would find it, by what it says."""
        controls = self.screen.controls
        return controls.find(target) or next((control for control in controls.shown if control.label == target), None)

    def pixel(self, target):
        """Where a control's name, or a position in canvas units, is in the window."""
        if isinstance(target, str):
            control = self.find(target)
            assert control, f"no '{target}' among {[control.name for control in self.screen.controls.shown]}"
            target = control.rect.center
        return self.canvas.pixel(target)

    def hover(self, target):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(target), rel=(0, 0), buttons=(0, 0, 0))

    def click(self, target, button=pygame.BUTTON_LEFT):
        self.drag(target, target, button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        first, last = self.pixel(start), self.pixel(end)
        self.hover(start)
        self.send(pygame.MOUSEBUTTONDOWN, pos=first, button=button)
        if first != last:
            self.hover(end)
        self.send(pygame.MOUSEBUTTONUP, pos=last, button=button)

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def picture(self):
        return self.app.window.get_surface().copy()

    def close(self):
        self.app.quit()
        self.app.window.destroy()
