"""What keys and the pointer do on the board of a battle. Buttons declare their own keys, in the layout."""

from typing import TYPE_CHECKING

import pygame

from game.ui.kit.controls import Pointer
from game.ui.kit.keys import ARROWS

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_CURSOR_KEYS = ARROWS | dict(zip("WDSA", ARROWS.values(), strict=True))


def take_key(screen: "BattleScreen", key: str) -> bool:
    orders, camera = screen.orders, screen.view.camera
    if screen.travel.journey and key in ("Esc", "Enter", "Tab", *_CURSOR_KEYS):
        screen.interrupt()
    elif key in _CURSOR_KEYS:
        _move_cursor(screen, _CURSOR_KEYS[key])
    elif key in ("Tab", "Shift+Tab"):
        orders.select_next(screen.state, 1 if key == "Tab" else -1)
        screen.select(orders.explorer)
        orders.cursor = None
    elif key == "Enter":
        explorer = orders.explorer
        screen.confirm()
        if orders.explorer != explorer:  # so that the arrows start from whoever is next
            orders.cursor = None
    elif key == "Esc" and orders.armed:
        orders.armed = None
    elif key == "Esc":
        screen.open_menu()
    elif key.startswith("Shift+") and not camera.shows_all:
        _pan_with_cursor(screen, key)
    else:
        return camera.take_key(key)
    return True


def _move_cursor(screen: "BattleScreen", way: tuple[int, int]) -> None:
    screen.view.playback = None  # the forecast that is being asked for shows only on a still board
    x, y = screen.orders.cursor or screen.explorer_point()
    ahead = x + way[0], y + way[1]
    screen.orders.cursor = ahead if screen.state.board.contains(ahead) else (x, y)
    screen.view.camera.reveal(screen.orders.cursor)


def _pan_with_cursor(screen: "BattleScreen", key: str) -> None:
    """The cursor comes along, so that the keyboard can travel far."""
    camera = screen.view.camera
    before = camera.centre.copy()
    camera.take_key(key)
    shifted = (screen.orders.cursor or screen.explorer_point()) + camera.centre - before
    point = round(shifted.x), round(shifted.y)
    screen.orders.cursor = point if screen.state.board.contains(point) else None


def take_pointer(screen: "BattleScreen", event: Pointer) -> None:
    orders, camera = screen.orders, screen.view.camera
    camera.take_pointer(event)
    pressed = event.button if event.kind == "press" else None
    if screen.autoplay or screen.travel.journey:
        if pressed == pygame.BUTTON_LEFT:
            screen.interrupt()
            orders.armed = None
        return
    orders.cursor = None if screen.controls.under_pointer() else camera.tile_at(event.position)
    if pressed == pygame.BUTTON_LEFT:
        screen.confirm()
    elif pressed == pygame.BUTTON_RIGHT:
        orders.armed = None
