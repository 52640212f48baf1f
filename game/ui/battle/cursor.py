"""Moving a battle's cursor by keyboard."""

from game.rules.state import State
from game.ui.battle.orders import Orders
from game.ui.kit.camera import Camera
from game.ui.kit.keys import ARROWS

CURSOR_KEYS = ARROWS | dict(zip("WDSA", ARROWS.values(), strict=True))


def move_cursor(state: State, orders: Orders, camera: Camera, key: str) -> None:
    (x, y), (dx, dy) = orders.cursor or orders.explorer_point(state), CURSOR_KEYS[key]
    orders.cursor = (x + dx, y + dy) if state.board.contains((x + dx, y + dy)) else (x, y)
    camera.reveal(orders.cursor)


def pan_with_cursor(state: State, orders: Orders, camera: Camera, key: str) -> None:
    """The cursor comes along, so that the keyboard can travel far."""
    before = camera.centre.copy()
    camera.take_key(key)
    shifted = (orders.cursor or orders.explorer_point(state)) + camera.centre - before
    point = round(shifted.x), round(shifted.y)
    orders.cursor = point if state.board.contains(point) else None
