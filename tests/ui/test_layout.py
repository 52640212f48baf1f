"""No text or control is cut off by the window or lies over another, on any screen."""

from itertools import combinations

import pytest

from game.ui.kit.canvas import Canvas
from game.ui.shell.help import Help
from tests.ui.scenes import SCENES, view


def words_on(window, monkeypatch):
    """(text, rectangle) for the top screen; a rectangle is the letters alone, without the line's spacing."""
    words, draw = [], Canvas.text

    def recorded(canvas, text, *arguments, **options):
        rect = draw(canvas, text, *arguments, **options)
        unclipped = canvas.surface.get_clip() == canvas.surface.get_rect()
        if text.strip() and canvas.controls is window.screen.controls and unclipped:
            words.append((text, rect.inflate(-4, -rect.h // 2)))
        return rect

    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", recorded)
        patch.setattr("game.ui.shell.app.note", lambda *arguments: None)  # tips and notices float above on purpose
        window.app.draw()
    return words


def assert_all_fits(window, monkeypatch):
    words = words_on(window, monkeypatch)
    controls = [(control.name, control.rect) for control in window.screen.controls.shown if control.usable]
    assert words
    for things in words, controls:
        assert [label for label, rect in things if not window.canvas.rect.contains(rect)] == []
    assert [(a[0], b[0]) for a, b in combinations(words, 2) if a[1].colliderect(b[1])] == []


# A scene, and the keys that open something over it.
FURTHER = {
    "battle": ["Esc"],
    "run-boss": ["Esc"],
    "run-ending": ["W"],
    "mouse-drawing": ["Esc O", "Esc M", "Esc T", "Esc P A"],
    "editor": ["Ctrl+N", "Ctrl+O", "Ctrl+E", "T"],
    "maze-setup": ["Space"],
}
CASES = [(name, key) for name in SCENES for key in ("", *FURTHER.get(name, ()))]


@pytest.mark.parametrize(("name", "key"), CASES)
def test_nothing_is_clipped_or_overlaps_and_help_opens(window, monkeypatch, name, key):
    view(window, name)
    window.press(*key.split())
    for size in (3840, 2160), (1280, 1024), (1024, 600):
        window.app.window.size = size
        window.wait(0.1)
        assert_all_fits(window, monkeypatch)
    if not isinstance(screen := window.screen, Help):
        window.press("F1")
        assert isinstance(window.screen, Help)
        assert window.screen.sections or not screen.covers_window
        assert_all_fits(window, monkeypatch)
