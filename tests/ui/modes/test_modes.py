"""Maze mode and hordes, through real input events."""

import json
import time

import pygame
import pytest

from game.content.generation.floors import maze_floor
from game.content.generation.horde import horde
from game.content.level import Level
from game.rules.commands import EndTurn
from game.rules.snapshot import digest
from game.session.descent import Descent
from game.session.modes.maze_floor import MazeFloor
from game.session.modes.mode import Mode
from game.ui.battle import BattleScreen
from game.ui.battle.board import overlay
from game.ui.battle.board.brush import Brush
from game.ui.battle.ending import Ending
from game.ui.kit.theme import WHITE
from game.ui.modes.descent import Carving
from game.ui.modes.horde import HordeSetup
from game.ui.modes.maze_setup import MazeSetup


def tile(window, x, y):
    return window.canvas.units(window.screen.view.camera.middle((x, y)))


def mode_on(level, dark):
    mode = Mode(level)
    mode.dark = dark
    return mode


def battle_on(window, rows, dark=False, **keys):
    return window.show(BattleScreen(window.app, mode_on(Level(map="\n".join(rows) + "\n", **keys), dark)))


def board_pixels(window):
    window.app.now = 0  # figures breathe with the clock
    window.app.draw()
    return pygame.image.tobytes(window.picture().subsurface(window.screen.view.camera.area), "RGB")


@pytest.fixture
def short_floors(monkeypatch):
    def level(descent):
        return Level(map="@@@......>\n", objective="escape", rounds=5, party=descent.party)

    monkeypatch.setattr(Descent, "level", level)


def test_the_choices_make_the_floor_and_the_carving_ends_by_itself(window):
    window.show(MazeSetup(window.app))
    for name in "Medium", "Width more", "Prim", "Grim", "Seed":
        window.click(name)
    window.type("42")
    window.press("Enter")
    window.click("Descend")
    assert isinstance(window.screen, Carving)
    window.wait(4.5, 0.5)
    floor = window.screen
    assert (floor.mode.descent.maze, floor.mode.descent.plan.danger) == ((16, 10, 42, "prim", 0), "grim")
    assert (floor.state.board.width, floor.travel.fog.dark) == (33, False)


def test_a_dark_floor_is_never_seen_being_carved(window, short_floors):
    window.show(MazeSetup(window.app))
    window.click("Darkness")
    window.click("Descend")
    for depth in 1, 2:
        floor = window.screen
        assert (type(floor.mode), floor.mode.descent.depth, floor.travel.fog.dark) == (MazeFloor, depth, True)
        if depth == 1:
            window.press("E")
            window.wait(6)
            window.press("N")


def test_a_descent_scores_grows_and_can_be_continued(window, home, short_floors):
    window.show(MazeSetup(window.app))
    window.press("Space", "Space", "E")
    window.wait(3)
    assert isinstance(window.screen, Ending)
    window.press("N")
    below = window.screen.descent
    assert (below.depth, below.maze[:2], below.score > 0) == (2, (9, 7), True)
    assert json.loads((home / "maze-mode.json").read_text())["best_score"] == below.score

    window.show(MazeSetup(window.app))
    window.press("C", "Enter")
    assert (type(window.screen.mode), window.screen.mode.descent) == (MazeFloor, below)
    window.screen.battle.rewinds = 0
    for _ in range(4):
        window.press("Space")
        window.wait(1)
    window.press("Space")
    assert "gone for the rest of the descent" in window.screen.text
    window.press("E")
    window.wait(1)
    window.click("End the descent")
    assert window.screen.controls.find("continue 0") is None
    assert f"{below.score:,} points" in window.screen.scores.best


def test_play_goes_on_when_the_score_cannot_be_stored(window, tmp_path, monkeypatch, short_floors):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WATERSHED_HOME", str(tmp_path / "file" / "home"))
    window.show(MazeSetup(window.app))
    window.press("Space", "Space")
    assert isinstance(window.screen.mode, MazeFloor)
    assert "could not be stored" in window.app.notice


def test_a_record_that_names_no_real_generator_is_set_aside(window, home):
    (home / "maze-mode.json").write_text('{"version": 1, "plan": {"generator": "none"}}')
    assert window.show(MazeSetup(window.app)).plan.generator == "kruskal"
    assert "damaged" in window.app.notice


