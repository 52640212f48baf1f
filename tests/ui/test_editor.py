import multiprocessing

import pygame
import pytest

from game.content.files.boards import levels_folder
from game.content.files.level_file import read_level
from game.content.level import Level
from game.files import Document
from game.session.editor.edits import empty_room, swatch_at
from game.session.editor.palette import swatches
from game.session.editor.planner_check import Verdict
from game.session.editor.workbench import Workbench
from game.ui.battle import BattleScreen
from game.ui.editor import open_editor, words
from game.ui.editor.screen import EditorScreen
from game.ui.title import TitleScreen
from game.ui.title.levels import LevelList
from tests.content.samples import CONTEST, LEVEL
from tests.mouse.programs import eventually
from tests.ui.driver import Driver


@pytest.fixture
def editor(window):
    window.app.push(TitleScreen(window.app))
    return window.show(open_editor(window.app))


def tile(window, x, y):
    return window.canvas.units(window.screen.view.camera.middle((x, y)))


def row(editor, y):
    return editor.bench.level.map.split()[y]


def enter(window, field, text):
    window.click(field)
    window.type(text)
    window.press("Enter")


def test_the_field_and_the_problems_follow_the_brush(window, editor):
    assert editor.view.describe((17, 6)) == "Stairs, 16 steps from a light"
    window.drag(tile(window, 9, 1), tile(window, 9, 10))
    assert editor.view.describe((17, 6)) == "Stairs, 25 steps from a light"
    window.click(tile(window, 9, 11))
    assert "no way to the stairs" in editor.review.problems[0].cause
    window.press("T")
    assert window.screen is editor
    assert "cannot be played yet" in window.app.notice
    window.press("Ctrl+Z")
    assert not editor.review.problems


def test_a_whole_level_by_mouse(window, editor):
    window.click("Level")
    enter(window, "Name", "Rat Run")
    window.click("Open the seals")
    window.click("Flood from round")
    window.click("Problem 1")  # which hands over the missing seal
    window.click(tile(window, 5, 2))
    window.click("Waves")
    window.click("Place a nest")
    window.click(tile(window, 9, 2))
    window.click("Waves")
    for control in "Add wave", "swatch husk", "swatch husk", "One rat fewer", "Round more", "Save", "Save":
        window.click(control)
    saved = read_level(Document.read(levels_folder() / "rat-run.toml"))
    assert (saved.name, saved.objective, saved.flood) == ("Rat Run", "seals", 4)
    assert [(wave.round, wave.nest, wave.creatures) for wave in saved.waves] == [(2, (9, 2), ("husk", "husk"))]
    assert window.screen is editor
    assert not editor.bench.unsaved


def test_painting_by_keyboard(window, editor):
    window.press("Up", "Enter", "Right", "Right", "Space", "Right", "Right", "Space", "Right")
    assert row(editor, 6) == "#@.......#.###...>#"
    window.press("]", "]", "X", "Enter", "Right", "Enter", "Enter", "Right", "Esc", "Left", "Left", "Left", "Delete")
    assert row(editor, 6) == "#@.......#.##.%%.>#"


def test_a_right_click_erases_but_a_right_drag_does_not(window, editor):
    window.drag(tile(window, 1, 6), tile(window, 3, 6), pygame.BUTTON_RIGHT)
    assert not editor.bench.unsaved
    for y in 5, 6, 7:
        window.click(tile(window, 1, y), pygame.BUTTON_RIGHT)
    assert "needs an explorer" in editor.review.problems[0].cause


def test_everything_in_the_palette_can_be_placed_and_forecast(window, editor):
    window.press("F2", "F3")
    for place, swatch in enumerate(swatch for swatch in swatches(editor.bench.level) if swatch.glyph != "@"):
        y, x = divmod(place, 13)
        if not window.find(name := f"swatch {swatch.kind or swatch.glyph}"):
            window.press("PageDown")
        window.click(name)
        window.click(tile(window, x + 3, 2 * y + 1))
        assert swatch_at(editor.bench.level, (x + 3, 2 * y + 1)) == swatch


def test_a_levels_own_kinds_can_be_painted_and_sent_in_waves_however_many(window):
    own = {f"slug{number}": {"like": "husk", "name": "Slug"} for number in range(150)}
    level = Level(map="@....\nN....\n", legend={"N": "nest"}, creatures=own)
    editor = window.show(EditorScreen(window.app, Workbench(level)))
    for tab, turn in ("1", "Palette →"), ("3", "Recruits →"):
        window.press(tab)
        if tab == "3":
            window.click("Add wave")
        while not window.find("swatch slug149"):
            assert window.find(turn).action
            window.click(turn)
        window.click("swatch slug149")
        if tab == "1":
            window.click(tile(window, 3, 0))
    assert (swatch_at(editor.bench.level, (3, 0)).kind, editor.waves.wave.creatures[-1]) == ("slug149", "slug149")


def test_test_play_comes_back_to_the_same_work(window, editor):
    window.click(tile(window, 9, 1))
    window.press("T")
    assert window.screen.level == editor.bench.level
    window.press("Esc")
    window.click("Back to the editor")
    assert window.screen is editor
    assert editor.bench.history.past


def test_an_edit_stops_the_planner(window, editor):
    window.press("P")
    check = editor.review.check
    assert multiprocessing.active_children()
    window.click(tile(window, 9, 1))
    assert editor.review.check is None
    assert not multiprocessing.active_children()
    check.verdict = Verdict("lost", 4, [])
    assert "no proof" in words.planner_report(check)[1]


