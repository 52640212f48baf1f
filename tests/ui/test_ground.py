"""The lit ground."""

import numpy as np
import pygame
import pytest

from game.ui.board import patterns
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas


@pytest.mark.parametrize("material", [patterns.PLAIN, patterns.WALL, patterns.WATER])
def test_masks_that_share_a_pattern_look_the_same(material):
    for mask, shared in enumerate(patterns.MASKS[material].tolist()):
        assert np.array_equal(*(patterns.pattern(material, one, 1, -1, "cellars") for one in (mask, shared)))


def painted(**layers):
    canvas, camera = Canvas(pygame.Surface((1280, 720))), Camera(16, 9)
    camera.place(canvas, canvas.rect)
    paint_ground(canvas.surface, camera, Ground(np.ones((9, 16), bool), **layers))
    return pygame.surfarray.array3d(canvas.surface).astype(int), camera


def test_light_fades_with_height_in_its_owners_colour():
    pixels, camera = painted(heights=np.tile(np.arange(16, dtype=np.int32), (9, 1)), basins=np.zeros((9, 16), np.int32))
    squares = [camera.square((x, 4)) for x in range(0, 16, 4)]
    red, _, blue = np.array([pixels[at.left : at.right, at.top : at.bottom].mean((0, 1)) for at in squares]).T
    assert (np.diff(red) < 0).all() and (red > blue).all()


def test_water_has_two_frames_and_dry_floor_one():
    for wet in True, False:
        first, second = (painted(water=np.full((9, 16), wet), frame=frame)[0] for frame in (0, 1))
        assert np.array_equal(first, second) != wet
