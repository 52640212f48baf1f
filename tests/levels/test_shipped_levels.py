"""Every shipped level can be won, and a puzzle only by someone who uses the field."""

import pytest
from msgspec.structs import replace

from game.bots.match import BOTS, play
from game.content.assets import catalog
from game.content.files.problems import doubts
from game.content.level import Level, start_battle
from game.content.shipped import is_puzzle, shipped, stored_solution, written
from game.rules.commands import perform
from game.rules.events import Acted, Hurt, Walked
from game.rules.terrain import CRACKED
from tests.levels.plain_play import walk_up_and_hit
from tests.levels.solver import solve, wins, works

PUZZLES = [name for name in shipped() if is_puzzle(shipped()[name])]
# What each puzzle is about: abilities used, causes of harm to creatures, and walking where a wall was dug out.
IDEAS = {
    "first-light": "pit spikes",
    "feud": "blast",
    "skittles": "boulder",
    "parting-of-the-ways": "pit",
    "slick": "keg fire",
    "loud-and-quiet": "bellow hush knife spikes",
    "seance": "chime altar",
    "detour": "raise pit",
    "undermined": "pit tunnel",
    "press": "bite bolt",
    "bull-run": "pit",
    "marked": "reel pit",
    "guillotine": "hands boulder",
    "long-division": "split altar",
}


def outcome(level, bot, seed=0):
    state = start_battle(level)
    list(play(state, bot, seed, level.rounds))
    return state.outcome


@pytest.mark.parametrize("name", shipped())
def test_the_stored_solution_wins_with_nobody_lost(name):
    level = shipped()[name]
    assert works(level, stored_solution(name)), "find another with: python -m tests.levels.solver"
    assert not list(doubts(level))


@pytest.mark.parametrize("name", PUZZLES)
def test_every_win_that_the_solver_finds_uses_the_idea_and_the_last_round(name):
    level = shipped()[name]
    for commands in stored_solution(name), *wins(level, 100):
        state = start_battle(level)
        cracks = state.board.pad(state.terrain.grid == CRACKED)
        events = [event for command in commands for event in perform(state, command)]
        used = {event.ability for event in events if isinstance(event, Acted)}
        used |= {event.cause for event in events if isinstance(event, Hurt) and state.kind(event.entity).is_creature}
        used |= {"tunnel" for event in events if isinstance(event, Walked) and cracks[list(event.path)].any()}
        assert used >= set(IDEAS[name.partition("-")[2]].split()), written(commands, level.party)
        assert state.round == level.rounds


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_lost_by_idling_and_by_walking_up_and_hitting(name):
    level = shipped()[name]
    assert outcome(level, BOTS["idle"]) == "lost"
    assert "won" not in [outcome(level, walk_up_and_hit, seed) for seed in range(10)]


@pytest.mark.parametrize(("drawing", "objective"), [("@......h", "clear"), ("@.%....>", "escape")])
def test_walking_up_and_hitting_wins_what_is_no_puzzle(drawing, objective):
    assert outcome(Level(map=drawing + "\n", objective=objective, rounds=4), walk_up_and_hit) == "won"


def test_a_dozen_puzzles_use_every_class():
    assert len(PUZZLES) >= 12
    classes = {key for key, kind in catalog().kinds.items() if kind.abilities}
    assert {key for name in PUZZLES for key in shipped()[name].party} == classes


def test_the_solver_finds_a_win_only_where_there_is_one():
    level = shipped()["01-first-light"]
    assert works(level, solve(level))
    assert solve(replace(level, rounds=level.rounds - 1)) is None
