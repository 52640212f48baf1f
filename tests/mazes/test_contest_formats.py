import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import Document, InputError
from game.mazes import generate
from game.mazes.contest_generation import generate_contest
from game.mazes.formats.contest import FORMATS, ContestMaze, read_maze, write_maze
from game.nav import Board
from tests.mouse.mazes import any_maze, true_length

DRAWING = """\
o---o---o---o
|         G |
o   o---o   o
| S |       |
o---o---o---o
"""
CORRIDOR = "0 0 1 0 1 1\n1 0 1 1 1 0\n"
MAZ = write_maze(generate_contest(seed=1), "maz")


def read(content):
    return read_maze(Document(Path("maze"), content.encode() if isinstance(content, str) else content))


def test_cells_count_from_the_bottom_left_and_tiles_from_the_top_left():
    maze = read(DRAWING)
    assert (maze.width, maze.height, maze.start_cell, maze.goal_cells) == (3, 2, (0, 0), ((2, 1),))
    assert (maze.start, maze.goals) == ((1, 3), ((5, 1),))
    assert maze.walls[0, 0].tolist() == [False, True, True, True]
    assert true_length(maze) == 3


def test_without_markers_the_goal_is_the_centre():
    assert read(DRAWING.replace("G", " ").replace("S", " ")).goal_cells == ((1, 0), (1, 1))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + DRAWING.replace("\n", "\r\n"),
        f"Regional final, 2019\n--------------------\n\n{DRAWING}\nDrawn from memory | unchecked\n",
        DRAWING.replace("\n", "  \n\n"),
        "".join(f"    {line}\n" for line in DRAWING.splitlines()),
        DRAWING.lower().rstrip(),
        DRAWING.replace("o", "+"),
        DRAWING.replace("o", "#"),
        DRAWING.replace("o", "•").replace("-", "─").replace("|", "│"),
        DRAWING.replace(" ", "\xa0"),
        DRAWING.replace(" G ", "G  "),
    ],
)
def test_a_drawing_reads_the_same_as_people_save_it(text):
    assert read(text) == read(DRAWING)


@pytest.mark.parametrize(
    "text",
    [
        f"2016 final\nx y n e s w\n\n{CORRIDOR}\nthe end\n",
        CORRIDOR.replace(" ", "\t"),
        CORRIDOR.replace(" ", ","),
        "1 0 1 1 1 0\r\n\r\n0 0 1 0 1 1",
        "0 0 1 1 1 1\n" + CORRIDOR,
    ],
)
def test_numbers_read_the_same_as_people_save_them(text):
    assert read(text) == read("+---+---+\n|       |\n+---+---+")


@pytest.mark.parametrize(
    ("content", "line", "column", "cause"),
    [
        (DRAWING.replace("|         G |", "|         G"), 2, 12, "too short"),
        (DRAWING.replace("|         G |", "          G |"), 2, 1, "border is open"),
        (DRAWING.replace("o---o---o---o\n|  ", "o---o   o---o\n|  "), 1, 7, "border is open"),
        (DRAWING.replace("o---o---o---o\n|  ", "o---o--o---o\n|  "), 1, 12, "top border"),
        (DRAWING.replace("G", "S"), 4, 3, "second start"),
        (DRAWING.replace("o   o---o", "o   o-- o"), 3, 6, "partly drawn"),
        (DRAWING.replace("| S |  ", "| S  | "), 4, 6, "out of line"),
        (DRAWING.replace("| S |", "|\tS |"), 4, 2, "tab"),
        (DRAWING.removesuffix("o---o---o---o\n"), 4, None, "bottom border"),
        (DRAWING + "\n" + DRAWING, 7, 1, "line of cells is missing"),
        ("0 0 1 1 1 1\n1 0 1 1 1 0\n", 1, 7, "the east wall of 0,0 disagrees with the west wall of 1,0"),
        ("0 0 1 0 1 1\n", 1, 7, "border is open"),
        (CORRIDOR + "2 0 1 1 1\n", 3, 1, "has 5 fields"),
        (CORRIDOR.replace("1 1 0\n", "1 1 2\n"), 2, 11, "west wall must be 0 or 1"),
        (CORRIDOR + "900000000 900000000 1 1 1 1\n", 3, None, "cell 0,1 has no line"),
        (MAZ[:200], None, None, "has 200"),
        (MAZ[:9] + b"\xff" + MAZ[10:], None, None, "byte 9 is 255"),
        (b"\x0f" + MAZ[1:], None, None, "north wall of 0,0 disagrees"),
    ],
)
def test_damage_is_named_with_its_place(content, line, column, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(content)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "\n" * 256,
        "#####\n#@.h#\n#####\n",
        "#####\n#   #\n#####\n",
        'name = "A --- B"\nmap = """\n#####\n#@.h#\n#####\n"""\n',
        "type octile\nheight 1\nwidth 2\nmap\n..\n",
        "version 1\n0\ta.map\t2\t1\t0\t0\t1\t0\t1\n",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    ],
)
def test_other_files_are_left_to_other_readers(content):
    assert read(content) is None


@given(any_maze(7), st.sampled_from(["contest", "map"]))
def test_drawings_keep_walls_start_and_goals(maze, name):
    assert read(write_maze(maze, name)) == maze


def test_a_format_refuses_what_it_cannot_hold():
    with pytest.raises(InputError, match="would lose this maze's start and goal"):
        write_maze(read(DRAWING), "num")
    with pytest.raises(InputError, match="holds 16x16 cells, not 3x2"):
        write_maze(read(DRAWING).unmarked(), "maz")


def test_a_generated_board_becomes_a_maze_but_a_room_does_not():
    board = generate(5, 3, seed=1)
    assert read(write_maze(ContestMaze.from_board(board), "num")).board == board
    with pytest.raises(InputError, match="not a maze of cells"):
        ContestMaze.from_board(Board([[1] * 5] * 5))


@given(st.sampled_from([DRAWING.encode(), CORRIDOR.encode(), MAZ]), st.data())
def test_mangled_files_give_only_clear_errors(content, data):
    at = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.binary(max_size=3) | st.text("o-|SG \n019", max_size=6).map(str.encode))
    try:
        maze = read(content[:at] + patch + content[at + data.draw(st.integers(0, 14)) :])
    except InputError as error:
        assert error.path
    else:
        assert maze is None or read(write_maze(maze, "contest")) == maze


def test_every_public_maze_loads_and_survives_each_format_that_can_hold_it(corpus):
    for name, expected in json.loads((corpus / "expected.json").read_text())["mazes"].items():
        maze = read_maze(Document.read(corpus / name))
        assert true_length(maze) == expected["shortest"], name
        if "goals" in expected:
            assert [list(goal) for goal in maze.goal_cells] == expected["goals"], name
        for format_name, held in FORMATS.items():
            fits = maze if held.keeps_markers else maze.unmarked()
            if format_name != "maz" or (maze.width, maze.height) == (16, 16):
                assert read(write_maze(fits, format_name)) == fits, name