FIELD = ["@" + "." * 59, *["." * 60] * 28, "." * 59 + ">"]


def test_a_far_click_travels_and_a_near_miss_does_not(window):
    battle = battle_on(window, FIELD, objective="escape")
    before = digest(battle.state)
    window.click(tile(window, 5, 0))
    window.wait(0.5)
    assert digest(battle.state) == before
    window.click(tile(window, 12, 8))
    window.wait(4)
    assert battle.state.board.point(battle.state.entities.tile[0]) == (12, 8)


def test_the_keyboard_travels_and_stops(window):
    battle = battle_on(window, FIELD, objective="escape")
    window.press(*["Shift+Right"] * 15, "Enter")
    window.wait(0.5)
    assert battle.travel.journey
    window.press("Esc")
    stopped = digest(battle.state)
    window.wait(1)
    assert (window.screen, digest(battle.state)) == (battle, stopped)


def test_the_minimap_moves_the_view_and_is_there_only_when_needed(window):
    camera = battle_on(window, FIELD, objective="escape").view.camera
    window.click(window.screen.controls.find("minimap").rect.inflate(-4, -4).bottomright)
    assert camera.visible.collidepoint(59, 29)
    window.press("M")
    assert camera.shows_all
    window.click("Party")
    assert camera.visible.collidepoint(0, 0)
    assert not camera.shows_all
    assert battle_on(window, ["@....h"]).controls.find("minimap") is None


@pytest.mark.parametrize("keys", [(), ("F3",), ("M",)])
def test_nothing_unseen_shows_in_the_dark(window, keys):
    def picture(hidden):
        battle_on(window, ["@...#" + "." * 35, "....#" + hidden.ljust(34, ".") + ">"], dark=True, objective="escape")
        window.press(*keys)
        window.hover(tile(window, 7, 1))
        window.wait(0.5)
        return board_pixels(window)

    assert picture("..h.O.#%$") == picture("")


@pytest.mark.parametrize("zooms", range(0, 16, 3))
def test_the_overlay_labels_a_maze_at_every_zoom(window, zooms):
    battle = window.show(BattleScreen(window.app, maze_floor(80, 50, 1), overlay=True))
    window.press(*"-" * zooms)
    brush = Brush(pygame.Surface((1280, 720)), battle.view.camera, battle.state.board)
    brush.surface.fblits(overlay.draw_field(brush, battle.state, battle.outlook.landscape()))
    numbers = pygame.mask.from_threshold(brush.surface, WHITE, (60, 60, 60))
    assert len(numbers.connected_components()) > 80


def test_a_horde_is_set_up_and_played_at_every_zoom(window):
    window.show(HordeSetup(window.app))
    for name in "3,000", "Hall", "Begin":
        window.click(name)
    battle = window.screen
    assert (battle.level.name, battle.state.creature_count()) == ("Hall Horde", 3000)
    for _ in range(5):
        before = board_pixels(window)
        window.press("Space")
        window.wait(2, 0.25)
        assert board_pixels(window) != before
        window.press("-", "-", "F3")
    assert (battle.state.round, battle.view.playback) == (6, None)
    window.press("Esc", "N")
    assert (window.screen.state.round, window.screen.state.creature_count()) == (1, 3000)


def test_what_the_screen_forecasts_for_a_horde_is_what_happens(window):
    battle = window.show(BattleScreen(window.app, horde(2000, 1, rivals=True)))
    for _ in range(5):
        before, kills = battle.state.creature_count(), battle.outlook.kills
        battle.do(EndTurn())
        assert before - battle.state.creature_count() == kills
        window.wait(3, 0.5)


def test_a_hint_comes_on_a_large_board(window):
    battle = window.show(BattleScreen(window.app, maze_floor(40, 30, 1)))
    window.press("H")
    while "thinking" in battle.prompt():
        time.sleep(0.02)
        window.settle()
    assert battle.prompt().startswith("Hint:")


@pytest.mark.parametrize(("level", "dark"), [(maze_floor(7, 5, 1), True), (horde(500, 1), False)])
def test_the_planner_declines_where_it_would_cheat_or_mislead(window, level, dark):
    battle = window.show(BattleScreen(window.app, mode_on(level, dark)))
    window.press("H", "Esc", "P")
    assert (battle.autoplay, "thinking" in battle.prompt()) == (False, False)
