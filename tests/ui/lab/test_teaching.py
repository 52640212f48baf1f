"""Painting ground, races, characters and lessons, as a teacher would use them."""

import pygame
import pytest

from game.lab.characters import BY_HAND, Cast
from game.lab.lessons import lessons
from game.lab.race import place_of
from game.session.stored import Stored
from game.ui.kit import text as type_cache
from game.ui.lab import open_lab, why_panel
from tests.ui.driver import SCANCODES

POND = ": costs 3\n#######\n#@:::>#\n#.....#\n#######\n"


@pytest.fixture
def lab(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pond.txt").write_text(POND)
    lab = window.show(open_lab(window.app, tmp_path / "pond.txt"))
    finish(window, lab)
    return lab


def finish(window, lab):
    lab.model.worker.poll(None)
    window.settle()


def kept():
    return {one.name: one for one in Stored("characters", Cast).value.characters}


def test_ground_is_painted_by_mouse_and_keys_and_saved_with_the_maze(window, lab):
    def at(point):
        return window.canvas.units(lab.model.view.camera.middle(point))

    window.click("Water")
    window.drag(at((3, 0)), at((3, 3)))
    assert lab.model.puzzle.board.costs[:, 3].tolist() == [0, 9, 9, 0]
    window.hover(at((3, 2)))
    window.press("X", "A", "Q", "Q", "X")
    finish(window, lab)
    assert lab.model.puzzle.board.costs[2].tolist() == [0, 1, 3, 1, 1, 1, 0]
    assert lab.model.log[0].verdict == "cost 8, the cheapest"
    painted = lab.model.puzzle
    window.press("Ctrl+S")
    window.type("pond.toml")
    window.press("Enter")
    assert "Only .txt keeps mud and water" in window.app.notice
    window.press("Esc", "Ctrl+S", "Enter", "C", "Ctrl+O")
    window.click("Entry maze.txt")
    assert lab.model.puzzle == painted


def test_a_race_is_won_on_searching_and_walking_together(window, lab):
    window.press("4")
    finish(window, lab)
    race = lab.racing.race
    assert [lane.character.solver for lane in race.lanes] == ["astar", "bfs", "greedy", "dfs"]
    while race.transport.playing:
        window.wait(1, 1)
    assert [walk.finish for walk in race.walks] == [walk.run.expanded + 4 * walk.run.length for walk in race.walks]
    assert [place_of(walk, race.walks, race.transport.position) for walk in race.walks] == [1, 4, 2, 2]


def test_walking_against_them_by_keys_and_by_mouse(window, lab):
    window.press("4")
    window.click("Racer You")
    finish(window, lab)
    race = lab.racing.race
    window.wait(1, 1)
    assert (race.transport.position, [lane.character.name for lane in race.lanes][2:]) == (0, ["Hound", "You"])
    window.press("Up", "Down", "D")
    window.wait(0.3)
    assert race.own.walk.points == [(1, 1), (1, 2), (2, 2)]
    for tile in (6, 2), (5, 1):
        window.click(window.canvas.units(race.own.board.camera.middle(tile)))
        window.wait(0.4)
    window.wait(3, 1)
    assert (race.own.walk.cost_by(race.transport.position), race.transport.at_end) == (6, True)
    assert place_of(race.own.walk, race.walks, race.transport.position) == 1
    window.press("Home", "Right")
    assert race.own.walk.points[-1] == (2, 1)


def test_a_character_is_made_named_given_a_solver_kept_and_deleted(window, lab):
    window.press("V", "N")
    window.type("Ada")
    window.press("Enter")
    for name in "Look moth", "Greedy", "Euclidean", "Done":
        window.click(name)
    assert (kept()["Ada"].look, kept()["Ada"].method) == ("moth", "Greedy, Euclidean")
    assert (lab.model.solver, lab.model.walker, lab.model.options.heuristic) == ("greedy", "moth", "euclidean")
    window.press("V")
    window.click("Name")
    window.type("rat")
    window.press("Enter")
    assert "Another character is called rat" in window.app.notice
    window.press("D", "D", "Esc")
    assert list(kept()) == [one.name for one in Cast().characters]


def test_one_whose_solver_is_gone_sits_out_and_only_one_is_walked_by_hand(window, lab):
    window.press("4", "V")
    dialog = window.screen
    for name, solver in ("Warden", "gone.py"), ("Golem", BY_HAND), ("Hound", BY_HAND):
        window.click(f"Character {name}")
        dialog.change("solver", solver)
    window.press("Esc")
    finish(window, lab)
    assert [lane.character.name for lane in lab.racing.race.lanes] == ["Hound", "Rat"]


def test_every_page_of_every_lesson_opens_with_nothing_cut_short(window, lab, monkeypatch):
    def whole(text, style, scale, width):
        assert type_cache.measure(text, style, scale) <= width, text
        return text

    before = lab.model.puzzle
    monkeypatch.setattr(type_cache, "shorten", whole)
    window.press("5")
    window.click(lessons()[0].name)
    for lesson in lessons():
        for page in lesson.pages:
            finish(window, lab)
            assert (lab.model.puzzle, lab.teaching.page) == (lesson.puzzle, page)
            assert lab.tab.transport.playing == (page.step is None)
            window.press("End", "PageDown")
    window.press(*["Ctrl+Z"] * len(lessons()))
    assert (lab.model.puzzle, lab.teaching.lesson) == (before, None)


OWN = f'''name = "My pond"
map = """
{POND}"""

[[pages]]
name = "Wading"
text = "A* goes *round*."
runners = [{{ solver = "A*" }}]
step = 2
'''


def test_a_teacher_s_own_lesson_opens(window, lab, tmp_path):
    (tmp_path / "pond.toml").write_text(OWN, "utf-8-sig", newline="\r\n")
    window.drop(tmp_path / "pond.toml")
    finish(window, lab)
    assert (lab.tab, lab.model.maze.title, lab.tab.transport.step) == (lab.teaching, "My pond", 2)
    assert lab.model.view.show.caption(2) == "Queues (2,1): g = 0 + 3 for mud = 3, h = 3, so f = 6"


def test_a_page_that_asks_keeps_the_answer_until_the_next_step(window, lab, tmp_path, monkeypatch):
    (tmp_path / "pond.toml").write_text(OWN.replace("*round*.", "where?").replace("step = 2", "step = 3"))
    window.drop(tmp_path / "pond.toml")
    finish(window, lab)
    rows = []
    monkeypatch.setattr(why_panel._Table, "add", lambda _, place, point, *__, **___: rows.append((place, point)))
    window.app.frame(0)
    assert rows[-2:] == [("?", (2, 1)), ("?", (1, 2))]
    window.press(".")
    assert rows[-1][0] == "Next"


def test_a_race_is_exported(window, lab, tmp_path):
    window.press("4")
    finish(window, lab)
    window.press("End", "Ctrl+E")
    dialog = window.screen
    window.click("SVG")
    window.press("S", "Enter")
    dialog.worker.poll(None)
    assert all(words in (tmp_path / "race.svg").read_text("utf-8") for words in ("Greedy", "1st", "4th"))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"A*"', '"solver.py"', "line 13: unknown solver"),
        ("step =", "stop =", "line 14: unknown key"),
        ("#.....#", "#..x..#", "line 6: 'x' has no cost"),
        (">", ".", "line 2: the map needs a start"),
    ],
)
def test_a_slip_in_a_lesson_is_named_and_changes_nothing(window, lab, tmp_path, old, new, told):
    (tmp_path / "pond.toml").write_text(OWN.replace(old, new))
    window.drop(tmp_path / "pond.toml")
    assert told in window.app.notice and lab.tab is lab.solving


def test_a_held_key_walks_on_and_a_tap_takes_one_step(window, lab):
    window.press("4")
    window.click("Racer You")
    finish(window, lab)
    walk = lab.racing.race.own.walk
    for key, seconds, end in ("Down", 0.1, (1, 2)), ("Right", 0.15, (2, 2)), ("Right", 0.8, (5, 2)):
        window.send(pygame.KEYDOWN, scancode=SCANCODES[key], mod=0, key=0)
        window.wait(seconds, 0.05)
        window.send(pygame.KEYUP, scancode=SCANCODES[key], mod=0, key=0)
        window.wait(0.3)
        assert walk.end == end


def test_what_is_painted_on_a_lesson_stays_until_it_is_restored(window, lab):
    window.press("5")
    window.click(lessons()[0].name)
    window.press("D", "X", "PageDown")
    assert lab.model.puzzle != lessons()[0].puzzle and lab.teaching.number == 1
    window.click("Restore the maze")
    assert lab.model.puzzle == lessons()[0].puzzle
