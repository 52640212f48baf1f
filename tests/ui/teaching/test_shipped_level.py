"""The shipped levels in the window."""

import json

import pygame
import pytest

from game.content.assets import catalog
from game.content.files.boards import level_in
from game.content.level import Level
from game.content.shipped import is_puzzle, shipped, stored_solution
from game.files import Document
from game.resources import LEVELS
from game.session.profile import Profile
from game.ui.battle import BattleScreen
from game.ui.battle.creatures.card import Card
from game.ui.battle.ending import Ending
from game.ui.teaching import open_level
from game.ui.title.levels import LevelList


def begin(window, name):
    window.app.profile.meet(catalog().kinds)
    return window.show(open_level(window.app, level_in(Document.read(LEVELS / f"{name}.toml"), seed=5)))


@pytest.mark.parametrize("name", [name for name, level in shipped().items() if is_puzzle(level)])
def test_taking_every_hint_wins_a_puzzle(window, name):
    puzzle = begin(window, name)
    for _ in stored_solution(name):
        window.press("H")
        window.press("Space" if "end the turn" in puzzle.prompt() else "Enter")
        window.wait(4, step=2)
    assert puzzle.state.outcome == "won"
    window.wait(4, step=1)  # for the last embers to land
    assert isinstance(window.screen, Ending)
    assert window.app.profile.has_solved(name)


def test_off_the_solution_a_hint_offers_a_fresh_start(window):
    begin(window, "01-first-light")
    window.press("Space")
    window.wait(2)
    window.press("H")
    window.click("Start again, with a hint")
    assert window.screen.state.round == 1
    assert window.screen.prompt().startswith("Hint: move")


def test_the_solution_can_be_watched_and_a_win_leads_to_the_next_level(window):
    begin(window, "01-first-light")
    window.press("Space", "Esc", "P")
    window.wait(12, step=0.3)
    window.press("N")
    assert window.screen.level == shipped()["02-feud"]
    assert not window.app.profile.has_solved("01-first-light")


def test_the_list_marks_what_was_solved_in_an_earlier_launch_and_starts_at_the_next(window, home):
    (home / "lore.json").write_text(json.dumps({"version": 1, "solved": list(shipped())[:7]}))
    window.app.profile = Profile()
    listing = window.show(LevelList(window.app))
    assert (listing.pager.first, listing.controls.focus) == (7, "level 1")
    card = listing.controls.find("level 1").rect
    before = window.picture().subsurface(card)
    window.app.profile.mark_solved("08-seance")
    window.settle()
    assert pygame.image.tobytes(window.picture().subsurface(card), "RGB") != pygame.image.tobytes(before, "RGB")


def test_a_damaged_record_of_progress_is_reported(window, home):
    (home / "lore.json").write_text("{")
    window.app.profile = Profile()
    window.show(LevelList(window.app))
    assert "lore.json is damaged" in window.app.notice


def test_a_puzzle_that_runs_out_of_rounds_says_so_and_can_be_rewound(window):
    puzzle = begin(window, "02-feud")
    for _ in range(puzzle.level.rounds):
        window.press("Space")
        window.wait(3, step=1)
    assert window.screen.title == "Out of time"
    window.press("R")
    assert (window.screen, puzzle.state.outcome) == (puzzle, None)


def test_a_puzzle_whose_shrine_falls_is_not_called_an_escape(window):
    begin(window, "19-pass-the-torch")
    while isinstance(window.screen, BattleScreen):
        window.press("Space")
        window.wait(3, step=1)
    assert window.screen.title == "Not solved"


def test_a_shipped_level_introduces_its_creatures_and_another_does_not(window):
    assert type(window.show(open_level(window.app, Level(map="@..h\n")))) is BattleScreen
    assert isinstance(window.show(open_level(window.app, shipped()["02-feud"])), Card)
