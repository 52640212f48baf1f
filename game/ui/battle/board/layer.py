"""What lies still on a battle's board. It is painted once and kept until something that it shows has changed."""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.kernels import Bools
from game.nav.fog import FogOfWar
from game.rules.state import FieldKey
from game.ui.battle.board import badges, currents, marks, omens, overlay, paths, workings
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.board.figures import Figures
from game.ui.battle.board.placing import Places
from game.ui.battle.board.playback import Playback
from game.ui.battle.board.signs import Signs
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import is_busy, rivers_of
from game.ui.battle.steering import Catch, catches
from game.ui.battle.workings import turnings
from game.ui.board.basins import lamps_of
from game.ui.board.ground import Ground, KeptGround, paint_ground
from game.ui.board.ripple import Ripple
from game.ui.kit.camera import Camera

_MOST_LAG = 3  # frames


class Scene(NamedTuple):
    """Everything that the layer shows, apart from the light."""

    outlook: Outlook
    explorer: int
    armed: str | None
    field: FieldKey | None  # on the overlay
    playback: Playback | None
    covered: Rect | None  # the pixels under the minimap
    reserved: tuple[Rect, ...]  # other pixels that no label may have
    frame: int  # of the four in which water, flames and gears loop


class StillLayer:
    def __init__(self, outlook: Outlook, camera: Camera, scenery: str, fog: FogOfWar | None) -> None:
        self.camera, self.scenery, self.fog = camera, scenery, fog
        self.tags_tiles = False
        self.ripple = Ripple(*outlook.landscape()[:2])
        self.figures = Figures(outlook.state, outlook.state)
        self.over_figures: list[Stamp] = []
        self.numbers: list[Stamp] = []  # the overlay's, which go over everything
        self.signs: Signs | None = None
        self._surface = pygame.Surface((1, 1))
        self._kept = KeptGround()
        self.lag = 0  # the frames for which the ground has waited
        self._catches: tuple[object, dict[int, Catch]] = None, {}
        self._announced: tuple[object, ...] = ()
        self._painted: tuple[object, ...] = ()

    def draw(self, surface: pygame.Surface, scene: Scene, *, is_hurried: bool) -> None:
        """In a frame that `is_hurried` by a new forecast, a change to the ground waits for a quieter one."""
        camera, changes = self.camera, scene.playback.shown.changes if scene.playback else 0
        is_kept = camera.shows_all and not scene.outlook.is_crowded  # a view that pans would seldom use a copy
        view = camera.origin, camera.size, camera.area, is_kept
        may_wait = is_hurried and is_kept and self.lag < _MOST_LAG and self._announced[1:] == view
        self.lag = self.lag + 1 if may_wait else 0
        announced, wanted = (scene._replace(frame=0), *view), (scene, changes, self.ripple.changes, view)
        if announced != self._announced or (wanted != self._painted and not self.lag):
            if self._surface.size != camera.area.bottomright:
                self._surface = pygame.Surface(camera.area.bottomright, 0, surface)
            self._surface.set_clip(camera.area)
            brush = Brush(self._surface, camera, scene.outlook.state.board, self.fog)
            if announced != self._announced:
                self._announce(brush, scene)
            self._announced, self._painted = announced, () if self.lag else wanted
            if is_kept:
                self._kept.paint(self._surface, camera, None if self.lag else self._ground(brush, scene))
            else:
                paint_ground(self._surface, camera, self._ground(brush, scene))
            self._paint(brush, scene)
        surface.blit(self._surface, camera.area, camera.area)

    def _announce(self, brush: Brush, scene: Scene) -> None:
        """Whatever does not change with the loop's frame."""
        outlook, playback = scene.outlook, scene.playback
        self.figures = playback.shown.figures if playback else Figures(outlook.state, outlook.state)
        self.over_figures, self.signs = [] if playback else badges.badges(brush, outlook), None
        if brush.is_distant or scene.field:
            return
        self.over_figures += [] if playback else omens.over_figures(brush, outlook) + paths.far_arrivals(brush, outlook)
        if self.tags_tiles and brush.is_close and not (playback or scene.armed):
            self.over_figures += marks.catch_tags(brush, self._catches_of(outlook, scene.explorer), scene.explorer)
        taken = [*scene.reserved, *filter(None, [scene.covered]), *workings.moving_walls(brush, outlook)]
        self.signs = Signs(brush, Places(brush, outlook.planned, taken))
        self.signs.add_plaques(outlook.planned, slim=is_busy(outlook))
        if not (playback and playback.is_round):
            self.signs.add_labels(outlook)
            self.signs.add_goals(outlook.planned)
        self.over_figures += self.signs.stamps

    def _paint(self, brush: Brush, scene: Scene) -> None:
        outlook, playback, planned = scene.outlook, scene.playback, scene.outlook.planned
        if not (playback and outlook.is_crowded):
            paths.draw_paths(brush, outlook, scene.frame)
        workings.draw_channels(brush, planned, scene.frame)
        if not playback and not scene.field:
            brush.surface.fblits(omens.on_floor(brush, outlook, frame=scene.frame))
            workings.draw_turnings(brush, planned, turnings(outlook))
            marks.draw_range(brush, outlook.state, scene.explorer, scene.armed)
            stops = {tile for river in rivers_of(outlook) for tile in river.stops}
            marks.draw_pilgrims_way(brush, planned, outlook.forecast.after, stops)
        if not (scene.field or (playback and playback.is_round)):  # a count would be taken for a height
            paths.draw_heads(brush, outlook)
        brush.surface.fblits(self.signs.leaders if self.signs else [])
        workings.draw_hoards(brush, outlook.state, scene.frame)
        after = None if playback else outlook.forecast.after
        is_open = planned.stairs_open or planned.objective.rule.is_held  # to a reliquary
        self.figures.draw_fixtures(brush, stairs_open=is_open, frame=scene.frame // 2, after=after)
        if brush.is_close and not (playback or scene.field):
            brush.surface.fblits(badges.bites(brush, outlook))
        marks.draw_unknown_walls(brush, planned)
        self.numbers = overlay.draw_field(brush, planned, outlook.landscape(scene.field)) if scene.field else []
        if not playback and not scene.field:
            marks.draw_signposts(brush, outlook.state, scene.covered)

    def _catches_of(self, outlook: Outlook, explorer: int) -> dict[int, Catch]:
        if self._catches[0] != (outlook, explorer):
            self._catches = (outlook, explorer), catches(outlook, explorer)
        return self._catches[1]

    def _ground(self, brush: Brush, scene: Scene) -> Ground:
        outlook, playback, unpad = scene.outlook, scene.playback, brush.board.unpad

        def grid(tiles: Bools | None) -> Bools | None:
            return None if tiles is None else unpad(tiles)

        flow = outlook.forecast.flow if not playback and outlook.is_crowded else None
        return Ground(
            playback.shown.tiles if playback else outlook.planned.terrain.grid,
            basins=unpad(self.ripple.basins),
            water=grid(playback.shown.water if playback else outlook.state.water),
            rising=grid(outlook.forecast.after.water),
            scenery=self.scenery,
            known=grid(brush.fog.known) if brush.fog else None,
            in_sight=grid(brush.fog.lit) if brush.fog else None,
            lamps=lamps_of(outlook.planned),
            glowing=currents.riverbed(brush.board, flow) if flow else None,
            frame=scene.frame,
        )
