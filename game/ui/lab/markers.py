"""What stands on the lab's floor: routes, characters and markers. Sizes follow the camera, down to a legible least."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect

from game.kernels import Bools, Ints
from game.ui.kit import theme
from game.ui.kit.camera import ART, Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.sprites import sprite

_MOST_POINTS = 5000  # a longer route is drawn through every few of its tiles


def _bends(points: Ints) -> Ints:
    turns = np.diff(points, 2, axis=0).any(axis=1)
    return points[np.concatenate(([True], turns, [True]))]


def ribbon(canvas: Canvas, camera: Camera, route: Ints, colour: theme.Colour) -> None:
    view = camera.visible.inflate(2, 2)
    x, y = route[:, 0], route[:, 1]
    seen = np.flatnonzero((x >= view.left) & (x < view.right) & (y >= view.top) & (y < view.bottom))
    skip = 1 + len(seen) // _MOST_POINTS
    stretches = np.split(seen[::skip], np.flatnonzero(np.diff(seen[::skip]) != skip) + 1)
    lines = [
        ((_bends(route[part]) + 0.5) * camera.size + camera.origin).tolist() for part in stretches if len(part) > 1
    ]
    width = int(max(camera.size / 7, min(camera.size / 2, 2))) | 1  # an even width would sit off centre
    for ink, thickness in ((theme.INK, width + 2 * canvas.thickness(1)), (colour, width))[camera.size < 12 :]:
        for line in lines:
            pygame.draw.lines(canvas.surface, ink, False, line, thickness)
            for point in line if camera.size >= 12 else ():
                pygame.draw.aacircle(canvas.surface, ink, point, thickness // 2)


def _side(canvas: Canvas, camera: Camera) -> float:
    return max(camera.size * 0.78, ART * canvas.scale)  # with its ring, it stays within a large tile


def figure(
    canvas: Canvas,
    camera: Camera,
    name: str,
    point: Sequence[float],
    ring: theme.Colour | None = None,
    flipped: bool = False,
) -> None:
    centre, side = camera.middle(point), _side(canvas, camera)
    if camera.area.collidepoint(centre):  # a marker larger than its tile must not hang over the edge of the view
        centre = Rect(0, 0, side * 1.24, side * 1.24).move_to(center=centre).clamp(camera.area).center
    if ring:
        pygame.draw.aacircle(canvas.surface, theme.INK, centre, side * 0.62)
        pygame.draw.aacircle(canvas.surface, ring, centre, side * 0.58, max(1, round(side / 14)))
    image = sprite(name, side / ART, flipped=flipped)
    canvas.surface.blit(image, image.get_rect(center=centre))


def tag(canvas: Canvas, camera: Camera, label: str, point: Sequence[float]) -> None:
    x, y = camera.middle(point)
    if camera.area.collidepoint(x, y):
        box = Rect(0, 0, canvas.measure(label, theme.KEYCAP) + 12, 17)
        middle, bottom = canvas.units((x, y - _side(canvas, camera) * 0.66))
        box.midbottom = round(middle), round(bottom)
        room = Rect(canvas.units(camera.area.topleft), canvas.units(camera.area.size))
        if box.top < room.top:
            box.top = round(max(bottom + 1.32 * _side(canvas, camera) / canvas.scale, room.top + 1.3 * ART))
        box.clamp_ip(room)
        canvas.box(box, theme.BONE, theme.INK, 1)
        canvas.text(label, box.center, theme.KEYCAP, theme.INK, "center")


def brackets(canvas: Canvas, camera: Camera, point: Sequence[float], colour: theme.Colour) -> None:
    (x, y), reach = camera.middle(point), max(camera.size / 2, 6 * canvas.scale)
    for ink, width in (theme.INK, 4), (colour, 2):
        for dx, dy in (-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach):
            corner = (x + dx / 2, y + dy), (x + dx, y + dy), (x + dx, y + dy / 2)
            pygame.draw.lines(canvas.surface, ink, False, corner, canvas.thickness(width))


def in_view(camera: Camera) -> tuple[slice, slice]:
    """The [y, x] slices of the tiles that can be seen."""
    view = camera.visible.clip(Rect(0, 0, camera.width, camera.height))
    return slice(view.top, view.bottom), slice(view.left, view.right)


def chosen_points(camera: Camera, chosen: Bools) -> list[tuple[int, int]]:
    """The tiles that are true in an array cut to `in_view`."""
    rows, columns = in_view(camera)
    return [(columns.start + x, rows.start + y) for y, x in np.argwhere(chosen).tolist()]


def scatter(canvas: Canvas, camera: Camera, image: pygame.Surface, chosen: Bools) -> None:
    """A copy of `image` on each tile that is true in an array cut to `in_view`."""
    rows, columns = in_view(camera)
    middles = (np.argwhere(chosen)[:, ::-1] + np.array([columns.start, rows.start]) + 0.5) * camera.size
    corners = (middles + camera.origin - np.array(image.size) / 2).round().tolist()
    canvas.surface.fblits([(image, corner) for corner in corners])
