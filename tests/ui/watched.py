"""The real command, except that it reports what is on screen, and that F12 makes it fail."""

import json

import pygame

from game.cli import main
from game.ui.shell.app import App
from game.ui.shell.inputs import Inputs

draw, dispatch = App.draw, Inputs._dispatch
state = {"released": 0, "reported": None}


def counting(inputs, event):
    state["released"] += event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP)
    if event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F12:
        raise RuntimeError("F12")
    dispatch(inputs, event)


def reporting(app):
    draw(app)
    usable = [control for control in app.screen.controls.shown if control.usable]
    controls = {name: control.rect.center for control in usable for name in (control.label, control.name)}
    mode = type(getattr(app.screen, "mode", None))  # a battle goes by its mode's name, unless it is a plain one
    is_special = mode.__module__.startswith("game.session.modes") and mode.__name__ != "Mode"
    report = state["released"], (mode if is_special else type(app.screen)).__name__, controls
    if report != state["reported"]:
        state["reported"] = report
        print(json.dumps(report), flush=True)


if __name__ == "__main__":
    App.draw, Inputs._dispatch = reporting, counting
    main()
