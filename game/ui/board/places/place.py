"""What makes a place look like itself."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect, Surface

from game.ui.kit.theme import Colour

ABOVE, BESIDE, BELOW = 46, 52, 14  # pixels of scenery round the room that a view leaves space for


@dataclass(frozen=True, eq=False)
class Place:
    """`floor` and `top` are sheets that tile. Every picture is cached by whoever draws it."""

    stone: Colour  # the floor's usual colour
    rock: Colour  # the walls from afar, and the gloom over what is unseen
    rim: Colour  # the edge of a wall's top
    floor: Callable[[], Surface]
    top: Callable[[], Surface]
    face: Callable[[int], Surface]  # for a roll
    ornament: Callable[[int, bool, int], Surface | None] | None = None  # for a roll, a 2x2 block or not, and a frame
    surround: Callable[[Surface, Rect, int], None] | None = None  # fills the clip round a room, for a frame
