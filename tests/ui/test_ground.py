"""The ground: stone, scenery, basins and the dark."""

import itertools

import numpy as np
import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.rules.terrain import CRACKED, FLOOR, WALL
from game.ui.board.basins import Lamp
from game.ui.board.framing import Framing
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import SLOTS

ACTS = "cellars", "ossuary", "clockworks"
UNPAINTED = 255, 0, 255
LUMA = 0.299, 0.587, 0.114
pytestmark = pytest.mark.usefixtures("window")


def hall(width=15, height=11):
    return np.pad(np.full((height - 2, width - 2), FLOOR, np.uint8), 1, constant_values=WALL)


def everywhere(value):
    return np.full((11, 15), value)


class Picture:
    """A board in a view as large as a battle's at 1280x720."""

    def __init__(self, tiles=None, units=None, centre=None, **layers):
        tiles = hall() if tiles is None else tiles
        canvas, self.camera = Canvas(pygame.Surface((1280, 720))), Camera(*tiles.shape[::-1], units)
        canvas.surface.fill(UNPAINTED)
        Framing(self.camera, tiles)
        self.camera.place(canvas, pygame.Rect(0, 0, 936, 624))
        self.camera.look_at(centre or self.camera.centre)
        paint_ground(canvas.surface, self.camera, Ground(tiles, **layers))
        self.surface = canvas.surface
        self.pixels = self.within(self.camera.area)

    def within(self, rect):
        return pygame.surfarray.array3d(self.surface.subsurface(rect)).astype(int)

    def tile(self, x, y):
        return self.within(self.camera.square((x, y)))

    def colour(self, x, y):
        return self.tile(x, y).mean((0, 1))


def test_a_held_floor_fills_the_view_at_twice_the_size_of_the_art():
    camera = Picture().camera
    assert (camera.size, camera.pixel((1, 1))) == (56, (104, 92))


@pytest.mark.parametrize("scenery", [*ACTS, "plain"])
@pytest.mark.parametrize("size", [(3, 3), (15, 11), (5, 41), (61, 9), (201, 201), (1501, 901)])
def test_the_whole_view_is_painted_and_nothing_else(scenery, size):
    picture = Picture(hall(*size), scenery=scenery)
    assert not (picture.pixels == UNPAINTED).all(2).any()
    assert (picture.within((936, 0, 8, 720)) == UNPAINTED).all()


@pytest.mark.parametrize("scenery", ACTS)
def test_scenery_loops_in_four_frames_and_dry_floor_keeps_still(scenery):
    for one, other in itertools.combinations([Picture(scenery=scenery, frame=frame) for frame in range(4)], 2):
        assert not np.array_equal(one.pixels, other.pixels)
        assert np.array_equal(one.tile(1, 1), other.tile(1, 1))


@pytest.mark.parametrize("scenery", ACTS)
def test_a_tint_keeps_the_stones_brightness_however_far_the_light_is(scenery):
    bare = Picture(scenery=scenery).tile(7, 5)[:16]  # clear of the glyph
    for slot in range(len(SLOTS)):
        tinted = Picture(scenery=scenery, basins=everywhere(slot)).tile(7, 5)[:16]
        assert abs(((tinted - bare) @ LUMA).mean()) < 4 < abs(tinted - bare).max()


def test_a_ridge_has_each_lights_colour_on_its_own_side():
    basins = everywhere(0)
    basins[:, 7:] = 4
    picture = Picture(basins=basins, scenery="cellars")
    assert tuple(picture.tile(6, 5)[-4, 28]) == SLOTS[0].main
    assert tuple(picture.tile(7, 5)[3, 28]) == SLOTS[4].main


def test_a_pool_keeps_to_its_basin_and_a_flare_widens_it():
    basins = everywhere(0)
    basins[:, 8:] = 1
    unlit, lit, flared = (
        Picture(basins=basins, lamps=lamps) for lamps in ([], [Lamp((6, 5), 0)], [Lamp((6, 5), 0, True)])
    )

    def reached(picture):
        return [x for x in range(1, 14) if not np.array_equal(picture.tile(x, 5), unlit.tile(x, 5))]

    assert (reached(lit), reached(flared)) == ([4, 5, 6, 7], [3, 4, 5, 6, 7])


