"""What maze mode keeps of a descent, whenever and however it is left."""

import json
import threading

import pygame
import pytest
from msgspec.structs import replace

from game.content.level import Level
from game.rules.commands import EndTurn, Move
from game.rules.snapshot import digest
from game.session import paused_floor
from game.session.descent import Descent, Plan, Scores
from game.session.modes import maze_floor
from game.ui.battle.ending import Ending
from game.ui.modes.descent import Carving
from game.ui.modes.maze_setup import MazeSetup

DEEP = Descent(Plan(seed=4), 3, 900)


@pytest.fixture(autouse=True)
def short_floors(monkeypatch):
    def level(descent):
        return Level(map="@@@...>" + "." * 30 + "\n", objective="escape", rounds=3, party=descent.party)

    monkeypatch.setattr(Descent, "level", level)


def go_on(window):
    """As at a fresh launch."""
    window.app.quit()
    window.show(MazeSetup(window.app))
    window.press("C")
    if isinstance(window.screen, Carving):
        window.press("Space")
    return window.screen


def take_up(window, descent=DEEP):
    Scores(print).move(None, descent)
    return go_on(window)


def play(window, *commands):
    for command in commands:
        assert window.screen.do(command)
        window.wait(3, step=1)


def waiting():
    return Scores(print).records.waiting


@pytest.mark.parametrize("leave", [lambda window: window.press("Esc", "Q"), lambda window: window.send(pygame.QUIT)])
def test_a_floor_goes_on_from_the_middle_of_a_turn(window, leave):
    floor = take_up(window)
    play(window, EndTurn(), Move(2, (4, 0)))
    leave(window)
    again = go_on(window)
    assert (digest(again.state), again.battle.can_undo, again.battle.can_rewind) == (digest(floor.state), True, True)
    window.press("R")
    assert (go_on(window).state.round, window.screen.battle.rewinds) == (1, 0)


def test_every_round_is_kept_without_being_asked_and_off_the_windows_thread(window, monkeypatch):
    threads, encoded = set(), paused_floor.PausedFloor.encoded
    monkeypatch.setattr(
        paused_floor.PausedFloor, "encoded", lambda floor: threads.add(threading.current_thread()) or encoded(floor)
    )
    take_up(window)
    play(window, EndTurn())
    assert go_on(window).state.round == 2
    assert threads and threading.main_thread() not in threads


def test_the_dark_remembers_what_was_seen(window):
    floor = take_up(window, replace(DEEP, plan=Plan(dark=True)))
    play(window, Move(2, (4, 0)), EndTurn(), Move(2, (2, 0)), EndTurn())
    fog = floor.travel.fog
    assert fog.lit.sum() < fog.known.sum()
    assert go_on(window).travel.fog.known.tolist() == fog.known.tolist()


def test_a_floor_goes_on_under_the_tables_that_it_began_with(window, monkeypatch):
    before = take_up(window).state.catalog.kinds["husk"].hp
    play(window, EndTurn())
    today = maze_floor.tables()
    changed = replace(today, kinds=today.kinds | {"husk": replace(today.kinds["husk"], hp=before + 5)})
    monkeypatch.setattr(maze_floor, "tables", lambda: changed)
    go_on(window)
    play(window, EndTurn())
    assert go_on(window).state.catalog.kinds["husk"].hp == before


def test_a_lost_floor_that_is_rewound_still_waits(window):
    take_up(window)
    play(window, *[EndTurn()] * 3)
    window.press("R", "Esc", "Q")
    assert (go_on(window).mode.descent, window.screen.state.round) == (DEEP, 3)


def test_a_lost_floor_waits_with_its_rewind_until_the_descent_is_ended(window):
    take_up(window)
    play(window, *[EndTurn()] * 3)
    go_on(window)
    assert isinstance(window.screen, Ending)
    assert window.find("Rewind a round")
    window.click("End the descent")
    assert (waiting(), DEEP.floor_file.exists()) == ([], False)


