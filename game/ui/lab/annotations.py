"""What a search knows, written on the board: each tile's number, the way back from it, and the tiles' addresses."""

import numpy as np
import pygame

from game.kernels import Bools
from game.lab.explanation import Explanation, Longs, spell
from game.nav import trace
from game.ui.kit import text, theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas, glyph
from game.ui.kit.memory import screen_cache
from game.ui.lab import markers

_ARROWS_FROM, _NUMBERS_FROM, _BOTH_FROM = 14, 22, 32  # canvas units a tile
_SMALLEST_TYPE, _SCAN_SLOT = 10, 2
_WAITING = trace.ACTIVE, trace.FAR_ACTIVE


def _known(why: Explanation, camera: Camera) -> Longs:
    """The latest event of each tile in view that the search has reached."""
    cursor, seen = why.cursor, markers.in_view(camera)
    marks = cursor.grid(cursor.marks)[seen]
    return np.asarray(cursor.grid(cursor.latest)[seen][(marks != trace.UNTOUCHED) & (marks != trace.SCANNED)], np.int64)


def _middles(why: Explanation, camera: Camera, tiles: Longs) -> np.ndarray:
    return np.asarray((why.puzzle.board.points(tiles) + 0.5) * camera.size + np.array(camera.origin))


@screen_cache(64)
def _arrow(dx: int, dy: int, reach: int) -> pygame.Surface:
    smoothing = 4
    image = pygame.Surface((4 * reach * smoothing,) * 2, pygame.SRCALPHA)
    centre, ahead = pygame.Vector2(image.get_rect().center), pygame.Vector2(dx, dy).normalize() * reach * smoothing
    for colour, size in (theme.INK, 1.5), (theme.BONE, 1):
        corners = ahead * 0.95, ahead.rotate(122) * 1.05, ahead.rotate(-122) * 1.05
        pygame.draw.polygon(image, colour, [centre + corner * size for corner in corners])
    return pygame.transform.smoothscale(image, (4 * reach,) * 2)


def _is_roomy(canvas: Canvas, camera: Camera) -> bool:
    """A smaller tile has room for a number or an arrow, but not both."""
    return camera.size >= _BOTH_FROM * canvas.scale


def _is_waiting(why: Explanation, events: Longs) -> Bools:
    return np.isin(why.cursor.marks[why.tiles(events)], _WAITING)


def arrows(canvas: Canvas, camera: Camera, why: Explanation, *, numbered: bool) -> None:
    """Toward the tile that each was reached from: on its edge if it has a number, and otherwise in its middle."""
    if camera.size < _ARROWS_FROM * canvas.scale:
        return
    events = _known(why, camera)
    events, on_edge = events[why.parents[events] > 0], numbered and _is_roomy(canvas, camera)
    if not on_edge:
        events = events[~_is_waiting(why, events)]
    here, back = _middles(why, camera, why.tiles(events)), _middles(why, camera, why.parents[events].astype(np.int64))
    ways, reach = np.sign(np.round(back - here)).astype(int), round(camera.size / (9 if on_edge else 6.5))
    half = ways * camera.size / 2
    for start, end in zip((here + half).tolist(), (back - half).tolist(), strict=True) if why.jumps else ():
        pygame.draw.aaline(canvas.surface, theme.BONE, start, end, canvas.thickness(2))
    corners = (here + half * on_edge - 2 * reach).round().tolist()
    canvas.surface.fblits([(_arrow(dx, dy, reach), at) for (dx, dy), at in zip(ways.tolist(), corners, strict=True)])


def numbers(canvas: Canvas, camera: Camera, why: Explanation, figure: str, *, arrowed: bool) -> bool:
    """False if they do not fit."""
    side = camera.size / canvas.scale
    if side < _NUMBERS_FROM:
        return False
    events = _known(why, camera)
    if arrowed and not _is_roomy(canvas, camera):
        events = events[_is_waiting(why, events)]
    labels = [spell(value) for value in why.numbers(events, figure).tolist()]
    size = min(round(max(side * 0.44, 13)), 24, int(side * 1.6 / max(map(len, labels), default=1)))
    if size < _SMALLEST_TYPE:
        return False
    style, places = theme.Style(size, 600), _middles(why, camera, why.tiles(events)).tolist()
    for label, place, waiting in zip(labels, places, _is_waiting(why, events).tolist(), strict=True):
        image = text.render(label, style, theme.WHITE if waiting else theme.BONE, canvas.scale, True)
        canvas.surface.blit(image, image.get_rect(center=place))
    return True


def scan(canvas: Canvas, camera: Camera, why: Explanation) -> None:
    """The tiles that a jump has just looked over."""
    if camera.size >= _ARROWS_FROM * canvas.scale:
        cursor, dot = why.cursor, glyph(_SCAN_SLOT, round(camera.size / 7))
        seen = markers.in_view(camera)
        just = (cursor.grid(cursor.marks)[seen] == trace.SCANNED) & (cursor.grid(cursor.latest)[seen] > cursor.lead)
        markers.scatter(canvas, camera, dot, just)


def addresses(canvas: Canvas, camera: Camera, why: Explanation) -> None:
    """Columns and rows are numbered along the top and left walls, so that a class can find tile 7,3."""
    if camera.size < _NUMBERS_FROM * canvas.scale:
        return
    rows, columns = markers.in_view(camera)
    passable, style = why.puzzle.board.passable, theme.Style(min(15, round(camera.size / canvas.scale * 0.5)))
    current = why.cursor.current
    for axis, line in enumerate((columns, rows)):
        for place in range(max(1, line.start), min(line.stop, passable.shape[1 - axis] - 1)):
            x, y = (0, place) if axis else (place, 0)
            if not passable[y, x]:
                colour = theme.WHITE if current and current[0][axis] == place else theme.STONE5
                canvas.text(str(place), canvas.units(camera.middle((x, y - 0.2 * (not axis)))), style, colour, "center")
