import pytest

from game.mazes.formats.contest import FORMATS
from game.mouse.courses import Course
from game.session.mouse import edits
from game.session.mouse.sketch import Sketch, mazes_folder
from game.ui.common.dialogs import Menu
from game.ui.mouse import open_mouse

EMPTY = Course("empty", edits.blank(16, 16))


@pytest.fixture
def drawing(window):
    window.show(open_mouse(window.app, EMPTY))
    window.press("D")
    return window.screen


def at(window, u, v):
    return window.canvas.units(window.screen.ground.pixel(u, v))


def changed_walls(maze):
    rows, columns = (maze.board.passable != EMPTY.maze.board.passable)[::-1].nonzero()
    return sorted(zip(columns.tolist(), rows.tolist(), strict=True))


def test_a_stroke_builds_along_posts_or_carves_and_is_one_step_of_undo(window, drawing):
    window.drag(at(window, 4, 6.2), at(window, 10, 5.8))
    assert changed_walls(drawing.sketch.maze) == [(5, 6), (7, 6), (9, 6)]
    window.drag(at(window, 7, 3), at(window, 7, 9))
    window.click(at(window, 12.6, 13.1))
    assert changed_walls(drawing.sketch.maze) == [(5, 6), (9, 6), (12, 13)]
    window.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert drawing.sketch.maze == EMPTY.maze
    window.press("Ctrl+Y")
    assert len(changed_walls(drawing.sketch.maze)) == 3


def test_keys_alone_draw_a_maze_that_the_mouse_then_runs(window, drawing):
    window.press("Up", "Right", "W", "D", "2", "Space", "Up", "3", "Space", "Left", "A")
    assert "border" in window.app.notice
    window.press("Esc")
    maze = window.screen.lanes[0].trial.maze
    assert (changed_walls(maze), maze.start_cell, maze.goal_cells[0]) == ([(3, 4), (4, 3)], (1, 1), (1, 2))
    assert Course.open(mazes_folder() / "drawing-1.txt").maze == maze


@pytest.mark.parametrize(("key", "name"), list(enumerate(FORMATS, 1)))
def test_it_is_saved_in_any_format(window, drawing, tmp_path, monkeypatch, key, name):
    monkeypatch.chdir(tmp_path)
    window.press("W", "Ctrl+S", str(key), "Enter")
    assert Course.open(tmp_path / f"drawing-1{FORMATS[name].suffix}").maze == drawing.sketch.maze != EMPTY.maze


def test_a_drawing_that_cannot_be_kept_is_not_left_without_a_question(window, drawing):
    mazes_folder().parent.mkdir(parents=True, exist_ok=True)
    mazes_folder().write_text("not a folder")
    window.press("W", "Esc")
    assert isinstance(window.screen, Menu) and not drawing.may_close()


def test_two_windows_on_one_drawing_both_keep_their_work():
    first = Sketch(EMPTY, pytest.fail)
    first.commit(edits.with_wall(first.maze, (3, 2), True))
    assert first.is_safe()
    second = Sketch(Course.open(first.path), pytest.fail)
    for sketch, side in (second, (5, 2)), (first, (7, 2)):
        sketch.commit(edits.with_wall(sketch.maze, side, True))
        assert sketch.is_safe()
    kept = [changed_walls(Course.open(path).maze) for path in sorted(mazes_folder().iterdir())]
    assert kept == [[(3, 2), (5, 2)], [(3, 2), (7, 2)]]


def test_resizing_keeps_walls_and_a_central_goal_stays_central():
    grown = edits.resized(edits.with_wall(edits.blank(4, 4), (3, 2), True), 7, 5)
    assert grown == edits.with_wall(edits.blank(7, 5), (3, 2), True)
    assert edits.resized(edits.with_goal(grown, (0, 1), True), 2, 2).goal_cells == ((0, 1),)