@pytest.mark.parametrize(("drawing", "depths"), [("@@@...S#h", [4]), ("@@@#hShh", [])])
def test_a_held_floor_leads_on_only_if_its_shrine_stands(window, monkeypatch, drawing, depths):
    level = Level(map=f"{drawing}\n", legend={"S": "shrine"}, objective="hold", rounds=6)
    monkeypatch.setattr(Descent, "level", lambda descent: level)
    floor = take_up(window)
    floor.battle.rewinds = 0
    while not floor.state.outcome:
        play(window, EndTurn())
    assert (len(floor.state.survivors()), [descent.depth for descent in waiting()]) == (3, depths)


def test_an_escape_that_is_rewound_is_not_kept(window):
    take_up(window)
    play(window, Move(2, (4, 0)), EndTurn(), Move(2, (6, 0)), EndTurn(), EndTurn())
    assert [(descent.depth, len(descent.party)) for descent in waiting()] == [(4, 1)]
    window.press("R")
    assert waiting() == [DEEP]


def test_a_first_floor_is_kept_once_it_is_played_and_costs_no_deeper_descent(window):
    Scores(print).move(None, DEEP)
    window.show(MazeSetup(window.app))
    window.press("Space", "Space", "Esc", "Q")
    assert waiting() == [DEEP]
    for _ in range(4):
        window.press("N", "Space", "Space")
        play(window, EndTurn())
        window.press("Esc", "Q")
    assert [descent.depth for descent in waiting()] == [1, 1, 3]
    assert len(list(DEEP.floor_file.parent.iterdir())) == 2
    assert go_on(window).state.round == 2


@pytest.mark.parametrize(("keys", "round_"), [(["Enter"], 2), (["A", "Space"], 1)])
def test_descending_to_a_first_floor_that_is_begun_asks_which_is_meant(window, keys, round_):
    window.show(MazeSetup(window.app))
    window.press("Space", "Space")
    play(window, EndTurn())
    window.press("Esc", "Q", "Space", *keys)
    assert window.screen.state.round == round_


def test_a_descent_that_the_planner_played_sets_no_record_on_any_later_floor(window):
    take_up(window)
    window.press("Esc", "P")
    while not window.screen.battle.commands:
        window.wait(0.5)
    window.press("Esc", "Q")
    for _ in range(2):
        go_on(window)
        window.press("E")
        window.wait(8, step=0.2)
    assert "sets no record" in window.screen.text
    assert (waiting()[0].depth, waiting()[0].score > 900, Scores(print).records.best_score) == (5, True, 900)


def test_a_modded_descent_says_so_and_sets_no_record(window, monkeypatch):
    with monkeypatch.context() as patch:
        modded = maze_floor.mods()._replace(names=("slugs",))
        patch.setattr(maze_floor, "mods", lambda: modded)
        take_up(window)
        play(window, EndTurn())
    assert "modded" in go_on(window).mode.subtitle()
    play(window, Move(2, (4, 0)), EndTurn(), Move(2, (6, 0)), EndTurn())
    assert (waiting()[0].depth, waiting()[0].score > 900, Scores(print).records.best_score) == (4, True, 900)


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: data.replace(b'"warden",[', b'"x",[')])
def test_a_damaged_floor_is_set_aside_and_starts_again(window, damage):
    take_up(window)
    play(window, EndTurn())
    window.app.quit()
    DEEP.floor_file.write_bytes(data := damage(DEEP.floor_file.read_bytes()))
    assert (go_on(window).state.round, "damaged" in window.app.notice) == (1, True)
    assert DEEP.floor_file.with_suffix(".json.damaged").read_bytes() == data


def test_a_floor_from_a_newer_version_is_left_alone(window):
    DEEP.floor_file.parent.mkdir()
    DEEP.floor_file.write_text(json.dumps({"version": 2}))
    assert isinstance(take_up(window), MazeSetup)
    assert "newer version" in window.app.notice
