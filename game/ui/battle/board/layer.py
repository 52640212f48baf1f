"""What lies still on a battle's board. It is painted once and kept until something that it shows has changed."""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.kernels import Bools
from game.nav.fog import FogOfWar
from game.rules.events import Appeared, Walked
from game.rules.state import FieldKey
from game.ui.battle.board import badges, marks, overlay, paths, rivers
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.board.figures import Figures
from game.ui.battle.board.playback import Playback
from game.ui.battle.outlook import Outlook
from game.ui.board.basins import lamps_of
from game.ui.board.ground import Ground, paint_ground
from game.ui.board.ripple import Ripple
from game.ui.kit.camera import Camera

CROWD = 60  # creatures


class Scene(NamedTuple):
    """Everything that the layer shows, apart from the light."""

    outlook: Outlook
    explorer: int
    armed: str | None
    field: FieldKey | None  # on the overlay
    playback: Playback | None
    covered: Rect | None  # the pixels under the minimap
    frame: int  # of the four in which water, flames and gears loop


class StillLayer:
    def __init__(self, outlook: Outlook, camera: Camera, scenery: str, fog: FogOfWar | None) -> None:
        self.camera, self.scenery, self.fog = camera, scenery, fog
        self.ripple = Ripple(*outlook.landscape()[:2])
        self.figures = Figures(outlook.state, outlook.state)
        self.over_figures: list[Stamp] = []
        self._surface = pygame.Surface((1, 1))
        self._painted: tuple[object, ...] = ()

    def draw(self, surface: pygame.Surface, scene: Scene) -> None:
        camera, changes = self.camera, scene.playback.shown.changes if scene.playback else 0
        wanted = scene, changes, self.ripple.changes, camera.origin, camera.size, camera.area
        if wanted != self._painted:
            if self._surface.size != camera.area.bottomright:
                self._surface = pygame.Surface(camera.area.bottomright, 0, surface)
            self._surface.set_clip(camera.area)
            self._painted, self.over_figures = wanted, []  # first, so that two forecasts are never held at once
            self._paint(Brush(self._surface, camera, scene.outlook.state.board, self.fog), scene)
        surface.blit(self._surface, camera.area, camera.area)

    def _paint(self, brush: Brush, scene: Scene) -> None:
        outlook, playback = scene.outlook, scene.playback
        paint_ground(brush.surface, self.camera, self._ground(brush, scene))
        self.figures = playback.shown.figures if playback else _planned_figures(outlook)
        if not playback and not scene.field:
            marks.draw_range(brush, outlook.state, scene.explorer, scene.armed)
            marks.draw_pilgrims_way(brush, outlook.planned)
        self.figures.draw_fixtures(brush, stairs_open=outlook.planned.stairs_open, frame=scene.frame // 2)
        marks.draw_unknown_walls(brush, outlook.planned)
        if not playback:
            paths.draw_paths(brush, outlook, ghosts=not scene.field)
            self.over_figures += badges.badges(brush, outlook)
        if scene.field:  # last, so that no badge hides a number
            self.over_figures += overlay.draw_field(brush, outlook.planned, outlook.landscape(scene.field))
        elif not playback:
            marks.draw_signposts(brush, outlook.state, scene.covered)

    def _ground(self, brush: Brush, scene: Scene) -> Ground:
        outlook, playback, unpad = scene.outlook, scene.playback, brush.board.unpad

        def grid(tiles: Bools | None) -> Bools | None:
            return None if tiles is None else unpad(tiles)

        flow = outlook.forecast.flow if not playback and outlook.state.creature_count() > CROWD else None
        return Ground(
            playback.shown.tiles if playback else outlook.planned.terrain.grid,
            basins=unpad(self.ripple.basins),
            water=grid(playback.shown.water if playback else outlook.state.water),
            rising=grid(outlook.forecast.after.water),
            scenery=self.scenery,
            known=grid(brush.fog.known) if brush.fog else None,
            in_sight=grid(brush.fog.lit) if brush.fog else None,
            lamps=lamps_of(outlook.planned),
            glowing=rivers.riverbed(brush.board, flow) if flow else None,
            frame=scene.frame,
        )


def _planned_figures(outlook: Outlook) -> Figures:
    """Everyone where they are now, so that a target stays under the cursor; but explorers where they would walk."""
    figures = Figures(outlook.state, outlook.planned)
    for event in outlook.events:
        if isinstance(event, Walked):
            figures.put(event.entity, event.path[-1])
        elif isinstance(event, Appeared):
            figures.put(event.entity, event.tile)
    return figures
