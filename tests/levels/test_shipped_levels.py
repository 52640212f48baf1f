"""Every shipped level can be won, and a puzzle only by someone who uses the field."""

import pytest
from msgspec.structs import replace

from game.bots.match import BOTS, play
from game.content.assets import catalog
from game.content.files.problems import doubts
from game.content.level import Level, start_battle
from game.content.shipped import is_puzzle, shipped, stored_solution, written
from game.rules.commands import EndTurn, perform
from game.rules.embers import CHAIN
from game.rules.events import Acted, Earned, Hurt, Walked
from game.rules.lights import landscape
from game.rules.terrain import CRACKED
from tests.levels.plain_play import walk_up_and_hit
from tests.levels.solver import solve, wins, works

PUZZLES = [name for name in shipped() if is_puzzle(shipped()[name])]
# What each puzzle is about: abilities used, causes of harm to creatures, and the feats that `ideas_in` names.
IDEAS = {
    "first-light": "pit spikes",
    "feud": "blast",
    "skittles": "boulder",
    "parting-of-the-ways": "pit",
    "slick": "keg fire",
    "loud-and-quiet": "flare hush knife spikes",
    "seance": "chime altar",
    "detour": "raise pit",
    "undermined": "pit tunnel",
    "press": "bite",
    "bull-run": "pit",
    "marked": "reel pit",
    "guillotine": "hands boulder",
    "long-division": "split altar",
    "dead-heat": "pit tie",
    "lesser-light": "hush flare pit spikes",
    "pass-the-torch": "hand-over",
    "high-water": "water chain",
    "riffle": "bite",
    "musical-chairs": "pit",
    "overtime": "altar stoke",
}


def outcome(level, bot, seed=0):
    state = start_battle(level)
    list(play(state, bot, seed, level.rounds))
    return state.outcome


def is_on_a_tie(state):
    """Some creature has two ways down."""
    heights, tiles = landscape(state).heights, [state.entities.tile[one] for one in state.creatures().tolist()]
    return any(sum(heights[tile + step] < heights[tile] for step in state.board.steps) > 1 for tile in tiles)


def ideas_in(state, commands):
    cracks, events, used = state.board.pad(state.terrain.grid == CRACKED), [], set()
    for command in commands:
        if command == EndTurn() and is_on_a_tie(state):
            used.add("tie")
        events += perform(state, command)
    used |= {event.ability for event in events if isinstance(event, Acted)}
    used |= {event.cause for event in events if isinstance(event, Hurt) and state.kind(event.entity).is_creature}
    used |= {"tunnel" for event in events if isinstance(event, Walked) and cracks[list(event.path)].any()}
    used |= {"chain" for event in events if isinstance(event, Earned) and event.chain >= CHAIN}
    flarers = {event.entity for event in events if isinstance(event, Acted) and event.ability == "flare"}
    return used | {"hand-over"} if len(flarers) > 1 else used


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
        used = ideas_in(state, commands)
        assert used >= set(IDEAS[name.partition("-")[2]].split()), written(commands, level.party)
        assert state.round >= level.rounds  # Stoke adds one


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_lost_by_idling_and_by_walking_up_and_hitting(name):
    level = shipped()[name]
    assert outcome(level, BOTS["idle"]) in ("lost", "survived")
    assert "won" not in [outcome(level, walk_up_and_hit, seed) for seed in range(10)]


@pytest.mark.parametrize(("drawing", "objective"), [("@......h", "clear"), ("@.%....>", "escape")])
def test_walking_up_and_hitting_wins_what_is_no_puzzle(drawing, objective):
    assert outcome(Level(map=drawing + "\n", objective=objective, rounds=4), walk_up_and_hit) == "won"


def test_a_score_of_puzzles_use_every_class():
    assert len(PUZZLES) >= 20
    classes = {key for key, kind in catalog().kinds.items() if kind.abilities}
    assert {key for name in PUZZLES for key in shipped()[name].party} == classes


def test_the_solver_finds_a_win_only_where_there_is_one():
    level = shipped()["01-first-light"]
    assert works(level, solve(level))
    assert solve(replace(level, rounds=level.rounds - 1)) is None
