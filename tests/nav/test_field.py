import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import InputError
from game.nav import Board, NavigationService, distance_field
from tests.oracles import boards, drawn, open_points, plain_field


@given(boards(), st.data())
def test_the_field_equals_a_plain_search(board, data):
    sources = data.draw(st.lists(st.sampled_from(open_points(board)), max_size=5))
    field = distance_field(board, sources)
    assert field.dtype == np.int32
    assert field.tolist() == plain_field(board.passable, sources)


@pytest.mark.parametrize("width", [61, 62, 63, 64, 126, 256])
def test_rows_padded_for_the_cache_do_not_join_up(width):
    passable = np.random.default_rng(width).random((9, width)) > 0.2
    passable[4, 0] = True
    assert distance_field(Board(passable), [(0, 4)]).tolist() == plain_field(passable, [(0, 4)])


def test_distances_past_sixteen_bits():
    assert distance_field(Board(np.ones((1, 70_000))), [(0, 0)])[0, -1] == 69_999


def test_every_tile_as_a_source_twice():
    board = Board(np.ones((6, 7)))
    assert not distance_field(board, open_points(board) * 2).any()


@pytest.mark.parametrize(
    ("source", "cause"),
    [((1, 0), "1,0 is a wall"), ((3, 0), "3,0 is outside"), ((-1, 0), "-1,0 is outside"), ((0.5, 0), "whole numbers")],
)
def test_a_bad_source_is_named(source, cause):
    with pytest.raises(InputError, match=cause):
        distance_field(drawn(".#."), [source])


@pytest.mark.parametrize("passable", [[], [[]], [1, 0], [[1, 0], [1]]])
def test_a_board_is_a_full_grid(passable):
    with pytest.raises(InputError):
        Board(passable)


def test_a_board_is_immutable():
    passable = np.ones((2, 2), bool)
    board = Board(passable)
    passable[0, 0] = False
    assert board.passable.all()
    for copy in board, pickle.loads(pickle.dumps(board)):
        with pytest.raises(ValueError, match="read-only"):
            copy.passable[0, 0] = False


def test_the_memo_searches_once_for_equal_boards():
    navigation = NavigationService()
    first = navigation.field(drawn(".../.#."), (0, 0))
    assert navigation.field(drawn(".../.#."), (0, 0)) is first
    assert (navigation.hits, navigation.misses) == (1, 1)
    assert not first.flags.writeable


def test_changed_terrain_gets_its_own_field():
    navigation = NavigationService()
    assert navigation.field(drawn(".#./..."), (0, 0))[0, 2] == 4
    assert navigation.field(drawn(".../..."), (0, 0))[0, 2] == 2


def test_the_memo_drops_the_field_used_longest_ago():
    board = Board(np.ones((50, 50)))
    navigation = NavigationService(max_bytes=25_000)
    for x in 0, 1, 0, 2, 0:
        navigation.field(board, (x, 0))
        assert navigation.stored_bytes <= 25_000
    assert (navigation.hits, navigation.misses, navigation.stored_fields) == (2, 3, 2)


def test_a_field_larger_than_the_cap_is_still_right():
    navigation = NavigationService(max_bytes=10)
    assert navigation.field(drawn("..."), (0, 0)).tolist() == [[0, 1, 2]]
    assert navigation.stored_bytes == 0