@pytest.mark.parametrize("start", ["Bare maze", "Furnished maze"])
def test_starting_from_a_maze(window, editor, start):
    window.click("New")
    for control in start, "Prim", "Width in tiles more", "Create":
        window.click(control)
    assert window.screen.bench.size == (21, 13)
    assert not window.screen.review.problems
    assert len(window.app.screens) == 2


@pytest.mark.parametrize("way_out", ["Esc", "close", "close in test play", "drop", "new"])
def test_no_way_out_loses_work_without_asking(window, editor, way_out, tmp_path):
    (tmp_path / "maze.txt").write_text(CONTEST)

    def leave():
        if way_out == "drop":
            window.drop(tmp_path / "maze.txt")
        elif way_out == "new":
            window.press("Ctrl+N", "Enter")
        elif way_out == "Esc":
            window.press("Esc")
        else:
            window.send(pygame.QUIT)

    window.click(tile(window, 9, 1))
    if "test play" in way_out:
        window.press("T")
    leave()
    window.click("Cancel")
    assert editor in window.app.screens
    leave()
    window.click("Discard them")
    assert editor not in window.app.screens
    assert not levels_folder().exists()


def test_closing_the_window_can_save_first(window, editor):
    window.click(tile(window, 9, 1))
    window.send(pygame.QUIT)
    window.press("Enter")
    window.type("keep")
    window.press("Enter")
    assert not window.app.screens
    assert read_level(Document.read(levels_folder() / "keep.toml")).map == editor.bench.level.map


def test_work_is_rescued_when_nobody_can_be_asked(window, editor):
    window.click(tile(window, 9, 1))
    window.app.quit()
    assert [read_level(Document.read(path)).map for path in levels_folder().iterdir()] == [editor.bench.level.map]


def test_a_file_is_replaced_only_when_the_user_says_so(window, editor, tmp_path):
    path = tmp_path / "taken.toml"
    path.write_text(LEVEL)
    window.press("Ctrl+S")
    window.type(str(path))
    window.press("Enter", "Enter")  # the answer in focus is Cancel
    assert path.read_text() == LEVEL
    window.click("Save")
    window.click("Replace it")
    assert read_level(Document.read(path)) == editor.bench.level


def test_a_failed_save_keeps_the_work_and_the_window(window, editor, tmp_path):
    window.click(tile(window, 9, 1))
    window.send(pygame.QUIT)
    window.click("Save")
    window.type(str(tmp_path / "nowhere" / "a.toml"))
    window.press("Enter")
    assert "cannot write it" in window.app.notice
    assert editor in window.app.screens
    assert editor.bench.unsaved


def test_a_level_with_mistakes_opens_and_a_damaged_one_does_not(window, editor, tmp_path):
    mistaken = LEVEL.replace("husk", "huks").replace("piper", "pipr").replace("seals", "x").replace("[1, 3]", "[9, 9]")
    (tmp_path / "a.toml").write_text(mistaken)
    (tmp_path / "b.toml").write_text("map = [")
    window.drop(tmp_path / "b.toml")
    assert window.screen is editor
    assert "b.toml, line 1" in window.app.notice
    window.click("Open")
    enter(window, "File", str(tmp_path))
    window.click("Entry a.toml")
    window.press("2", "3")
    assert len(window.screen.review.problems) == 4


def test_export_says_what_it_leaves_out(window, editor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window.click("Export")
    window.click("SVG with the solution")
    window.press("Enter")
    assert 'id="solution"' in (tmp_path / "untitled-solved.svg").read_text()
    assert "every explorer but the first" in window.app.notice


@pytest.mark.parametrize("size", [(1024, 600), (2560, 1080)])
def test_no_control_overlaps_another_or_leaves_the_window(size, tmp_path):
    (tmp_path / "a.toml").write_text(LEVEL.replace("rounds", "flood = 2\nmax_alive = 5\nrounds"))
    window = Driver(size)
    editor = window.show(open_editor(window.app, tmp_path / "a.toml"))
    for tab in "123":
        window.press(tab)
        rects = [control.rect for control in editor.controls.shown if control.rect]
        assert all(window.canvas.rect.contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)
    window.close()


def test_the_level_list_shows_own_levels_even_beside_damaged_ones(window):
    levels_folder().mkdir()
    for name, text in ("a", LEVEL), ("b", "map = ["), ("c", LEVEL.replace("@@", "..")):
        (levels_folder() / f"{name}.toml").write_text(text)
    listing = window.show(LevelList(window.app))

    def click(from_the_end):
        page, place = divmod(len(listing.entries) - from_the_end, 6)
        window.press(*["PageUp"] * (listing.pager.first // 6), *["PageDown"] * page)
        window.click(f"level {place}")

    click(2)
    assert window.screen is listing
    assert "b.toml, line 1" in window.app.notice
    click(1)
    assert isinstance(window.screen, EditorScreen)
    window.press("Esc")
    click(3)
    assert isinstance(window.screen, BattleScreen)
    assert window.screen.level.name == "Cellar"


def test_a_large_map_catches_up_with_a_stroke_and_is_never_played_from_an_older_survey(window):
    editor = window.show(EditorScreen(window.app, Workbench(empty_room(301, 201))))
    window.drag(tile(window, 150, 0), tile(window, 150, 200))
    eventually(lambda: window.app.frame(0) or editor.review.problems)
    assert editor.view.describe((200, 100)) == "Floor"
    editor.undo()
    editor.test_play()
    assert window.screen.level == editor.bench.level
