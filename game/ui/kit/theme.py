"""Colours and type styles. The palette itself is in `assets/sprites.toml`."""

from typing import NamedTuple

from game.resources import sprite_sheet

Colour = tuple[int, int, int]

SHEET = sprite_sheet()


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


PALETTE = {letter: rgb(code) for letter, code in SHEET["palette"].items()}
INK, STONE1, STONE2, STONE3, STONE4, STONE5, STONE6 = (PALETTE[letter] for letter in "k123456")
WHITE, BONE, BONE_MID, BONE_DARK = (PALETTE[letter] for letter in "wbcd")
DANGER, DANGER_DARK, GREEN, GREEN_DARK, RUST = (PALETTE[letter] for letter in "xXghr")
WATER_DEEP, WATER, FOAM = (PALETTE[letter] for letter in "uvV")
AMBER, AQUA, VIOLET = (PALETTE[letter] for letter in "ATI")
EMBER = rgb("#FFA23A")
BLUEPRINT, BLUEPRINT_LINE = rgb("#17407C"), rgb("#DDF0FF")  # for whatever has not happened, and for nothing else
MUTED = mix(STONE5, STONE6, 0.3)  # secondary text


class Slot(NamedTuple):
    """How one light looks. It has a shape as well as a hue, so that colour is never the only cue."""

    shape: str
    main: Colour
    dark: Colour
    floor_ramp: tuple[Colour, ...]  # far to near


SLOTS = tuple(
    Slot(slot["shape"], PALETTE[slot["P"]], PALETTE[slot["p"]], tuple(map(rgb, slot["floor_ramp"])))
    for slot in SHEET["slots"]
)


class Style(NamedTuple):
    size: float
    weight: int = 400
    display: bool = False  # the engraved face of titles
    capitals: bool = False  # spaced-out upper case
    fixed: bool = False  # every character as wide as the next


TITLE = Style(21, 700, display=True)
HEADING = Style(18, 700, display=True)
BODY = Style(16)
STRONG = Style(16, 600)
SMALL = Style(14)
SMALL_STRONG = Style(14, 600)
LABEL = Style(12, 600, capitals=True)
KEYCAP = Style(12, 600)
NUMBER = Style(20, 700)
CODE = Style(13, fixed=True)

BAR = 48  # height of the top and bottom bars
COLUMN = 328  # width of the right-hand column
GAP = 8
