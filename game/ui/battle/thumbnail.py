"""A level as it will look when its battle starts, for the editor, the level list and a run's doors."""

import pygame

from game.content.level import Level
from game.rules.lights import Landscape, landscape
from game.rules.state import State
from game.session.editor.analysis import first_moment
from game.ui.battle.board.brush import Brush
from game.ui.battle.board.figures import Figures
from game.ui.battle.board.workings import draw_channels, draw_turnings
from game.ui.battle.workings import next_turnings
from game.ui.board.basins import lamps_of
from game.ui.board.framing import staged
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import screen_cache


def paint_lit(brush: Brush, state: State, field: Landscape, scenery: str) -> None:
    ground = Ground(state.terrain.grid, basins=state.board.unpad(field.basins), scenery=scenery, lamps=lamps_of(state))
    paint_ground(brush.surface, brush.camera, ground)
    draw_channels(brush, state)
    draw_turnings(brush, state, next_turnings(state))


def paint_level(level: Level, size: tuple[int, int]) -> pygame.Surface:
    state, canvas = first_moment(level), Canvas(pygame.Surface(size))
    camera = Camera(state.board.width, state.board.height)
    camera.bounds = staged(state.terrain.grid)
    camera.place(canvas, canvas.rect.inflate(4, 4))
    brush, figures = Brush(canvas.surface, camera, state.board), Figures(state, state)
    paint_lit(brush, state, landscape(state), level.scenery)
    figures.draw_fixtures(brush, stairs_open=True)
    brush.surface.fblits(figures.draw_bodies(brush, 0, {}, None))
    return canvas.surface


level_picture = screen_cache(6)(paint_level)  # a page of the level list
