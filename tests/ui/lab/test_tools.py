import pygame
import pytest
from PIL import Image

from game.lab import students
from game.lab.export import draw_searches
from game.lab.genetics.chronicle import PHASES
from game.lab.solvers import SOLVERS
from game.mazes import generate
from game.mazes.formats.tiles import draw_tiles
from game.ui.lab import annotations, open_lab
from tests.lab.test_students import BREADTH_FIRST


@pytest.fixture
def lab(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.txt").write_bytes(draw_tiles(generate(4, 3, 1, "kruskal", 1)))
    ours, lab = set(SOLVERS), window.show(open_lab(window.app, tmp_path / "maze.txt"))
    finish(window, lab.model.worker)
    yield lab
    students.dismiss()
    for name in set(SOLVERS) - ours:
        del SOLVERS[name]


def finish(window, worker):
    window.settle()
    worker.poll(None)
    window.settle()


def test_a_student_loads_a_broken_solver_mends_it_and_charts_it(window, lab, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("def solve(maze, start, goal):\n    print(start)\n    return [start, goal]\n")
    window.click("Load a solver…")
    assert window.screen.entries == [(True, "mine.py")]
    window.click("Entry mine.py")
    finish(window, lab.model.worker)
    ruled = []
    monkeypatch.setattr(annotations, "addresses", lambda *_: ruled.append(True))
    window.press("End")
    assert ruled
    assert (lab.solving.run.status, lab.solving.run.printed) == ("invalid", "(1, 1)\n")
    (tmp_path / "mine.py").write_text(BREADTH_FIRST)
    window.press("R")
    finish(window, lab.model.worker)
    assert lab.model.view.show.replay.steps == lab.solving.run.expanded and lab.solving.run.status == "found"
    window.press("3", "R", "R")
    while lab.comparing.racing:
        finish(window, lab.model.worker)
    charted = {sample.algorithm: sample.compiled for sample in lab.comparing.chart.samples}
    assert charted == dict.fromkeys(("dfs", "bfs", "astar", "genetic", "mine.py"), False)


def test_each_phase_of_a_generation_has_its_own_picture(window, lab):
    window.click("Genetic")
    finish(window, lab.model.worker)
    pictures = set()
    for name, phase in zip(("Walk", "Select", "Cross", "Mutate"), PHASES, strict=True):
        window.click(name)
        assert lab.solving.evolution.moment == (0, phase)
        pictures.add(pygame.image.tobytes(window.picture().subsurface((880, 125, 390, 540)), "RGB"))
    assert len(pictures) == 4
    window.press("End")
    assert lab.solving.evolution.moment == (len(lab.solving.run.fitness) - 1, PHASES[0])


def test_the_search_and_a_handout_are_exported(window, lab, tmp_path):
    for kind in "A picture", "A worksheet", "Mazes to print":
        window.press("Ctrl+E")
        dialog = window.screen
        window.click(kind)
        window.press("S", "Enter")
        finish(window, dialog.worker)
        assert window.screen is lab
    assert Image.open(tmp_path / "astar.png").getpixel((0, 0))[:3] == (255, 255, 255)
    assert all((tmp_path / name).read_bytes().startswith(b"%PDF") for name in ("astar.pdf", "mazes.pdf"))


def test_the_first_look_at_evolution_has_loops_for_crossover_to_use(window, monkeypatch):
    monkeypatch.setattr("game.ui.lab.model.fresh_seed", lambda: 1)
    lab = window.show(open_lab(window.app))
    window.press("2")
    perfect = lab.model.puzzle
    window.click("Genetic")
    finish(window, lab.model.worker)
    assert any(each.family.saved for each in lab.solving.evolution.generations[:-1])
    window.press("Ctrl+Z")
    window.click("Genetic")
    assert lab.model.puzzle == perfect


def test_a_step_is_the_same_in_the_window_and_in_a_picture(window, lab):
    lab.model.view.transport.seek(12)
    window.settle()
    show = lab.model.view.show
    assert f"Step 12. {show.caption(12)}" in draw_searches([show.search], "svg", 12).decode()
