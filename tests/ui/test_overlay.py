"""The overlay on a user's own surface, and the chase demo that shows it."""

from pathlib import Path

import numpy as np
import pygame
import pytest

from game.files import InputError
from game.nav import distance_field, downhill
from game.ui.kit.theme import SLOTS
from game.ui.overlay import FieldOverlay
from tests.oracles import drawn

DEMO = Path(__file__).parents[2] / "examples" / "chase.py"
BOARD = drawn("....#. ....#.")


def pixels(overlay, *arguments, size=(300, 120), depth=32):
    surface = pygame.Surface(size, depth=depth)
    overlay.draw(surface, *arguments)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("depth", [16, 24, 32])
@pytest.mark.parametrize("diagonal", [False, True])
def test_it_numbers_each_tile_with_a_route_and_leaves_the_rest(depth, diagonal):
    picture = pixels(FieldOverlay(distance_field(BOARD, [(0, 0)], diagonal)), 40, (20, 10), depth=depth)
    tiles = picture[20:260, 10:90].reshape(6, 40, 2, 40, 3)
    assert (tiles.min(axis=4) > 200).any(axis=(1, 3)).T.tolist() == [[True] * 4 + [False] * 2] * 2
    assert not picture[180:].any() and not picture[:20].any()


def test_a_basin_has_its_sources_colour():
    sources = [(3, 0), (0, 0)]
    picture = pixels(FieldOverlay(distance_field(BOARD, sources), sources), 40)
    for (x, _), slot in zip(sources, SLOTS, strict=False):
        assert np.corrcoef(picture[40 * x + 2, 2], slot.main)[0, 1] > 0.99


def test_it_draws_nothing_of_an_empty_field_or_one_out_of_view():
    assert not pixels(FieldOverlay(distance_field(BOARD, [])), 30).any()
    assert not pixels(FieldOverlay(distance_field(BOARD, [(0, 0)])), 30, (-5000, 0)).any()


@pytest.mark.parametrize("arguments", [(0,), ("big",), (np.nan,), (30, 5), (30, (np.inf, 0))])
def test_a_bad_size_or_origin_is_refused(arguments):
    with pytest.raises(InputError):
        pixels(FieldOverlay([[0, 1]]), *arguments)


def play(monkeypatch, quarry):
    """Run the demo with a player who walks straight at something. Returns its variables."""
    game, turns = {}, iter(range(400))

    def press():
        turn = next(turns, None)
        if game["outcome"] or turn is None:
            return pygame.Event(pygame.QUIT)
        if turn < 2:
            return pygame.Event(pygame.KEYDOWN, key=pygame.K_TAB)
        step = np.subtract(downhill(distance_field(game["board"], quarry(game)), game["you"]), game["you"])
        return pygame.Event(pygame.KEYDOWN, key=next(key for key, way in game["KEYS"].items() if way == tuple(step)))

    monkeypatch.setattr(pygame.event, "wait", press)
    monkeypatch.setattr(pygame.key, "set_repeat", lambda *_: None)  # it would outlast the test
    exec(DEMO.read_text(), game)
    return game


def test_the_demo_is_short_and_can_be_won_and_lost(window, monkeypatch):
    assert len(DEMO.read_text().splitlines()) < 50
    assert play(monkeypatch, lambda game: game["hounds"])["outcome"] == "The hounds caught you"
    won = play(monkeypatch, lambda game: [game["hare"]])
    assert won["outcome"] == "You caught the hare"
    assert won["hare"] != (9, 5)
