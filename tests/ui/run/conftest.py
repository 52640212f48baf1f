import pytest

from game.content.assets import catalog
from game.ui.title import TitleScreen


@pytest.fixture
def title(window):
    """As an old hand sees it: no offer of the tutorial, and no cards."""
    window.app.profile.mark_tutorial_offered()
    window.app.profile.meet(catalog().kinds)
    return window.show(TitleScreen(window.app))
