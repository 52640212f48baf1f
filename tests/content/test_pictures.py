import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from game.content.files.field_picture import field_picture
from game.nav import distance_field
from tests.content.samples import CONTEST, converted, maze, source

CAVE = "@..#\n##.#\n>...\n"


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)


def tile_colours(text, **options):
    """The colour in the middle of each tile of a picture whose tiles are all one size."""
    image, (rows, columns) = pixels(converted(text, "png", **options).data), source(text).grid.board.passable.shape
    side = image.shape[1] // (columns + 2)
    return image[side * 3 // 2 :: side, side * 3 // 2 :: side][:rows, :columns]


def test_a_png_shows_each_wall_and_the_solution_only_if_asked():
    def red(colours):
        return np.argwhere(colours[..., 0] - colours[..., 1] > 100)[:, ::-1].tolist()

    assert np.array_equal(tile_colours(CAVE).max(axis=2) > 60, source(CAVE).grid.board.passable)
    assert red(tile_colours(CAVE)) == []
    assert red(tile_colours(CAVE, solution=True)) == [[1, 0], [2, 0], [2, 1], [1, 2], [2, 2]]


@pytest.mark.parametrize("text", [CAVE, CONTEST, maze(7, 5)])
def test_an_svg_covers_exactly_the_walls(text):
    passable = source(text).grid.board.passable
    outline = ElementTree.fromstring(converted(text, "svg").data).find(".//*[@id='walls']").get("d")
    boxes = np.array([re.findall(r"\d+", box)[:4] for box in outline.split("z")[:-1]], int)
    widths = [10, 10] if text == CAVE else [2, 14]
    edges = [0, *np.cumsum(np.resize(widths, max(passable.shape)))]
    covered = np.zeros_like(passable)
    for left, top, right, bottom in np.searchsorted(edges, boxes):
        covered[top:bottom, left:right] = True
    assert np.array_equal(covered, ~passable)


def test_an_svg_is_an_a4_page_with_the_solution_only_if_asked():
    plain, solved = (ElementTree.fromstring(converted(CAVE, "svg", solution=on).data) for on in (False, True))
    assert (plain.get("width"), plain.get("height")) == ("297mm", "210mm")
    assert plain.find(".//*[@id='solution']") is None
    assert solved.find(".//*[@id='solution']").get("points") == "5,5 25,5 25,25 5,25"


@pytest.mark.parametrize("target", ["png", "svg"])
@pytest.mark.parametrize("text", ["@#>", "###"])
def test_a_maze_with_no_solution_is_drawn_without_one(text, target):
    result = converted(text, target, solution=True)
    assert result.data == converted(text, target).data
    assert "no path" in result.remarks[0]


def test_a_field_fades_with_distance():
    board = source("....#.").grid.board
    image = pixels(field_picture(board.passable, distance_field(board, [(0, 0)])))
    source_tile, near, middle, far, wall, unreached = image[24, 24::48].sum(axis=1)
    assert source_tile > near > middle > far > wall
    assert unreached not in (far, wall)
