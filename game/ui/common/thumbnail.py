"""A level as it will look when its battle starts, for the editor, the level list and a run's doors."""

import pygame

from game.content.level import Level
from game.rules.lights import Landscape, landscape
from game.rules.state import State
from game.session.editor.analysis import first_moment
from game.ui.battle.board import marks
from game.ui.battle.board.brush import Brush
from game.ui.battle.board.figures import Figures
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import screen_cache


def paint_lit(brush: Brush, state: State, field: Landscape, scenery: str) -> None:
    """The light reaches further on a large or winding map, which would otherwise be too dark to work on."""
    board = state.board
    light, skip = (board.unpad(field.heights), board.unpad(field.basins)), 1 + field.heights.size // 10_000
    falloff = max(8, field.heights[::skip].max(where=field.basins[::skip] >= 0, initial=0) / 2)
    paint_ground(brush.surface, brush.camera, Ground(state.terrain.grid, *light, falloff=falloff, scenery=scenery))
    marks.draw_ridges(brush, light[1])


def paint_level(level: Level, size: tuple[int, int]) -> pygame.Surface:
    state, canvas = first_moment(level), Canvas(pygame.Surface(size))
    camera = Camera(state.board.width, state.board.height)
    camera.place(canvas, canvas.rect.inflate(4, 4))
    brush, figures = Brush(canvas.surface, camera, state.board), Figures(state, state)
    paint_lit(brush, state, landscape(state), level.scenery)
    figures.draw_fixtures(brush, stairs_open=True)
    figures.draw_bodies(brush, 0, {}, None)
    return canvas.surface


level_picture = screen_cache(6)(paint_level)  # a page of the level list
