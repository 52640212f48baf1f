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
    controls = {control.name: control.rect.center for control in app.screen.controls.shown if control.usable}
    report = state["released"], type(app.screen).__name__, controls
    if report != state["reported"]:
        state["reported"] = report
        print(json.dumps(report), flush=True)


if __name__ == "__main__":
    App.draw, Inputs._dispatch = reporting, counting
    main()
