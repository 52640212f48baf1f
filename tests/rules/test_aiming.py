"""What can be aimed where, and what a turn allows."""

import pytest

from game.rules.aiming import tiles_near
from game.rules.commands import Act, Move, apply, legal_acts, legal_moves, perform
from game.rules.effects import Block
from game.rules.events import Died, Hurt, Walked
from game.rules.forecast import Forecast
from game.rules.traits.creatures import Bursts
from tests.sandbox import Sandbox, ability, fixture, kind


def aimed(drawing, **keys):
    """The drawing, with x on each tile that the ability can be used on."""
    state = Sandbox(drawing, ability(**keys), fixture("_")).state
    acts = [act for act in legal_acts(state, 0) if act.ability == "0"]
    rows = [list(row) for row in drawing.split()]
    for act in acts:
        assert isinstance(apply(state.copy(), act), list)
        rows[act.target[1]][act.target[0]] = "x"
    return " ".join(map("".join, rows))


@pytest.mark.parametrize(
    ("aim", "expected"),
    [
        ("self", "x@d0%#.^_"),
        ("foe", "@@xx%#.^_"),
        ("creature", "@@x0%#.^_"),
        ("body", "xxxx%#.^_"),
        ("masonry", "@@xxx#.^_"),
        ("hands", "@@xxx#.^_"),
        ("floor", "@@d0%#x^x"),
        ("bare", "@@d0%#x^_"),
    ],
)
def test_each_aim_takes_its_own_sort_of_tile(aim, expected):
    assert aimed("@@d0%#.^_", aim=aim) == expected


def test_range_is_a_diamond_that_stops_at_the_edge():
    assert aimed("..... ..... ..@.. ..... .....", aim="floor", range=2) == "..x.. .xxx. xx@xx .xxx. ..x.."
    assert aimed(".. .@ .. ..", aim="floor", range=4) == "xx x@ xx xx"
    assert aimed("..... ....@", aim="floor", range=3) == "..xxx .xxx@"


def test_a_wall_hides_what_is_behind_it_unless_the_ability_goes_over():
    assert aimed("@.#..", aim="floor", over_walls=False) == "@x#.."
    assert aimed("@.#..", aim="floor", over_walls=True) == "@x#xx"


def test_a_straight_ability_keeps_to_its_row_and_column():
    assert aimed("@... .... #... ....", aim="floor", straight=True, range=2) == "@xx. x... #... ...."
    assert aimed("@. .. #. ..", aim="floor", straight=True, over_walls=False) == "@x x. #. .."
    assert aimed("@. .. #. ..", aim="floor", straight=True, over_walls=True) == "@x x. #. x."


def test_a_target_off_the_board_is_not_taken_for_a_tile_on_it():
    battle = Sandbox("@. d.", ability())
    assert battle.refusal(Act(0, "0", (battle.state.board.stride, 0))) == "out-of-range"


def test_the_legal_moves_are_the_free_tiles_within_reach_until_one_is_made():
    battle = Sandbox("@@O...")
    assert set(legal_moves(battle.state, 0)) == {Move(0, (3, 0)), Move(0, (4, 0))}
    assert legal_moves(battle.move(3, 0).state, 0) == []
    assert Move(1, (0, 0)) in legal_moves(battle.state, 1)


def test_acting_does_not_give_the_move_back():
    battle = Sandbox("@..", ability(aim="self")).move(1, 0).use(1, 0)
    assert (legal_moves(battle.state, 0), legal_acts(battle.state, 0)) == ([], [])


def test_a_free_ability_can_follow_the_action():
    battle = Sandbox("@%", ability(aim="self", free=True, cooldown=2)).hands(1, 0)
    assert legal_acts(battle.state, 0) == [Act(0, "0", (0, 0))]


def test_each_ability_keeps_its_own_cooldown():
    battle = Sandbox("@", ability(Block(1), aim="self", cooldown=4), ability(aim="self", cooldown=2))

    def ready():
        return [act.ability for act in legal_acts(battle.end().state, 0)]

    battle.use(0, 0).end().use(0, 0, 1)
    assert [ready(), ready(), ready()] == [[], ["1"], ["0", "1"]]


def test_performing_what_is_refused_says_why():
    with pytest.raises(ValueError, match="unreachable"):
        perform(Sandbox("@#").state, Move(0, (1, 0)))


def test_a_walk_takes_the_least_harm_in_all_and_then_the_fewest_steps():
    thorn = fixture("t", hazard=3)
    assert Sandbox("@^^. t...", thorn).move(2, 1).told(Walked) == ["@ walks 0,0 1,0 1,1 2,1"]
    assert Sandbox("@^^. ....", kind("@", side="party", speed=5)).move(3, 0).hp(3, 0) == 9
    assert Sandbox("@^^ t#. ...", thorn).move(2, 2).told(Walked) == ["@ walks 0,0 0,1 0,2 1,2 2,2"]
    assert Sandbox("@O. ...").move(2, 0).told(Walked) == ["@ walks 0,0 1,0 2,0"]
    assert Sandbox("@. ..").move(1, 1).told(Walked) == ["@ walks 0,0 1,0 1,1"]


def test_a_walk_ends_where_the_walker_falls():
    battle = Sandbox("@.^..@", health=(2, 9)).move(4, 0)
    assert battle.told(Walked, Hurt, Died) == [
        "@ walks 0,0 1,0 2,0",
        "@ at 2,0 loses 2, blocks 0: spikes by ^",
        "@ at 2,0 dies: spikes",
    ]


def test_what_a_fall_sets_off_is_part_of_the_walk():
    volatile = kind("@", Bursts(1), side="party", speed=4)
    assert Sandbox("@^@", volatile, health=(2, 9)).move(1, 0).hp(2, 0) == 8


def test_the_forecast_shows_each_path_and_nothing_once_the_battle_is_over():
    battle = Sandbox("@..r....h")
    point = battle.state.board.point
    paths = [[point(tile)[0] for tile in path] for _, path in Forecast(battle.state).flow.paths()]
    assert paths == [[3, 2, 1], [8, 7, 6, 5]]
    over = Forecast(Sandbox("@>").move(1, 0).state)
    assert (over.events, over.flow) == ([], None)


def test_a_small_harm_is_worth_the_longer_way_round():
    assert Sandbox("@t. ...", fixture("t", hazard=1)).move(2, 0).told(Walked) == ["@ walks 0,0 0,1 1,1 2,1 2,0"]


def test_tiles_near_a_corner_are_all_on_the_board():
    board = Sandbox("@. ..").state.board
    assert [board.point(tile) for tile in tiles_near(board, board.tile((1, 1)), 4)] == [(0, 0), (1, 0), (0, 1), (1, 1)]
