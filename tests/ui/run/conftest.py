import pytest

from game.content.assets import catalog
from game.session import lore
from game.ui.title import TitleScreen


@pytest.fixture
def title(window):
    """As an old hand sees it: no offer of the tutorial, and no cards."""
    lore.mark_tutorial_offered()
    lore.meet(catalog().kinds)
    return window.show(TitleScreen(window.app))
