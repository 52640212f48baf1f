"""The lab loses no drawing, and asks about a file that is unclear."""

import pygame
import pytest
from PIL import Image

from game.content.files.boards import levels_folder
from game.lab.comparison import with_settings
from game.nav.searches.request import Evolution, Options
from game.ui.lab import open_lab
from game.ui.lab.model import maze_from
from tests.mazes.test_foreign import BROUGHT, EXPECTED
from tests.ui.lab.test_screen import ROOM, finish


@pytest.fixture
def lab(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "room.txt").write_text(ROOM)
    return window.show(open_lab(window.app, tmp_path / "room.txt"))


@pytest.fixture
def drawing(window, lab):
    """A wall, and both ends away from their corners."""
    window.press("D", "X", "S", "F", "D", "G")
    assert (lab.model.puzzle.start, lab.model.puzzle.goal) == ((2, 2), (3, 2))
    return lab.model.puzzle


def save_as(window, name):
    window.press("Ctrl+S")
    window.screen.controls.draft = None
    window.screen.name = name
    window.click("Save")


def test_with_nothing_drawn_it_leaves_at_once(window, lab):
    window.press("D", "X", "Ctrl+Z")
    assert lab.may_close()


@pytest.mark.parametrize("meanwhile", [(), ("1", "N")])
def test_leaving_asks_and_saves_the_walls_and_the_ends(window, lab, drawing, tmp_path, meanwhile):
    window.press(*meanwhile)
    finish(window, lab)
    window.press("Esc")
    assert window.screen.title == "Save your maze?"
    window.press("Esc")
    assert window.screen is lab
    window.press("Esc", "Ctrl+S", "Enter")
    assert lab not in window.app.screens
    assert maze_from(tmp_path / "maze.txt").puzzle == drawing


def test_closing_the_window_asks_and_discarding_keeps_nothing(window, lab, drawing):
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.settle()
    assert window.screen.title == "Save your maze?"
    window.press("D")
    assert (window.app.screens, list(levels_folder().glob("maze-recovered*"))) == ([], [])


def test_with_no_chance_to_ask_the_drawing_is_kept(window, lab, drawing):
    window.app.quit()
    assert maze_from(levels_folder() / "maze-recovered-1.txt").puzzle == drawing


def test_the_name_s_ending_chooses_the_format(window, lab, drawing, tmp_path):
    save_as(window, "lesson.png")
    with Image.open(tmp_path / "lesson.png") as picture:
        assert picture.format == "PNG"
    assert lab.model.unsaved
    save_as(window, "lesson.toml")
    assert (maze_from(tmp_path / "lesson.toml").puzzle, lab.model.unsaved) == (drawing, None)
    save_as(window, "lesson.pdf")
    assert sorted(path.name for path in tmp_path.glob("lesson*")) == ["lesson.png", "lesson.toml"]


def test_an_unclear_file_asks_for_its_wall(window, lab, tmp_path):
    (tmp_path / "open.txt").write_text("010\n000\n")
    lab.on_drop(tmp_path / "open.txt")
    window.settle()
    window.click("Walls are  1")
    assert lab.model.puzzle.board.passable.tolist() == [[True, False, True], [True, True, True]]


def test_every_sample_opens_and_says_how_it_was_read(window, lab):
    for name in EXPECTED:
        lab.on_drop(BROUGHT / name)
        assert lab.model.maze.title == name
        assert lab.model.maze.reading in window.app.notice


def test_a_comparison_keeps_each_solver_s_usual_heuristic(window, lab):
    window.click("Zero")
    window.press("3")
    lab.comparing.ticked = {name: name in ("astar", "bfs") for name in lab.comparing.ticked}
    window.press("R", "R")
    for _ in range(4):
        finish(window, lab)
    assert {entry.title for entry in list(lab.model.log)[:2]} == {"A*", "Breadth-first"}


def test_a_chart_names_unusual_settings():
    options = Options(diagonal=True, evolution=Evolution(population=7))
    assert with_settings("a.txt", ["genetic"], options) == "a.txt, diagonal steps, population 7"
