import random

import pygame
import pytest

from game.lab.puzzle import Puzzle
from game.lab.solvers import SOLVERS
from game.mazes import GENERATORS, generate
from game.ui.battle import BattleScreen
from game.ui.lab import open_lab

ROOM = "#######\n#.....#\n#.....#\n#.....#\n#######\n"


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab(window):
    return window.show(open_lab(window.app))


@pytest.fixture
def room(window, tmp_path):
    (tmp_path / "room.txt").write_text(ROOM)
    lab = window.show(open_lab(window.app, tmp_path / "room.txt"))
    finish(window, lab)
    return lab


def finish(window, lab):
    """Wait for the lab's threads, and whatever their results start."""
    for _ in range(3):
        for worker in lab.model.worker, lab.comparing.chart.worker:
            worker.poll(None)
        window.settle()


def at(window, point):
    return window.canvas.units(window.screen.model.view.camera.middle(point))


def enter(window, field, text):
    window.click(field)
    window.type(text)
    window.press("Enter")


def test_every_generator_carves_the_maze_that_the_command_would(window, lab):
    for field, text in ("Width", "6"), ("Height", "4"), ("Seed", "12"):
        enter(window, field, text)
    for name, generator in GENERATORS.items():
        window.click(generator.title)
        finish(window, lab)
        assert lab.model.puzzle.board == generate(6, 4, 12, name)
        window.press(".", ".")
        assert lab.model.view.show.caption(2) in generator.captions.values()


def test_stepping_back_restores_the_picture(window, lab):
    finish(window, lab)
    window.press("Home", ".", ".", ".")
    before = pygame.image.tobytes(window.picture(), "RGB")
    window.press(".")
    assert pygame.image.tobytes(window.picture(), "RGB") != before
    window.press(",")
    assert pygame.image.tobytes(window.picture(), "RGB") == before


def test_one_click_runs_and_logs_each_solver(window, room):
    for name, solver in SOLVERS.items():
        window.click(solver.title)
        finish(window, room)
        window.press("End")
        assert (room.model.log[0].sample.algorithm, room.model.log[0].sample.status) == (name, "found")
    assert len(room.model.log) == 1 + len(SOLVERS)


def test_the_search_plays_and_then_the_character_walks(window, room):
    view = room.model.view
    window.press("Home", ".", ".")
    assert view.show.caption(2) == "Queues (2,1): g = 0 + 1 = 1, h = 5, so f = 6"
    window.press("Space")
    captions = []
    while view.transport.playing:
        window.wait(0.1)
        captions.append(view.show.caption(view.transport.step))
    assert captions[0].startswith("Queues") and "Walks the route: step 3 of 6" in captions
    assert captions[-1] == "A*: length 6, the shortest"


def test_dragging_paints_walls_and_moves_ends_and_undo_takes_each_back(window, room):
    original = room.model.puzzle
    window.drag(at(window, (3, 1)), at(window, (3, 3)))
    finish(window, room)
    assert not room.model.puzzle.board.passable[:, 3].any()
    assert room.model.log[0].verdict == "no path"
    window.drag(at(window, (5, 3)), at(window, (2, 2)))
    finish(window, room)
    assert (room.model.puzzle.goal, room.model.log[0].sample.length) == ((2, 2), 2)
    window.click("Clear")
    assert room.model.puzzle.board == original.board
    window.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert room.model.puzzle == original


def test_a_wall_cannot_cover_the_goal(window, room):
    window.drag(at(window, (5, 1)), at(window, (5, 3)))
    assert room.model.puzzle.board.passable[1:4, 5].tolist() == [False, False, True]
    assert "cannot cover the goal" in window.app.notice


def test_editing_by_keyboard(window, room):
    window.press("D", "X", "S", "G", "D", "F")
    puzzle = room.model.puzzle
    assert (puzzle.board.passable[1, 2], puzzle.goal, puzzle.start) == (False, (2, 2), (3, 2))


