import pytest

from game.mouse.courses import Course
from game.mouse.motion import Motion
from game.mouse.setup import Setup


@pytest.mark.parametrize(
    ("name", "size", "asked", "expected"),
    [
        ("maze.txt", (16, 16), None, 0.18),
        ("maze.txt", (17, 5), None, 0.09),
        ("UK-Half-Size.txt", (16, 16), None, 0.09),
        ("halfsize/maze.txt", (8, 8), None, 0.09),
        ("halfsize/maze.txt", (17, 5), 0.18, 0.18),
    ],
)
def test_the_cell_size_is_the_mazes_unless_one_is_asked_for(tmp_path, name, size, asked, expected):
    path = tmp_path / "mazes" / name
    path.parent.mkdir(parents=True)
    Course.generate(*size, 1).save(path)
    course = Course.open(path)
    result = Setup(motion=Motion(asked)).trial(course.maze, half_size=course.half_size).run()
    assert result == Setup(motion=Motion(expected)).trial(course.maze).run()
    assert result.cell_size == expected


@pytest.mark.parametrize(
    ("figures", "notes"),
    [
        ({}, []),
        ({"turn_45": 2}, ["45° turns are taken at 1.2 m/s, not 2: the most that 8 m/s² gives in half a 0.18 m cell."]),
        ({"top_speed": 0.8}, ["45° turns are taken at 0.8 m/s, not 1: the top speed."]),
        ({"turn_90": 1.1}, ["45° turns are taken at 1.1 m/s, not 1: no slower than 90° turns."]),
        ({"turn_90": 1, "turn_45": 0.5, "top_speed": 0.5}, ["90° turns are taken at 0.5 m/s, not 1: the top speed."]),
    ],
)
def test_each_turn_speed_that_is_changed_is_named(figures, notes):
    assert Motion(**figures).turn_notes == notes
