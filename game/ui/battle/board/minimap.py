"""The whole of a board that is larger than its view, with the buttons that zoom it."""

from functools import partial

import numpy as np
import pygame
from pygame import Rect, Vector2

from game.nav import Point
from game.nav.fog import FogOfWar
from game.rules.components import KIND, TILE
from game.rules.lights import Landscape
from game.rules.state import State
from game.rules.terrain import FLOOR
from game.ui.battle.board.figures import speck_colour
from game.ui.battle.board.marks import destinations
from game.ui.battle.board.view import BoardView
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Position
from game.ui.kit.widgets import button, declare

_WIDEST, _TALLEST, _TOOLS, _MARGIN = 168, 132, 26, 8
_MOST_SIDE = 600  # tiles that are sampled; a few for each pixel
_ROCK, _UNLIT, _WATER, _UNSEEN = range(len(theme.SLOTS), len(theme.SLOTS) + 4)
_GROUNDS = [*(slot.floor_ramp[3] for slot in theme.SLOTS), theme.INK, theme.STONE4, theme.WATER, theme.STONE2]


class Minimap:
    def __init__(self, view: BoardView, fog: FogOfWar) -> None:
        self.view, self.camera, self.fog = view, view.camera, fog
        self._on_left = False
        self._painted: tuple[object, ...] = ()
        self._image = pygame.Surface((1, 1))
        self._goals: list[int] = []

    def draw(self, canvas: Canvas, view: Rect, outlook: Outlook, home: Point) -> None:
        """`home` is where the view returns to from the whole board."""
        camera, state = self.camera, outlook.state
        has_map = self.fog.dark or not camera.shows_all  # in the dark, the view holds only what has been seen
        if not (has_map or self.view.is_large):
            self.view.covered = None
            return
        zoom = min(_WIDEST / camera.width, _TALLEST / camera.height)
        size = max(8, round(camera.width * zoom)), max(8, round(camera.height * zoom))
        frame = self._frame(canvas, view, state, _TOOLS + 8 + (size[1] + 4 if has_map else 0))
        self.view.covered = canvas.pixels(frame)
        declare(canvas, Control("minimap frame", frame))
        canvas.box(frame, theme.INK, theme.STONE3)
        x, y, style = frame.x + 4, frame.y + 4, theme.SMALL_STRONG
        further = None if camera.shows_all else partial(camera.zoom, -1)
        button(canvas, Rect(x, y, 28, _TOOLS), "−", further, name="Zoom out", tip="Zoom out: − or the wheel")
        button(canvas, Rect(x + 31, y, 28, _TOOLS), "+", partial(camera.zoom, 1), name="Zoom in", tip="Zoom in: +")
        label = "Party" if camera.shows_all else "All"
        toggle_whole = partial(self.view.toggle_whole_board, home)
        tip = "Switch between the whole board and the party."
        button(canvas, Rect(x + 62, y, _WIDEST - 62, _TOOLS), label, toggle_whole, key="M", tip=tip, style=style)
        if has_map:
            self._draw_map(canvas, Rect((0, 0), size).move_to(midbottom=(frame.centerx, frame.bottom - 4)), outlook)

    def _frame(self, canvas: Canvas, view: Rect, state: State, height: int) -> Rect:
        """In the top right corner, unless the party is under that and not under the top left."""
        inside, box = view.inflate(-2 * _MARGIN, -2 * _MARGIN), Rect(0, 0, _WIDEST + 8, height)
        frames = box.move_to(topright=inside.topright), box.move_to(topleft=inside.topleft)
        points = [state.board.point(state.entities.tile[explorer]) for explorer in state.explorers()]
        reach = 8 * self.camera.size
        party = [self.camera.square(point).inflate(reach, reach) for point in points]
        covers = [canvas.pixels(frame).collidelist(party) >= 0 for frame in frames]
        in_use = frames[self._on_left].collidepoint(canvas.controls.pointer) or canvas.controls.held
        if not in_use and covers[self._on_left] and not covers[not self._on_left]:
            self._on_left = not self._on_left
        return frames[self._on_left]

    def _draw_map(self, canvas: Canvas, rect: Rect, outlook: Outlook) -> None:
        camera, state, size = self.camera, outlook.state, canvas.pixels(rect).size
        if (state, size) != self._painted:
            self._painted, self._goals = (state, size), [*state.find("stairs"), *destinations(state)]
            self._image = _picture(state, outlook.landscape(), self.fog, size)
        zoom = Vector2(rect.w / camera.width, rect.h / camera.height).elementwise()

        def look(position: Position) -> None:
            camera.look_at((Vector2(position) - rect.topleft) / zoom)

        def place(entity: int) -> Position:
            x, y = rect.topleft + (Vector2(state.board.point(state.entities.tile[entity])) + Vector2(0.5)) * zoom
            return x, y

        declare(canvas, Control("minimap", rect, drag=look))
        canvas.image(self._image, rect.topleft, "topleft")
        seen = camera.visible.clip(0, 0, camera.width, camera.height)
        canvas.box(
            Rect(rect.topleft + zoom * Vector2(seen.topleft), zoom * Vector2(seen.size)).inflate(2, 2),
            None,
            theme.WHITE,
            1,
        )
        for goal in self._goals:
            canvas.sprite(state.key(goal), place(goal), 0.7)
        for explorer in state.explorers():
            canvas.glyph(explorer, place(explorer), 3.5)


def _picture(state: State, field: Landscape, fog: FogOfWar, size: tuple[int, int]) -> pygame.Surface:
    board, table, creatures = state.board, state.entities.table, state.creatures()
    paints = np.where(field.basins >= 0, field.basins, _UNLIT).astype(np.uint8)
    if state.water is not None:
        paints[state.water] = _WATER
    paints[board.pad(state.terrain.grid) != FLOOR] = _ROCK
    paints[~fog.known] = _UNSEEN
    creatures = creatures[fog.lit[table[TILE, creatures]]]
    paints[table[TILE, creatures]] = len(_GROUNDS) + table[KIND, creatures]
    palette = np.array([*_GROUNDS, *map(speck_colour, state.catalog.by_number)], np.uint8)
    skip = max(board.width, board.height) // _MOST_SIDE | 1  # odd, or it would meet nothing but a maze's pillars
    image = pygame.surfarray.make_surface(palette.take(board.unpad(paints)[::skip, ::skip].T, axis=0))
    return pygame.transform.smoothscale(pygame.transform.scale_by(image, -(-size[0] // image.width)), size)
