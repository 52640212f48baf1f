"""Generated floors pass the filter, whatever the seed."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from game.bots.match import BOTS, play
from game.content.campaign import DIFFICULTIES, FIGHTS, GENTLE, chart, floor_of, level_at
from game.content.files.problems import doubts, problems
from game.content.generation.acts import acts, difficulties
from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.floors import maze_floor
from game.content.generation.layouts import LAYOUTS
from game.content.generation.pipeline import build
from game.content.generation.traps import lure_counts
from game.content.generation.walls import stamp
from game.content.level import characters, holds, locate, start_battle
from game.mazes import generate
from game.nav import Board
from game.rng import Rng
from game.rules.events import Died
from game.session.balance.floors import KINDS_OF_FLOOR
from tests.oracles import plain_field

every_kind = pytest.mark.parametrize(
    "kind", KINDS_OF_FLOOR, ids=lambda kind: f"{kind.act.scenery}-{kind.recipe}-{kind.layout}"
)


def floors(kind, count=3):
    return [floor_of(kind.act, kind.recipe, kind.layout, seed, difficulties()[0]) for seed in range(count)]


def walk(grid, start, end):
    return plain_field(~holds(grid, "#%["), [start])[end[1]][end[0]]


@every_kind
def test_every_kind_of_floor_is_sound_and_its_party_starts_apart(kind):
    for level in floors(kind):
        grid = characters(level.map)
        assert ([*problems(level), *doubts(level)], grid.shape) == ([], (11, 15))
        assert not any(0 <= walk(grid, *pair) < 3 for pair in combinations(locate(grid, "@"), 2))
        if kind.layout == "maze":
            floor = ~holds(grid, "#%[")
            assert (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() == floor.sum() - 1


@every_kind
def test_waiting_wins_nothing_and_feeds_no_trap(kind):
    for level in floors(kind):
        state, fed = start_battle(level), []
        for played in play(state, BOTS["idle"], 0, 99):
            fed += [event for event in played.events if isinstance(event, Died) and event.cause in ("pit", "spikes")]
            if len(state.explorers()) < 3:  # then the rivers have new lights to run to
                break
        list(play(state, BOTS["idle"], 0, 99))
        assert (state.outcome in ("lost", "survived"), fed) == (True, [])


def test_a_held_floors_largest_waves_come_late_and_from_two_nests():
    for level in floors(KINDS_OF_FLOOR[0], 6):
        sizes = {
            wave.round: sum(len(w.creatures) for w in level.waves if w.round == wave.round) for wave in level.waves
        }
        assert max(sizes, key=lambda number: sizes[number] * (number < level.rounds)) == level.rounds - 2
        assert len({wave.nest for wave in level.waves if wave.round == level.rounds - 2}) == 2


def drafted(drawing):
    return FloorDraft(Board(characters("\n".join(drawing.split())) != ord("#")), Rng(0))


def test_a_trap_is_aimed_only_where_no_tie_decides_whether_the_river_crosses_it():
    counts = lure_counts(drafted("..#.. ..... ##### "), (0, 0), [(4, 1)])
    assert (counts[1, 0], counts[0, 1]) == (0, 0)
    assert counts[1, 2] > 0


def test_a_designed_room_brings_its_walls_and_furniture_and_leaves_the_rest():
    draft = drafted("..#. .### ....")
    stamp(draft, characters("?.0\n%?#\n"), (1, 0))
    assert draft.level().map == "...0\n.%##\n....\n"


def test_a_recipe_that_cannot_be_met_gives_up():
    with pytest.raises(NoRoomError):
        build(replace(acts()[0].recipe("shrine", "maze"), nests=40), 0, LAYOUTS["maze"], 20)


@pytest.mark.parametrize("difficulty", range(GENTLE, len(DIFFICULTIES)))
def test_every_floor_on_a_map_is_sound(difficulty):
    stops = [stop for act in range(3) for stop in chart(difficulty, act).beyond(None) if stop.kind in FIGHTS]
    assert [problem for stop in stops for problem in problems(level_at(stop, difficulty))] == []


@pytest.mark.parametrize("size", [(3, 3), (1, 30), (9, 6), (40, 25)])
def test_a_battle_in_a_maze_keeps_the_maze_of_that_seed(size):
    level = maze_floor(*size, 5)
    assert (~holds(characters(level.map), "#%[") == generate(*size, seed=5).passable).all()
    assert list(problems(level)) == []
