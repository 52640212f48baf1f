"""Hordes in a keep, and on somebody else's board."""

import json
import tracemalloc

import numpy as np
import pytest

from game.bots.match import BOTS, play
from game.bots.vicinity import vicinity
from game.content.files.problems import problems
from game.content.generation.floors import maze_floor
from game.content.generation.horde import horde, with_horde
from game.content.generation.layouts import WILDS
from game.content.level import characters, holds, start_battle
from game.files import InputError
from game.nav import NavigationService
from game.rng import Rng
from game.rules.commands import Act, perform
from game.rules.components import TILE
from game.rules.lights import freeze
from tests.content.keeper import keeper


@pytest.mark.parametrize("layout", WILDS)
@pytest.mark.parametrize("count", [1, 70, 500, 10_000])
def test_a_horde_has_its_number_and_every_creature_has_a_way_in(layout, count):
    level = horde(count, 3, layout, rivals=True)
    state = start_battle(level)
    assert list(problems(level)) == []
    assert state.creature_count() == count
    assert state.setup.goal <= count / 3
    assert freeze(state)[0, state.entities.table[TILE, state.creatures()]].max() < state.terrain.grid.size
    assert level == horde(count, 3, layout, rivals=True) != horde(count, 4, layout, rivals=True)


def test_ten_thousand_are_husks_on_a_cave_of_256_tiles_a_side():
    level = horde(10_000, 1)
    assert (characters(level.map).shape, level.map.count("h")) == ((256, 256), 10_000)


def test_the_lever_sends_the_horde_to_the_other_end():
    state = start_battle(horde(1000, 1))
    lever, tiles = state.find("lever")[0], state.entities.tile
    doorsteps = [tiles[gate] for gate in state.find("archway")]
    minder = next(who for who in state.explorers() if abs(tiles[who] - tiles[lever]) == 1)
    perform(state, Act(minder, "hands", state.board.point(tiles[lever])))
    assert [tiles[gate] for gate in state.find("portcullis")] == doorsteps


def test_a_keep_is_won_by_steering_and_never_by_waiting():
    def outcomes(bot):
        states = [start_battle(horde(1000, seed, layout)) for seed in range(10) for layout in WILDS]
        for state in states:
            list(play(state, bot, 0, 100))
        return {state.outcome for state in states}

    assert outcomes(BOTS["idle"]) == {"lost"}
    assert "won" in outcomes(keeper)


def test_a_horde_on_a_given_board_keeps_its_walls_and_goal():
    level = maze_floor(30, 20, 1)
    crowded = with_horde(level, 400, 1)
    assert start_battle(crowded).creature_count() == 400
    assert np.array_equal(*(holds(characters(each.map), "#%*>@") for each in (level, crowded)))
    with pytest.raises(InputError, match=r"has room for 1,\d+ creatures, not 5,000"):
        with_horde(level, 5000, 1)


def test_a_turn_planned_on_the_nearest_creatures_can_be_played_on_all():
    state = start_battle(with_horde(maze_floor(30, 20, 1), 1000, 1))
    assert vicinity(state).creature_count() < 150 < state.creature_count()
    assert len(list(play(state, lambda now, rng: BOTS["planner"](vicinity(now), rng), 0, 3))) == 3


def test_the_planner_holds_only_a_few_copies_of_a_horde():
    """It tries hundreds of positions, and keeping each took 3 GB for 100,000 creatures."""
    state = start_battle(with_horde(maze_floor(100, 100, 1), 5000, 1), NavigationService(2**20))
    BOTS["planner"](state, Rng(0))  # so that loading its kernels is not counted
    tracemalloc.start()
    BOTS["planner"](state, Rng(0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * (state.occupants.nbytes + state.entities.table.nbytes)


@pytest.mark.parametrize("board", [(), ("--maze", "30x20"), ("room.txt",)])
def test_simulate_takes_a_number_of_creatures(watershed, tmp_path, board):
    (tmp_path / "room.txt").write_text("@h" + "." * 38 + "\n" + ("." * 40 + "\n") * 20)
    result = watershed("simulate", *board, "--creatures", 300, "--bot", "idle", "--rounds", 0, "--seed", 1, "--json")
    assert json.loads(result.stdout)["creatures"] == 300


@pytest.mark.parametrize("count", [0, -5, 10**9])
def test_an_impossible_number_is_refused(watershed, count):
    result = watershed("simulate", f"--creatures={count}")
    assert (result.returncode, "from 1 to 200,000" in result.stderr) == (2, True)