def test_a_race_becomes_a_chart_that_can_be_exported(window, room, tmp_path):
    window.press("3", "R")
    while room.comparing.racing:
        window.wait(0.5, 0.5)
    finish(window, room)
    chart = room.comparing.chart
    assert [sample.algorithm for sample in chart.samples] == ["dfs", "bfs", "astar", "genetic"]
    times = chart.picture
    window.click("Memory")
    finish(window, room)
    for kind in "CSV", "PNG", "SVG":
        window.click(kind)
        window.press("Enter")
    assert pygame.image.tobytes(chart.picture, "RGB") != pygame.image.tobytes(times, "RGB")
    assert sorted(path.suffix for path in tmp_path.glob("comparison.*")) == [".csv", ".png", ".svg"]


def test_saving_asks_before_replacing_and_the_file_opens_again(window, lab, tmp_path):
    (tmp_path / "maze.txt").write_text("precious")
    board = lab.model.puzzle.board
    window.press("Ctrl+S", "Enter", "Esc")
    assert (tmp_path / "maze.txt").read_text() == "precious"
    window.click("Save")
    window.press("R", "N", "Ctrl+O")
    window.click("Entry maze.txt")
    assert (window.screen, lab.model.maze.title, lab.model.puzzle.board) == (lab, "maze.txt", board)


def test_a_sweep_can_be_cancelled_and_run_again(window, room):
    window.press("3")
    enter(window, "Largest", "1000")
    window.click("Sweep")
    assert room.comparing.sweeping
    window.click("Sweep")
    assert not room.comparing.sweeping
    enter(window, "Largest", "16")
    window.click("Sweep")
    finish(window, room)
    assert {sample.width for sample in room.comparing.chart.samples} == {2, 4, 8, 16}
    assert len(room.comparing.chart.samples) == 4 * 4 * 5


def test_a_dropped_scenario_opens_and_a_bad_file_changes_nothing(window, lab, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    (tmp_path / "a.scen").write_text("version 1\n0 a.map 3 2 0 0 1 1 1.41\n0 a.map 3 2 0 0 2 1 2.41\n")
    window.drop(tmp_path / "a.scen")
    window.click("Problem less")
    finish(window, lab)
    assert lab.model.log[0].sample.length == pytest.approx(2**0.5)
    window.drop(tmp_path / "missing.map")
    assert "missing.map" in window.app.notice
    assert lab.model.maze.title == "a.scen"


def test_a_large_maze_zooms_and_pans(window, lab):
    for field in "Width", "Height":
        enter(window, field, "300")
    window.press("2")
    finish(window, lab)
    camera = lab.model.view.camera
    assert lab.model.puzzle == Puzzle.across(generate(300, 300, lab.model.recipe.seed))
    window.press("End", *"+" * 12)
    before = camera.visible
    window.drag((600, 300), (500, 300), pygame.BUTTON_RIGHT)
    assert before.w < 100 and camera.visible.left > before.left


def test_the_maze_is_played_as_a_battle(window, lab):
    window.click("Play as a battle")
    assert isinstance(window.screen, BattleScreen)


def test_random_input_breaks_nothing(window, lab):
    rng = random.Random(1)
    keys = [*"12345RNWASDXFGQPTL+-,.[]", "Space", "End", "Home", "Ctrl+Z", "Ctrl+Y", "PageDown", "Shift+Left"]
    leaving = "Back", "Help", "Play as a battle", "Characters", "Open", "Save", "CSV", "PNG", "SVG"
    leaving += "PDF", "Export", "Load a solver…"
    for _ in range(250):
        names = [c.name for c in lab.controls.shown if c.rect and c.name not in leaving]
        match rng.randrange(3):
            case 0:
                window.press(rng.choice(keys))
            case 1:
                window.click(rng.choice(names))
            case 2:
                window.drag(*[(rng.uniform(260, 800), rng.uniform(60, 600)) for _ in range(2)])
        window.wait(0.1)
    assert window.screen is lab
    assert lab.model.log
