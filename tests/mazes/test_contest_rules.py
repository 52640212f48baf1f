from dataclasses import replace

import pytest

from game.mazes.contest_generation import generate_contest
from game.mazes.contest_rules import check_rules
from game.mouse.setup import Setup
from game.session.mouse import edits
from tests.mouse.mazes import drawn


def breaches(maze, **options):
    return {check.breach: check.places for check in check_rules(maze, **options) if check.breach}


def test_each_breach_is_found_where_it_is():
    maze = drawn("""
o---o---o---o---o
|   |           |
o   o---o   o   o
|   | G | G |   |
o   o---o   o   o
| S             |
o---o---o---o---o
""")
    assert breaches(edits.with_wall(maze, (6, 3), False)) == {
        "This one has 4×3.": (),
        "It needs a wall to the east and none to the north.": ((2, 1),),
        "It holds 1 wall.": ((4, 3),),
        "2 bare posts.": ((6, 2), (6, 4)),
        "Either hand on the wall finds it.": (),
    }
    assert {"Walls cut it off from the start.", "It is out by 1 cell."} <= breaches(
        replace(maze, goal_cells=((1, 1),))
    ).keys()
    assert (
        not {"This one has 4×3.", "It is out by 1 cell."}
        & breaches(replace(maze, goal_cells=((1, 1),)), half_size=True).keys()
    )


@pytest.mark.parametrize("seed", range(4))
def test_generated_mazes_keep_the_building_rules_and_the_follower_agrees(seed):
    maze = generate_contest(16, 16, seed)
    *building, follower = check_rules(maze)
    assert not any(check.breach for check in building)
    is_solved = Setup("follower").trial(maze).run().status == "solved"
    assert is_solved == follower.breach.startswith(("Either", "The left"))
