"""What a search knows, written on the board: each tile's number, the way back from it, and the tiles' addresses."""

import numpy as np
import pygame

from game.kernels import Bools, Ints
from game.lab.explanation import Explanation, Longs, spell
from game.lab.trace_cursor import TraceCursor
from game.nav import trace
from game.ui.kit import text, theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import screen_cache
from game.ui.lab import markers

Label = tuple[list[int], pygame.Surface]  # a tile, and its number

_ARROWS_FROM, _NUMBERS_FROM, _BOTH_FROM = 14, 22, 32  # canvas units a tile
_SMALLEST_TYPE = 10
_WAITING = trace.ACTIVE, trace.FAR_ACTIVE, trace.TRAIL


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
    dart = [
        centre + corner for corner in (ahead * 1.2, ahead.rotate(132) * 1.3, ahead * -0.4, ahead.rotate(-132) * 1.3)
    ]
    for turn in range(0, 360, 45):  # its outline
        pygame.draw.polygon(image, theme.INK, [corner + ahead.rotate(turn) * 0.25 for corner in dart])
    pygame.draw.polygon(image, theme.BONE, dart)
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


def numbers(canvas: Canvas, camera: Camera, why: Explanation, figure: str, *, arrowed: bool) -> list[Label]:
    """To be written with `write`; none if they do not fit."""
    side = camera.size / canvas.scale
    if side < _NUMBERS_FROM or not figure:
        return []
    events = _known(why, camera)
    if arrowed and not _is_roomy(canvas, camera):
        events = events[_is_waiting(why, events)]
    words = [spell(value) for value in why.numbers(events, figure).tolist()]
    size = min(round(max(side * 0.44, 13)), 32, int(side * 1.6 / max(map(len, words), default=1)))
    if size < _SMALLEST_TYPE:
        return []
    images = (text.render(word, theme.Style(size, 600), theme.WHITE, canvas.scale, True) for word in words)
    return list(zip(why.puzzle.board.points(why.tiles(events)).tolist(), images, strict=True))


def write(canvas: Canvas, camera: Camera, labels: list[Label], route: Ints | None) -> None:
    """A number on the route has a dark ground, or the route's line would run through it."""
    on_route: set[tuple[int, ...]] = set()
    if labels and route is not None:
        view = camera.visible
        on_route = set(map(tuple, route[((route >= view.topleft) & (route < view.bottomright)).all(axis=1)].tolist()))
    for point, image in labels:
        area = image.get_rect(center=camera.middle(point))
        if tuple(point) in on_route:
            plate = area.move_to(w=max(area.w + area.h // 6, area.h)).move_to(center=area.center)
            pygame.draw.rect(canvas.surface, theme.INK, plate, border_radius=area.h // 2)
        canvas.surface.blit(image, area)


def scan(canvas: Canvas, camera: Camera, why: Explanation) -> None:
    """A dot on each tile that a jump has just looked over."""
    if camera.size >= _ARROWS_FROM * canvas.scale:
        cursor, seen = why.cursor, markers.in_view(camera)
        just = (cursor.grid(cursor.marks)[seen] == trace.SCANNED) & (cursor.grid(cursor.latest)[seen] > cursor.lead)
        for point in markers.chosen_points(camera, just):
            pygame.draw.aacircle(canvas.surface, theme.WHITE, camera.middle(point), camera.size / 10)


def addresses(canvas: Canvas, camera: Camera, passable: Bools, cursor: TraceCursor) -> None:
    """Columns and rows are numbered along the top and left walls, so that a class can find tile 7,3."""
    if camera.size < _NUMBERS_FROM * canvas.scale:
        return
    rows, columns = markers.in_view(camera)
    style = theme.Style(min(15, round(camera.size / canvas.scale * 0.5)))
    current = cursor.current
    for axis, line in enumerate((columns, rows)):
        for place in range(max(1, line.start), min(line.stop, passable.shape[1 - axis] - 1)):
            x, y = (0, place) if axis else (place, 0)
            if not passable[y, x]:
                colour = theme.WHITE if current and current[0][axis] == place else theme.STONE5
                canvas.text(str(place), canvas.units(camera.middle((x, y - 0.2 * (not axis)))), style, colour, "center")
