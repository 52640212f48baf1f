from pathlib import Path

import pytest

from game.content.files.conversion import FORMATS, choose_format, convert
from game.content.files.maze_picture import PICTURES
from game.files import InputError
from tests.content.samples import CONTEST, LEVEL, MOVING_AI, converted, maze, source

READABLE = [name for name in FORMATS if name not in PICTURES]
OFF_CENTRE = CONTEST.replace("|     G     |", "|         G |")


@pytest.mark.parametrize("first", READABLE)
def test_the_walls_survive_every_pair_of_formats(first):
    original = maze(16, 16)
    between = converted(original, first).data
    for second in READABLE:
        assert source(converted(between, second).data).grid.board == source(original).grid.board


@pytest.mark.parametrize("target", ["tiles", "contest", "map"])
def test_a_format_with_markers_loses_nothing(target):
    result = converted(OFF_CENTRE, target)
    assert result.lost == []
    assert converted(result.data, "contest").data.decode() == OFF_CENTRE


@pytest.mark.parametrize(
    ("text", "target", "lost"),
    [
        (OFF_CENTRE, "num", ["the goal at 5,1"]),
        (OFF_CENTRE, "movingai", ["the start at 1,3", "the goal at 5,1"]),
        ("#####\n#.@>#\n#####\n", "contest", ["the start at 2,1"]),
        (LEVEL, "level", []),
        ("# note\n" + LEVEL, "level", ["the comments"]),
        (LEVEL, "tiles", ["the name", "the objective", "the party's classes", "the round limit", "the waves"]),
        (
            "A title\n#@%hh#\n",
            "movingai",
            ["husk (2)", "cracked wall (1)", "the start at 1,0", "the text around the drawing"],
        ),
        ("A title\n" + CONTEST, "contest", ["the text around the drawing"]),
        (MOVING_AI, "tiles", ["the kinds of terrain (trees), which become plain wall or floor"]),
    ],
)
def test_what_is_lost_is_named(text, target, lost):
    assert converted(text, target).lost == lost


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [(MOVING_AI, "contest", "not a maze of cells"), (CONTEST, "maz", "16x16 cells, not 3x2")],
)
def test_walls_that_a_format_cannot_hold_are_refused(text, target, cause):
    with pytest.raises(InputError, match=rf"sample\.txt.*{cause}"):
        converted(text, target)


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [(CONTEST, "a.txt", "contest"), (CONTEST, "a.MAP", "map"), (LEVEL, "a.txt", "tiles"), (LEVEL, "a.map", "movingai")],
)
def test_an_ambiguous_ending_keeps_the_kind_of_wall(text, name, expected):
    assert choose_format(None, Path(name), source(text)) == expected


def test_a_level_without_stairs_is_given_no_goal_and_no_solution():
    fight = "#####\n#@.h#\n#####\n"
    assert b"#1d5590" not in converted(fight, "svg").data  # the goal's blue
    with pytest.raises(InputError, match="no stairs"):
        convert(source(fight), "png", lambda: 1, solution=True)
