"""A room in an act's own stone and scenery, for the map, the forge and the scenes to stand things in."""

from typing import NamedTuple

import numpy as np
from pygame import FRect, Rect, Surface

from game.nav import Point
from game.rules.terrain import FLOOR, WALL
from game.ui.board.basins import Lamp
from game.ui.board.craft import darken, halo
from game.ui.board.framing import staged
from game.ui.board.ground import Ground, loop_frame, paint_ground
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Position
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge, idle_frame, sprite
from game.ui.kit.theme import Colour


class Room(NamedTuple):
    rows: tuple[
        str, ...
    ]  # "#" is wall, "." is floor, "," is floor in shadow, and a digit is floor in that light's basin
    scenery: str
    lamps: tuple[Lamp, ...] = ()
    view: tuple[float, float, float, float] | None = None  # in tiles; the whole room, if none is given


def _camera(room: Room, size: tuple[int, int], scale: float) -> Camera:
    camera, canvas = Camera(len(room.rows[0]), len(room.rows)), Canvas(Surface((1, 1)))
    camera.bounds = FRect(room.view) if room.view else staged(_tiles(room))
    canvas.scale = scale
    camera.place(canvas, Rect(0, 0, size[0] / scale + 4, size[1] / scale + 4))
    return camera


def _tiles(room: Room) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    return np.array([[WALL if tile == "#" else FLOOR for tile in row] for row in room.rows], np.uint8)


@screen_cache(1)
def _painted(room: Room, size: tuple[int, int], scale: float, frame: int) -> tuple[Surface, Camera]:
    basins = np.array([[int(tile) if tile.isdigit() else -1 for tile in row] for row in room.rows], np.int32)
    picture, camera = Surface(size), _camera(room, size, scale)
    ground = Ground(_tiles(room), basins=basins, scenery=room.scenery, lamps=room.lamps, frame=frame)
    paint_ground(picture, camera, ground)
    for y, row in enumerate(room.rows):
        for x in (x for x, tile in enumerate(row) if tile == ","):
            darken(picture, camera.square((x, y)), 0.45)
    return picture, camera


@screen_cache(8)
def _glow(colour: Colour, radius: int, zoom: float) -> Surface:
    return enlarge(halo(colour, radius, 0.55), zoom)


class Stage:
    """Making one paints the room."""

    def __init__(self, canvas: Canvas, rect: Rect, room: Room) -> None:
        self.canvas, self._area = canvas, canvas.pixels(rect)
        picture, self._camera = _painted(room, self._area.size, canvas.scale, loop_frame(canvas.now))
        canvas.surface.blit(picture, self._area)
        self.tile = self._camera.size / canvas.scale  # in canvas units

    def at(self, point: Point | Position) -> Position:
        """The middle of a tile, in canvas units."""
        x, y = self._camera.middle(point)
        return self.canvas.units((self._area.x + x, self._area.y + y))

    def stand(self, name: str, point: Position, size: float = 1, slot: int = 0, *, flipped: bool = False) -> None:
        frame = int(idle_frame(self.canvas.now, slot / 3))
        image = sprite(name, size * self._camera.size / ART, slot, "plain", flipped, frame)
        self.canvas.image(image, self.at(point))

    def glow(self, point: Position, colour: Colour, radius: int) -> None:
        flicker = (0, 1, -1, 1)[loop_frame(self.canvas.now)]
        self.canvas.image(_glow(colour, radius + flicker, self._camera.size / ART), self.at(point))
