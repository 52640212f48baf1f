"""Rendered text, cached: a frame that repeats its words never calls the font."""

import re
from collections.abc import Sequence

import pygame

from game.files import printable
from game.ui.kit import fonts
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, Colour, Style

Span = str | tuple[str, Colour]  # a coloured span is also bold
Word = tuple[str, Style, Colour]
_WIDE = "\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff"  # scripts that break between characters


def _spelled(text: str, style: Style) -> str:
    text = printable(text.replace("\0", ""))
    return "\u200a".join(text.upper()) if style.capitals else text


def _pixels_wide(text: str, style: Style, scale: float) -> int:
    return sum(font.size(run)[0] for run, font in fonts.runs(_spelled(text, style), style, scale))


def _line(text: str, style: Style, colour: Colour, scale: float) -> pygame.Surface:
    spelled = _spelled(text, style) or " "
    own, runs = fonts.main_font(spelled, style, scale), list(fonts.runs(spelled, style, scale))
    if runs == [(spelled, own)]:
        return own.render(spelled, True, colour)
    image, left = pygame.Surface((_pixels_wide(text, style, scale), own.size(" ")[1]), pygame.SRCALPHA), 0
    for run, font in runs:
        if width := font.size(run)[0]:  # pygame refuses to draw what has none
            image.blit(font.render(run, True, colour), (left, own.get_ascent() - font.get_ascent()))
            left += width
    return image


@screen_cache(4096)
def measure(text: str, style: Style, scale: float) -> float:
    """The width in canvas units."""
    return _pixels_wide(text, style, scale) / scale


@screen_cache(512)
def shorten(text: str, style: Style, scale: float, width: float) -> str:
    if measure(text, style, scale) <= width:
        return text
    kept = text[: int(width)]
    while kept and _pixels_wide(kept + "…", style, scale) > width * scale:
        kept = kept[:-1]
    return kept.rstrip() + "…"


@screen_cache(512)
def render(text: str, style: Style, colour: Colour, scale: float, outlined: bool = False) -> pygame.Surface:
    face = _line(text, style, colour, scale)
    if not outlined:
        return face
    edge, reach = _line(text, style, INK, scale), max(1, round(scale * 1.3))
    image = pygame.Surface(face.get_rect().inflate(2 * reach, 2 * reach).size, pygame.SRCALPHA)
    image.fblits([(edge, (x, y)) for x in (0, reach, 2 * reach) for y in (0, reach, 2 * reach)])
    image.blit(face, (reach, reach))
    return image


@screen_cache(256)
def wrap(spans: Sequence[Span], style: Style, colour: Colour, scale: float, width: float) -> list[list[Word]]:
    """Lines of styled runs no wider than `width`. A word longer than a line is broken."""
    lines: list[list[Word]] = [[]]
    used, longest = 0.0, max(1, int(width / style.size * 1.5))
    for span in spans:
        text, look, ink = (span, style, colour) if isinstance(span, str) else (span[0], _bold(style), span[1])
        for word in re.findall(rf"\n|[^\S\n]+|[{_WIDE}]|[^\s{_WIDE}]{{1,{longest}}}", text):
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
