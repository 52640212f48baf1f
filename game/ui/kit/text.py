"""Rendered text, cached: a frame that repeats its words never calls the font."""

import re
from collections.abc import Sequence

import fontpkg
import pygame

from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, Colour, Style

Span = str | tuple[str, Colour]  # a coloured span is also bold
Word = tuple[str, Style, Colour]
_LAST_LATIN = "\u017f"  # the display face stops here


@screen_cache(48)
def _font(size: int, weight: int, display: bool) -> pygame.Font:
    if not display:
        return pygame.Font(fontpkg.path("Fira Sans", weight=weight), size)
    font = pygame.Font(fontpkg.path("Cinzel"), size)
    font.bold = True
    return font


def font_for(text: str, style: Style, scale: float) -> pygame.Font:
    display = style.display and max(text, default=" ") <= _LAST_LATIN
    return _font(max(6, round(style.size * scale)), style.weight, display)


def _spelled(text: str, style: Style) -> str:
    text = text.replace("\0", "").encode(errors="replace").decode()  # a file's name need not be valid Unicode
    return "\u200a".join(text.upper()) if style.capitals else text


@screen_cache(4096)
def measure(text: str, style: Style, scale: float) -> float:
    """The width in canvas units."""
    return font_for(text, style, scale).size(_spelled(text, style))[0] / scale


@screen_cache(512)
def shorten(text: str, style: Style, scale: float, width: float) -> str:
    if measure(text, style, scale) <= width:
        return text
    font, kept = font_for(text, style, scale), text[: int(width)]
    while kept and font.size(_spelled(kept + "…", style))[0] > width * scale:
        kept = kept[:-1]
    return kept.rstrip() + "…"


@screen_cache(512)
def render(text: str, style: Style, colour: Colour, scale: float, outlined: bool = False) -> pygame.Surface:
    font, spelled = font_for(text, style, scale), _spelled(text, style) or " "
    face = font.render(spelled, True, colour)
    if not outlined:
        return face
    edge, reach = font.render(spelled, True, INK), max(1, round(scale * 1.3))
    image = pygame.Surface(face.get_rect().inflate(2 * reach, 2 * reach).size, pygame.SRCALPHA)
    image.fblits([(edge, (x, y)) for x in (0, reach, 2 * reach) for y in (0, reach, 2 * reach)])
    image.blit(face, (reach, reach))
    return image


@screen_cache(256)
def wrap(spans: Sequence[Span], style: Style, colour: Colour, scale: float, width: float) -> list[list[Word]]:
    """Lines of styled runs no wider than `width`. A word longer than a line is broken."""
    lines: list[list[Word]] = [[]]
    used = 0.0
    for span in spans:
        text, look, ink = (span, style, colour) if isinstance(span, str) else (span[0], _bold(style), span[1])
        for word in re.findall(rf"\n|[^\S\n]+|\S{{1,{max(1, int(width / style.size * 1.5))}}}", text):
            size = 0 if word == "\n" else measure(word, look, scale)
            if word == "\n" or (used + size > width and not word.isspace()):
                lines.append([])
                used = 0
            if word == "\n":
                continue
            line = lines[-1]
            joined = line.pop()[0] + word if line and line[-1][1:] == (look, ink) else word
            line.append((joined, look, ink))
            used = sum(measure(run, run_look, scale) for run, run_look, _ in line)
    return lines


def _bold(style: Style) -> Style:
    return style._replace(weight=700)
