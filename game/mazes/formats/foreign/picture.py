"""Mazes in pictures of two colours. A tile is a block of the picture, whatever its size in pixels."""

import io
import re
import warnings

import numpy as np

from game.files import Document, UnclearWallError
from game.kernels import Bools, Ints
from game.mazes.formats.foreign.border import doors, is_walled_maze, may_be_open_ground
from game.mazes.formats.foreign.ends import NO_ENDS, grid_of
from game.mazes.formats.grid import Grid

MAX_PIXELS = 2**26
_FORMATS = "PNG", "GIF", "BMP", "JPEG", "PPM", "WEBP"
_SIGNATURE = re.compile(rb"(?s)\x89PNG|GIF8[79]a|BM.{4}\0{4}|\xff\xd8\xff|P[1-6]\s+(?:#.*?\n\s*)*\d+\s+\d|RIFF.{4}WEBP")
_WALLS = "black", "white"


def read(document: Document) -> Grid | None:
    """None if the file is not a picture."""
    if not _SIGNATURE.match(document.data[:512]):
        return None
    named = (document.wall or "").lower()
    if named and named not in _WALLS:
        raise document.error(f"the wall of a picture is black or white, not {document.wall!r}")
    dark, light = _dark_and_light(document)
    if not named and not (dark | light).all():
        raise UnclearWallError("there are colours beside black and white", _WALLS, document.path)
    wall = named or ("white" if _has_light_walls(dark) else "black")
    floor = ~_in_blocks(_without_margin(dark if wall == "black" else light))
    reading = f"a picture of {dark.shape[1]}x{dark.shape[0]} pixels as {floor.shape[1]}x{floor.shape[0]} tiles"
    return grid_of(floor, NO_ENDS, "picture", f"{reading}, with {wall} for wall")


def _dark_and_light(document: Document) -> tuple[Bools, Bools]:
    """A pixel of some third colour is neither. What is transparent is white."""
    from PIL import Image

    too_large = f"a picture may have {MAX_PIXELS:,} pixels at most"
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(document.data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if image.mode.startswith(("I", "F")) or (image.mode in ("1", "L") and not image.has_transparency_data):
                grey, vivid = np.asarray(image.convert("L") if image.mode == "1" else image), np.False_
            else:
                flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
                red, green, blue = (np.asarray(flat.getchannel(band)) for band in "RGB")
                chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
                grey, vivid = np.asarray(flat.convert("L")), (chroma > 80) & (flat.getcolors(2) is None)
    except Image.DecompressionBombError:
        raise document.error(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise document.error("this picture is damaged: its bytes cannot be decoded") from None
    low, high = float(grey.min()), float(grey.max())
    if low == high:
        raise document.error("this picture is all one colour, so there is no maze in it")
    # Smoothing leaves a fringe of grey along each wall. Grey that fills an area is a third colour.
    grey_area = (grey > low + (high - low) / 4) & (grey < high - (high - low) / 4)
    other = vivid | (grey_area & bool(_is_area(grey_area) or grey_area.mean() > 0.2))
    dark = grey < (low + high) / 2
    return dark & ~other, ~dark & ~other


def _is_area(marked: Bools) -> bool:
    rows = marked[:-2] & marked[1:-1] & marked[2:]
    return bool((rows[:, :-2] & rows[:, 1:-1] & rows[:, 2:]).any())


def _has_light_walls(dark: Bools) -> bool:
    """Only where the light encloses the dark as a wall does, and is not just the paper round it."""
    blocks = _in_blocks(dark)
    return is_walled_maze(blocks, connected=True) and not may_be_open_ground(blocks) and _is_unframed(blocks)


def _is_unframed(dark: Bools) -> bool:
    gaps = doors(~_cropped(dark))
    return gaps is None or len(gaps) > 2 or dark.shape == _cropped(dark).shape


def _cropped(ink: Bools) -> Bools:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else ink


def _without_margin(walls: Bools) -> Bools:
    """The paper round a walled maze is no way from one door to the other. Round scattered obstacles it is floor."""
    inner = _cropped(walls)
    return inner if doors(~inner) is not None and not inner.all() else walls


def _in_blocks(pixels: Bools) -> Bools:
    down, across = _runs(pixels), _runs(pixels.T)
    blocks: Bools = pixels[np.ix_(np.cumsum(down) - down, np.cumsum(across) - across)]
    if _alternates(down) and _alternates(across):  # thin walls and wide cells
        return blocks
    runs = np.concatenate((down, across))
    unit = float(np.gcd.reduce(runs))
    if runs.min() >= 4:  # it may have been enlarged by a factor that is not whole
        usual = float(runs[runs < 1.5 * runs.min()].mean())
        unit = usual if np.abs(runs - np.round(runs / usual) * usual).max() <= 1 else unit
    return blocks.repeat(np.round(down / unit).astype(int), 0).repeat(np.round(across / unit).astype(int), 1)


def _runs(pixels: Bools) -> Ints:
    """The heights of the bands in which each row is like the last."""
    changes = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1)) + 1
    return np.diff(changes, prepend=0, append=len(pixels)).astype(np.int32)


def _alternates(runs: Ints) -> bool:
    if len(runs) < 5 or len(runs) % 2 == 0:
        return False
    walls, cells = runs[::2], runs[1::2]
    slack = 1 if cells.min() >= 4 else 0
    return bool(np.ptp(walls) <= slack and np.ptp(cells) <= slack)
