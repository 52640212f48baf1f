"""Which font draws each character: ours, or one of the system's for a script that ours lacks."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

import pygame

from game.resources import font_file
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import Style

_LAST_LATIN = "\u017f"  # the display face stops here
_NO_CHARACTER = "\uffff"  # every font draws this as it draws whatever else it lacks
_PROBE_SIZE, _BLOCK = 48, 64  # pixels; characters
# Tried before the rest, since each sits well beside our own face and has both Chinese and Japanese.
_PREFERRED = "notosanscjkjp", "sourcehansans", "wenquanyimicrohei", "microsoftyahei", "pingfangsc", "hiraginosansgb"


@screen_cache(48)
def _own_font(size: int, weight: int, display: bool, fixed: bool = False) -> pygame.Font:
    file = font_file("Cinzel") if display else font_file("IBM Plex Mono" if fixed else "Fira Sans", weight)
    if not file:
        return pygame.Font(None, round(size * 1.3))  # pygame's own, which is then about as wide as ours
    font = pygame.Font(file, size)
    if display:
        font.bold = True
    return font


@screen_cache(16)
def _system_font(family: str, size: int, bold: bool) -> pygame.Font:
    return pygame.font.SysFont(family, size, bold)


def _has(font: pygame.Font, character: str) -> bool:
    found, missing = font.metrics(character + _NO_CHARACTER)
    return found is not None and found != missing


@cache
def _families() -> list[str]:
    """Listing the system's fonts is slow, so it waits for a character that needs one."""
    return sorted(pygame.font.get_fonts(), key=lambda name: (name not in _PREFERRED, "sans" not in name, name))


@lru_cache(maxsize=4096)
def _block_in(family: str, block: int) -> str:
    """The characters that a font has of one block. A name's are mostly neighbours, so few fonts are opened twice."""
    try:
        font = pygame.font.SysFont(family, _PROBE_SIZE)
        if font.get_height() > 2 * _PROBE_SIZE:  # pictures of one fixed size, such as emoji
            return ""
        return "".join(filter(lambda one: _has(font, one), map(chr, range(block * _BLOCK, (block + 1) * _BLOCK))))
    except (OSError, pygame.error):  # a damaged font
        return ""


@lru_cache(maxsize=4096)
def _family_for(character: str) -> str | None:
    """None for our own, which also draws the box for a character that no font has."""
    if character <= _LAST_LATIN or not character.isprintable() or _has(_own_font(_PROBE_SIZE, 400, False), character):
        return None
    return next((family for family in _families() if character in _block_in(family, ord(character) // _BLOCK)), None)


def main_font(text: str, style: Style, scale: float) -> pygame.Font:
    """Ours, which sets the height and the baseline of a line."""
    display = style.display and max(text.replace("\u200a", ""), default=" ") <= _LAST_LATIN
    return _own_font(_pixels(style, scale), style.weight, display, style.fixed)


def runs(text: str, style: Style, scale: float) -> Iterator[tuple[str, pygame.Font]]:
    """The text, cut wherever its font changes."""
    own = main_font(text, style, scale)
    for family, characters in groupby(text, _family_for):
        font = _system_font(family, _pixels(style, scale), style.weight >= 600) if family else own
        yield "".join(characters), font


def _pixels(style: Style, scale: float) -> int:
    return max(6, round(style.size * scale))
