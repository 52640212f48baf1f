import pygame
import pytest

from game.ui.kit import fonts, text, theme
from game.ui.title import TitleScreen


def picture(words, style=theme.BODY):
    return pygame.image.tobytes(text.render(words, style, theme.BONE, 1), "RGBA")


@pytest.fixture
def cjk(window):
    if not pygame.font.match_font(fonts._PREFERRED):
        pytest.skip("this system has no font for Chinese and Japanese")


@pytest.mark.parametrize("style", [theme.BODY, theme.TITLE, theme.LABEL])
@pytest.mark.parametrize(("one", "other"), [("迷宫", "地图"), ("めいろ", "ネズミ"), ("Maze 一", "Maze 二")])
def test_names_are_drawn_and_not_as_boxes(cjk, style, one, other):
    assert picture(one, style) != picture(other, style)
    image = text.render(one, style, theme.BONE, 1)
    assert image.size == (text.measure(one, style, 1), text.render("é→", style, theme.BONE, 1).height)


def test_text_with_no_spaces_wraps_within_its_width(cjk):
    lines = [run for line in text.wrap(("迷路" * 30,), theme.BODY, theme.BONE, 1, 200) for run, _, _ in line]
    assert "".join(lines) == "迷路" * 30
    assert max(text.measure(line, theme.BODY, 1) for line in lines) <= 200


def test_what_no_font_has_is_a_box(window):
    assert picture("\U0010fff0") == picture("\U0010fff1") != picture(" ")


def test_the_systems_fonts_are_not_listed_for_our_own_words(window):
    for cached in fonts._families, fonts._family_for:
        cached.cache_clear()
    window.show(TitleScreen(window.app))
    picture("Ωμέγα Жук ← → … × · – − ° ²")
    assert fonts._families.cache_info().currsize == 0
