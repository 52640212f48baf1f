"""A run that the planner played is marked so, and one with a hint is not."""

import pygame
import pytest

from game.session.run.active import ActiveRun
from tests.mouse.programs import eventually


@pytest.mark.parametrize(("keys", "assisted"), [(["H"], False), (["Esc", "P"], True)])
def test_only_the_planners_own_moves_mark_the_saved_run(window, title, keys, assisted):
    window.press("R", "Space", "Space")
    window.wait(0.5)
    window.press("1")
    floor = window.screen
    window.press(*keys)
    eventually(lambda: window.wait(0.3) or floor.hints.hint_shown or floor.battle.commands)
    if not assisted:
        window.press("Enter")
    window.send(pygame.QUIT)
    saved = ActiveRun.resume()
    saved.close()
    assert saved.run.assisted is assisted
