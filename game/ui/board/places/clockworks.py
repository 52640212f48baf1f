"""The Clockworks: riveted steel between iron housings, hung in a furnace-lit engine of gears and steam."""

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.ui.board import craft
from game.ui.board.craft import FACE, FRAMES, SHEET, blank, clouds, cover, grain, picture, put, roll, tones
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, Colour, mix, rgb

_STEEL, _DULL_STEEL, _IRON, _GIRDER = rgb("7C858F"), rgb("737C87"), rgb("1B1A22"), rgb("3A3B4A")
_BRASS, _COPPER, _SOOT, _FURNACE = rgb("CE9C3C"), rgb("A85630"), rgb("100C0C"), rgb("5E2208")
_TARNISH = rgb("7C622C")  # on walls, where bright brass would be taken for amber
_DIAL = rgb("F3E7C0")
_KERB = 8


@screen_cache(1)
def _floor() -> Surface:
    y, x = np.indices((SHEET, SHEET))
    across, down = x % ART, y % ART
    light = (
        0.97 + 0.06 * clouds(1, 8, 84) + 0.12 * ((across == 0) | (down == 0)) - 0.1 * ((across == 26) | (down == 26))
    )
    tread = (roll(x // ART, y // ART) % 3 == 0) & (abs(across - 13) < 9) & (abs(down - 13) < 9)
    studs = tread & ((across + down // 3 % 2 * 2) % 4 < 2) & (down % 3 == 0)
    rivets = np.isin(across, (3, 23)) & np.isin(down, (3, 23))
    light += 0.07 * studs - 0.07 * np.roll(studs, 1, 0) + 0.4 * rivets - 0.3 * np.roll(rivets, 1, 0)
    light[(across == ART - 1) | (down == ART - 1)] = 0.55
    return picture(
        np.where(((x // ART + y // ART) % 2 == 0)[..., None], tones(_STEEL, light), tones(_DULL_STEEL, light))
    )


@screen_cache(1)
def _top() -> Surface:
    y, x = np.indices((SHEET, SHEET)) % ART
    light = 1 + 0.25 * clouds(2, 12, 12) + 0.15 * (grain(3) > 0.92) + 0.6 * ((x == 0) | (y == 0))
    light[(x == ART - 1) | (y == ART - 1)] = 0.5
    colours = tones(_IRON, light)
    colours[(y == 3) & (x % 7 == 3) | np.isin(x, (3, 24)) & (y % 7 == 3)] = _TARNISH
    return picture(colours)


def _pipe(length: int, metal: Colour, lights: tuple[float, ...]) -> Surface:
    return picture(tones(metal, np.array(lights)[:, None].repeat(length, 1)))


def _face(variant: int) -> Surface:
    image = picture(tones(_GIRDER, np.linspace(0.95, 0.55, FACE)[:, None].repeat(ART, 1)))
    if variant % 4 == 0:  # a furnace grate
        image.fill(INK, (4, 2, 20, 7))
        for left in range(5, 23, 3):
            image.fill(rgb("9C3414"), (left, 3, 2, 5))
            image.fill(rgb("E0641E"), (left, 6, 2, 2))
    else:
        image.blit(_pipe(ART, _COPPER, (1, 0.75, 0.5, 0.15)), (0, 4))
        image.fill(_TARNISH, (3 + variant % 3 * 10, 3, 2, 5))
        if variant % 7 == 1:
            put(image, _gauge(4, variant), center=(14, 5))
    return image


def _gauge(radius: int, frame: int) -> Surface:
    distance, _ = craft.polar(radius)
    image = picture(np.where((distance < radius - 1)[..., None], _DIAL, _TARNISH), distance < radius)
    needle = Vector2(0, 2 - radius).rotate((35, 60, 45, 75)[frame % FRAMES])
    pygame.draw.line(image, rgb("A81F30"), (radius - 1, radius), Vector2(radius - 0.5) + needle)
    return craft.outlined(image)


@screen_cache(96)
def _gear(radius: int, metal: Colour, frame: int) -> Surface:
    """The rim turns by one tooth in a loop; the spokes stay, or they would jump when it starts again."""
    distance, angle = craft.polar(radius)
    teeth, depth, spokes = 5 + radius * 2 // 5, min(4, 1 + radius // 5), 4 + radius % 3
    tooth = (angle / (2 * np.pi) * teeth - frame / FRAMES) % 1
    rim, hub = radius - depth, max(2.5, radius / 4)
    solid = (distance < rim) | (distance < radius) & (abs(tooth - 0.5) < 0.32 - 0.12 * (distance - rim) / depth)
    off_spoke = abs(((angle + radius) * spokes / (2 * np.pi)) % 1 - 0.5) * 2 * np.pi / spokes * distance
    inner = rim - max(2, radius / 6)
    if radius > 8:
        solid &= ~((distance > hub) & (distance < inner) & (off_spoke > 0.6 + radius / 18))
    solid &= distance > hub * 0.42
    padded = np.pad(solid, 1)
    light = 0.84 - 0.1 * np.rint(np.sin(angle + 0.8) * distance / radius * 1.4)
    if radius > 14:
        light -= 0.17 * ((abs(distance - (rim + inner) / 2) < 0.5) | (abs(distance - hub + 1) < 0.5))
    light[~padded[2:, 1:-1] | ~padded[1:-1, 2:]] = 0.52
    light[~padded[:-2, 1:-1] | ~padded[1:-1, :-2]] = 1.08
    return craft.outlined(picture(tones(metal, light), solid), _SOOT)


@screen_cache(2 * FRAMES)
def _train(mirrored: bool, frame: int) -> Surface:
    image = blank(24, 14)
    put(image, _gear(6, _TARNISH, frame), center=(7, 7))
    put(image, _gear(5, craft.shade(_COPPER, 0.65), -frame % FRAMES), center=(17, 8))
    return pygame.transform.flip(image, mirrored, False)


def _ornament(number: int, roomy: bool, frame: int) -> Surface | None:
    if roomy:
        return _gear(19, _TARNISH if number % 2 else craft.shade(_COPPER, 0.62), frame)
    return _train(number % 2 == 0, frame) if number % 5 < 2 else None


@screen_cache(FRAMES)
def _clock(frame: int) -> Surface:
    distance, angle = craft.polar(32)
    colours = tones(_DIAL, 1.04 - craft.stepped((distance / 30) ** 2, 4) * 0.2) - tones((0, 8, 40), distance / 30)
    colours[abs(distance - 17) < 0.5] *= 0.88
    off_hour = abs((angle * 6 / np.pi + 0.5) % 1 - 0.5) * np.pi / 6 * distance
    colours[(off_hour < 0.8) & (abs(distance - 23) < 2.6)] = rgb("4A3418")
    for reach, light in (27.5, 0.45), (28.5, 1.15), (30, 0.9), (31, 0.6):
        colours[distance > reach] = craft.shade(_BRASS, light)
    image, middle = picture(colours, distance < 32), Vector2(32)
    for turn, length, width in (238, 21, 2), (105, 13, 3):
        pygame.draw.line(image, rgb("2A1C10"), middle, middle + Vector2(0, -length).rotate(turn), width)
    pygame.draw.line(image, rgb("A81F30"), middle, middle + Vector2(0, 20).rotate((-9, 0, 9, 0)[frame]))
    pygame.draw.circle(image, _BRASS, middle, 3)
    return craft.outlined(image, _SOOT)


@screen_cache(2 * FRAMES)
def _steam(lean: int, frame: int) -> Surface:
    """It rises from the middle of the bottom edge. Each puff takes the place of the next in a loop."""
    image = blank(64, 48)
    for puff in reversed(range(8)):
        risen = (puff + frame / FRAMES) / 8
        radius, centre = 2 + 9 * risen, Vector2(32 + lean * (16 * risen**2 + 2 * np.sin(risen * 14)), 46 - 36 * risen)
        cloud = blank(*image.size)
        for lobe in -0.6, 0.6, 0:
            at = centre + Vector2(lobe, -0.3 if lobe else 0.1) * radius
            pygame.draw.circle(cloud, rgb("A9B0C2"), at, radius * 0.75)
            pygame.draw.circle(cloud, rgb("EEF1F7"), at - (1, 1), radius * 0.6)
        cloud.set_alpha(round(235 * (1 - risen**1.5)))
        image.blit(cloud)
    return image


def _engine(surface: Surface, room: Rect, frame: int) -> None:
    """Gears behind gears, dimmer the further they are from the room."""
    view = surface.get_clip()
    surface.fill(_SOOT, view)
    for step in range(8):
        top = room.bottom - 24 * (8 - step)
        glow = craft.band(surface, top, 24 if step < 7 else max(0, view.bottom - top))
        surface.fill(mix(_SOOT, _FURNACE, (step + 1) / 8), glow.clip(view))
    near = room.inflate(150, 150)
    for column, row, x, y in craft.lattice(view, room.topleft, (58, 58), 40):
        if not room.inflate(-60, -60).collidepoint(x, y):
            number, turn = roll(column, row), (frame if (column + row) % 2 else -frame) % FRAMES
            metal = rgb("20202A") if near.collidepoint(x, y) or number % 3 else craft.shade(_TARNISH, 0.6)
            put(surface, _gear((26, 34)[number % 2], metal, turn), center=(x + number % 13, y + number % 17))
    sizes = (21, _COPPER), (26, _BRASS), (18, _COPPER), (33, _BRASS), (22, _COPPER), (19, _BRASS)
    for start, way, length in (
        (Vector2(room.centerx + 32, room.top - 30), Vector2(1, 0), room.w // 2 + 10),
        (Vector2(room.centerx - 32, room.top - 30), Vector2(-1, 0), room.w // 2 + 10),
        (Vector2(room.left - 33, room.top - 4), Vector2(0, 1), room.h + 20),
        (Vector2(room.right + 33, room.top - 4), Vector2(0, 1), room.h + 20),
        (Vector2(room.left, room.bottom + 30), Vector2(1, 0), room.w),
    ):
        along, number, reach = 0, length + int(start.x > room.centerx) * 3, view.inflate(70, 70)
        while along < length:
            radius, metal = sizes[number % len(sizes)]
            x, y = map(round, start + way * (along + radius) + way.rotate(90) * (5 if number % 2 else -5))
            if reach.collidepoint(x, y):
                turn = (frame if number % 2 else -frame) % FRAMES
                put(surface, _gear(radius, craft.shade(metal, 0.8), turn), center=(x, y))
            along, number = along + 2 * radius - 4, number + 1


def _surround(surface: Surface, room: Rect, frame: int) -> None:
    view = surface.get_clip()
    _engine(surface, room, frame)
    put(surface, craft.halo(_BRASS, 48, 0.6), center=(room.centerx, room.top - 28))
    put(surface, _clock(frame), center=(room.centerx, room.top - 28))
    craft.rings(surface, room, INK, _GIRDER, *[craft.shade(_GIRDER, 0.7)] * (_KERB - 4), _GIRDER, INK)
    girders = room.inflate(_KERB + 1, _KERB + 1)
    reach = girders.clip(view)
    for _, x in craft.posts(reach.left, reach.right, room.left + 3, 7):
        surface.set_at((x, girders.bottom - 1), _TARNISH)
    for _, y in craft.posts(reach.top, reach.bottom, room.top + 3, 7):
        for x in girders.left, girders.right - 1:
            surface.set_at((x, y), _TARNISH)
    main = Rect(room.left - 11, room.top - 8, room.w + 22, 7)
    cover(surface, _pipe(ART * 4, _COPPER, (0.1, 0.9, 1.25, 0.9, 0.7, 0.45, 0.1)), main, main.topleft)
    for joint, x in craft.posts(view.left, view.right, room.centerx, 37, 37):
        if main.left < x < main.right:
            if joint % 12 in (4, 10):
                put(surface, _steam(1 if joint > 0 else -1, (frame + joint) % FRAMES), midbottom=(x, main.top))
            put(surface, _fitting(joint % 12 in (2, 9), frame), center=(x, main.centery - 1))
    for lean, x, share in (-1, room.left - _KERB - 2, 0.7), (1, room.right + _KERB + 2, 0.45):
        y = room.top + round(room.h * share)
        put(surface, _steam(lean, frame), midbottom=(x + lean, y))
        put(surface, _fitting(False, 0), midtop=(x, y - 2))


@screen_cache(2 * FRAMES)
def _fitting(has_gauge: bool, frame: int) -> Surface:
    collar = craft.drawn("Bba " * 7, B=craft.shade(_BRASS, 1.25), b=_BRASS, a=_TARNISH)
    return _gauge(5, frame) if has_gauge else craft.outlined(collar)


CLOCKWORKS = Place(_STEEL, _IRON, rgb("4A4C5E"), _floor, _top, _face, _ornament, _surround)