@pytest.mark.parametrize("scenery", ACTS)
@pytest.mark.parametrize("size", [(15, 11), (80, 50), (150, 100)])
def test_floor_walls_cracks_and_water_are_told_apart(scenery, size):
    tiles, (water, rising) = hall(*size), np.zeros((2, *size[::-1]), bool)
    tiles[5, 4], tiles[5, 6], water[5, 8], rising[5, 10] = WALL, CRACKED, True, True
    picture = Picture(tiles, water=water, rising=rising, scenery=scenery)
    for one, other in itertools.combinations(range(2, 11, 2), 2):
        assert abs(picture.tile(one, 5) - picture.tile(other, 5)).mean() > 15


def test_floor_in_the_outer_ring_is_not_hidden_by_scenery():
    tiles = hall()
    tiles[5, 0] = FLOOR
    red, green, blue = Picture(tiles, scenery="ossuary").colour(0, 5)
    assert max(red, green, blue) < 80


@pytest.mark.parametrize("scenery", ACTS)
def test_scrolling_moves_the_picture_and_changes_nothing_in_it(scenery):
    tiles = np.where(np.random.default_rng(1).random((60, 60)) < 0.7, WALL, hall(60, 60))
    one, other = (Picture(tiles, 28, (x, 0), scenery=scenery).pixels for x in (30, 33))
    assert np.array_equal(one[3 * 28 :], other[: -3 * 28])


@pytest.mark.parametrize("scenery", ACTS)
def test_the_dark_gives_nothing_away_and_is_not_black(scenery):
    known, tiles, basins = everywhere(False), hall(), everywhere(0)
    known[:, :7] = True
    open_hall = Picture(tiles, known=known, basins=basins, scenery=scenery)
    tiles[1:-1:2, 7:-1], basins[:, 7:] = WALL, 1
    assert np.array_equal(open_hall.pixels, Picture(tiles, known=known, basins=basins, scenery=scenery).pixels)
    assert open_hall.colour(10, 5) @ LUMA > 25


def test_in_the_dark_the_view_grows_with_what_is_known():
    camera, known = Camera(101, 101), np.zeros((101, 101), bool)
    known[40:60, 30:70] = True
    framing = Framing(camera, hall(101, 101), known)
    assert camera.bounds == (28.5, 38.5, 43, 23)
    known[60:80, 30] = True
    framing.follow(known, 0.05)
    assert framing.is_moving and 23 < camera.bounds.h < 43
    framing.follow(known, 1)
    framing.follow(known, 0)
    assert not framing.is_moving and camera.bounds.h == 43


@settings(suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from([*ACTS, "plain"]),
    st.tuples(st.integers(1, 70), st.integers(1, 70)),
    st.tuples(st.integers(1, 500), st.integers(1, 400)),
    st.none() | st.floats(1, 96),
)
def test_any_board_fills_any_view(scenery, shape, size, units):
    rng = np.random.default_rng(shape)
    tiles, (water, rising, known) = rng.integers(0, 4, shape, np.uint8), rng.random((3, *shape)) < 0.5
    canvas, camera = Canvas(pygame.Surface((1280, 720))), Camera(*shape[::-1], units)
    canvas.surface.fill(UNPAINTED)
    camera.place(canvas, pygame.Rect((0, 0), size))
    basins, lamps = rng.integers(-1, len(SLOTS), shape), [Lamp((0, 0), 0, True)]
    ground = Ground(tiles, None, basins, water, rising, scenery, known, lamps=lamps)
    paint_ground(canvas.surface, camera, ground)
    assert not (pygame.surfarray.array3d(canvas.surface.subsurface(camera.area)) == UNPAINTED).all(2).any()


def test_a_wash_fades_with_height():
    picture = Picture(heights=np.tile(np.arange(15), (11, 1)), basins=everywhere(0))
    assert (np.diff([picture.colour(x, 5)[0] for x in (2, 5, 8, 12)]) < 0).all()
