"""Mazes in the styles that people publish are read tile for tile, or refused with the reason."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from game.content.files.boards import open_source, read_source
from game.content.files.inspection import inspect_file
from game.content.files.problems import problems
from game.files import Document, InputError, UnclearWallError, parse_point
from game.lab.opening import puzzle_in
from game.lab.runs import solve
from game.mazes import GENERATORS, generate
from game.mazes.formats import read_cells
from game.nav import Board
from game.session.editor.workbench import Workbench
from tests.oracles import drawn

BROUGHT = Path(__file__).parent / "brought"
EXPECTED = json.loads((BROUGHT / "expected.json").read_text())
MAZE = generate(6, 4, 3, braid=0.3)


def read(content, wall=None):
    return read_source(Document(Path("given"), content.encode() if isinstance(content, str) else content, wall))


def with_doors(board, *doors):
    tiles = board.passable.copy()
    for x, y in doors:
        tiles[y, x] = True
    return Board(tiles)


def text(board, wall, floor, between="", row="{}\n"):
    return "".join(row.format(between.join(floor if tile else wall for tile in tiles)) for tiles in board.passable)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_has_its_known_length_and_opens_everywhere(name):
    source = open_source(BROUGHT / name)
    ends = map(parse_point, EXPECTED[name]["arguments"][1::2])
    assert solve(puzzle_in(source, *ends)).length == EXPECTED[name]["length"]
    assert not source.is_level
    assert inspect_file(BROUGHT / name).errors == []
    assert not list(problems(source.as_battle(1)))
    assert set(Workbench.open(BROUGHT / name).level.map) <= set("#.@>\n")
    assert np.array_equal(
        read_cells(source.document).board.passable[1:-1, 1:-1], source.grid.board.passable[1:-1, 1:-1]
    )


SYMBOLS = ["# ", "#.", "10", "01", "1 ", "X.", "XO", "* ", "@.", "@ ", "%-", "█░", "⬛⬜", "WP", "wc", "BE", "+ ", "ab"]
LAYOUTS = [
    ("", "{}\n"),
    ("", "    {}\r\n"),
    ("", "{}  \n\n"),
    (" ", "{}\n"),
    (" ", " {} \n"),
    (",", "{}\n"),
    (", ", "{},\n"),
    (";", "{}\r\n"),
    ("\t", "{}\n"),
    (", ", "    [{}],\n"),
    ('","', '"{}"\n'),
    ("', '", "['{}']\n"),
]


@pytest.mark.parametrize("symbols", SYMBOLS)
@pytest.mark.parametrize(("between", "row"), LAYOUTS)
def test_any_two_symbols_in_any_layout(symbols, between, row):
    assert read(text(MAZE, *symbols, between, row)).grid.board == MAZE


@pytest.mark.parametrize(
    "content",
    [
        json.dumps((~MAZE.passable).astype(int).tolist()),
        json.dumps((~MAZE.passable).tolist()),
        str((~MAZE.passable).astype(int)),
        repr((~MAZE.passable).astype(float)).replace(".,", ".0,"),
        "maze = [\n" + text(MAZE, "1", "0", ", ", "    [{}],\n") + "]\n",
        "int maze[9][13] = {\n" + text(MAZE, "1", "0", ",", "  {{{}}},\n") + "};\n",
        text(MAZE, "1.000000000000000000e+00", "0.000000000000000000e+00", " "),
        text(MAZE, "0", "255", ","),
        text(MAZE, "-1", " 0", " "),
        text(MAZE, "X", "", ","),
        "9 13\n1 1\n" + text(MAZE, "1", "0", " "),
        "9 13\n" + text(MAZE, "1", "0"),
        "13,9\n" + text(MAZE, "1", "0", ","),
        "Maze 1\n======\n\n" + text(MAZE, "*", " ") + "\nSend answers to me@example.org.\n",
        "Maze 1\n------\n" + text(MAZE, "%", "-"),
        "maze = [\n" + text(MAZE, "#", " ", "", '    "{}",\n') + "]\n",
        json.dumps(text(MAZE, "X", ".").split(), indent=1),
        "# Maze 1\n```\n" + text(MAZE, "#", " ") + "```\n",
        text(MAZE, "█", " ").encode("utf-16"),
        ("\ufeff" + text(MAZE, "1", "0", ",")).encode("utf-16-be"),
    ],
    ids=range(20),
)
def test_as_programs_print_them(content):
    assert read(content).grid.board == MAZE


@pytest.mark.parametrize(
    "printed",
    [
        str,
        lambda walls: repr(walls.astype(np.uint8)),
        lambda walls: str(np.where(walls, "#", " ")),
        lambda walls: json.dumps({"size": [45, 9], "maze": walls.astype(int).tolist()}, indent=2),
        lambda walls: str(walls.astype(int).tolist()).replace("]", ",\n]"),
    ],
)
def test_a_list_of_lists_is_read_wherever_its_lines_break(printed):
    board = generate(22, 4, 1)
    assert read(printed(~board.passable)).grid.board == board


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (str(~generate(20, 20, 1).passable), "line 1: numpy has left tiles out"),
        ("maze = [[1, 1], [1, 0]]\npath = [(1, 1), (0, 1)]", "line 2: a second list"),
    ],
)
def test_lists_that_are_not_one_whole_maze_are_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("around", ["11 11\n{}", "11 11\n1 1\n{}", "{}1 1\n9 9\n"])
@pytest.mark.parametrize("between", ["", " ", ","])
def test_a_size_or_a_point_is_not_a_row_though_it_is_written_in_wall_and_floor(around, between):
    board = generate(5, 5, 3)
    assert read(around.format(text(board, "1", " ", between))).grid.board == board


def test_a_grid_six_wide_is_not_taken_for_a_list_of_cells():
    board = drawn("######/#....#/#.##.#/#....#/######")
    assert read(text(board, "1", "0", " ")).grid.board == board


@given(st.sampled_from(list(GENERATORS)), st.integers(2, 7), st.integers(2, 7), st.integers(0, 99), st.data())
def test_a_maze_with_doors_is_read_rightly_or_asked_about(generator, width, height, seed, data):
    doors = data.draw(st.sampled_from([((0, 1), (2 * width, 2 * height - 1)), ((1, 0), (1, 2 * height))]))
    board = with_doors(generate(width, height, seed, generator), *doors)
    symbols, layout = data.draw(st.sampled_from(SYMBOLS)), data.draw(st.sampled_from(LAYOUTS))
    try:
        grid = read(text(board, *symbols, *layout)).grid
    except UnclearWallError:
        assert symbols == "01"  # which could be a margin round walls of 1
        grid = read(text(board, *symbols, *layout), "0").grid
    assert (grid.board, grid.start, *grid.goals) == (board, *doors)


@pytest.mark.parametrize("marks", ["SG", "SE", "SF", "AB", "se", "P.", "@>"])
@pytest.mark.parametrize("walls", ["%", "X", "1"])
def test_marked_ends(marks, walls):
    grid = read("#####\n#{1}# #\n#  {0}#\n#####\n".format(*marks).replace("#", walls)).grid
    assert (grid.board, grid.start, grid.goals) == (drawn("#####/#.#.#/#...#/#####"), (3, 2), ((1, 1),))


def test_a_marked_start_goes_to_the_doors():
    grid = read("### ###\n#S    #\n#     \n#######\n").grid
    assert (grid.start, grid.goals) == ((1, 1), ((3, 0), (6, 2)))


@pytest.mark.parametrize(
    ("content", "doubt", "wall", "tiles"),
    [
        ("0010\n1010\n1000\n", "whether '0' or '1'", "1", "..#./#.#./#..."),
        ("00000\n01110\n01000\n01110\n00000\n", "whether", "1", "...../.###./.#.../.###./....."),
        ("1 0 0\n1 1 0\n0 1 1\n", "whether '1' or '0'", "0", ".##/..#/#.."),
        ("00000\n01010\n00000\n01000\n00000\n", "whether", "1", "...../.#.#./...../.#.../....."),
        ("#####\n#.T.#\n#...#\n#####\n", "line 2, column 3: 'T' could be", "#T", "#####/#.#.#/#...#/#####"),
        ("#####\n#.h.#\n#...#\n#####\n", "a level has an explorer", "#", "#####/#...#/#...#/#####"),
        ("#####\n#S.S#\n#...#\n#####\n", "'S' could be", "#", "#####/#...#/#...#/#####"),
        ("11111\n12001\n10031\n11111\n", "'2' could be", "1", "#####/#...#/#...#/#####"),
        ("n/a,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1\n", "line 1: 'n/a' could be", "1n/a", "####/#..#/#..#/####"),
        ("+---+\n| | |\n|   |\n+---+\n", "out of line", "+-|", "#####/#.#.#/#...#/#####"),
        ("0,255,0\n255,0,0\n", "'255'", "255", ".#./#.."),
        ("+--+--+\n|**|  |\n+--+--+\n", "line 2, column 2: '\\*'", "-|", "#####/#.#.#/#####"),
    ],
)
def test_what_is_unclear_is_asked_and_then_answered(content, doubt, wall, tiles):
    with pytest.raises(UnclearWallError, match=doubt) as caught:
        read(content)
    assert wall in caught.value.choices
    assert read(content, wall).grid.board == drawn(tiles)


def test_a_margin_of_floor_is_never_taken_for_the_wall():
    with pytest.raises(UnclearWallError):
        read(text(Board(np.pad(MAZE.passable, 1, constant_values=True)), "1", "0"))


@pytest.mark.parametrize(
    ("content", "wall", "cause"),
    [
        ("11111\n1001\n11111\n", None, "line 2: this row has 4 tiles"),
        ("1,1,1,1\n1,0,0,1\n1,1,1\n", None, "line 3: this row has 3 tiles"),
        ("1111\n1001\n1111\n", "#", "drawn with '1' '0'"),
        (text(MAZE, "#", " ") + "\n" + text(MAZE, "#", " "), None, "line 11: a second maze"),
        ("#####\n\n# ###\n#   #\n#####\n", None, "line 2: this empty line may be a row"),
        ("+--+--+\n|   | |\n+--+--+\n", None, "line 2, column 5: '|' is out of line"),
        ("+--+--+\n|  |  |\n+  +  +\n|     |\n", None, "line 4: thin walls need"),
        (b"\x89PNG\r\n\x1a\n" + bytes(30), None, "damaged"),
    ],
)
def test_damage_is_named(content, wall, cause):
    with pytest.raises(InputError, match=cause):
        read(content, wall)


@pytest.mark.parametrize("drawing", ["#########\n#.O.h...#\n#.#####.#\n#.....@.#\n#########\n", "@..x.\n.1.*>\n"])
def test_a_drawing_with_an_explorer_is_a_level(drawing):
    assert read(f"My room\n\n{drawing}").as_drawn().map == drawing


def test_a_level_keeps_its_side_doors():
    assert read("#####\n  @ #\n# h\n#####\n").as_drawn().map == "#####\n..@.#\n#.h..\n#####\n"


def thin(board, across, down):
    def line(y):
        signs = [("+", "-" * across), ("|", " " * across)][y % 2]
        return "".join(
            " " * len(signs[x % 2]) if is_open else signs[x % 2] for x, is_open in enumerate(board.passable[y])
        )

    return "".join((line(y).rstrip() + "\n") * (down if y % 2 else 1) for y in range(board.height))


@pytest.mark.parametrize("across", [1, 2, 3, 4, 5, 7])
@pytest.mark.parametrize("down", [1, 2])
@pytest.mark.parametrize("doors", [(), ((1, 0), (11, 8)), ((0, 1), (12, 7))])
def test_thin_walls_of_any_cell_size(across, down, doors):
    board = with_doors(MAZE, *doors)
    grid = read(f"A maze\n------\n{thin(board, across, down)}Good luck!\n").grid
    assert grid.board == board
    assert not doors or (grid.start, *grid.goals) == doors


@pytest.mark.parametrize(
    "content",
    [
        "┌───────┬───┐\n│       │   │\n├───╴   ╵   │\n│           │\n└───────────┘\n",
        "╔═══╦═╗\n║   ║ ║\n╠══ ║ ║\n║     ║\n╚═════╝\n",
        " _____\n|_  | |\n|_____|\n",
        " _ _ _\n|_  | |\n|_ _ _|\n",
        "._._._.\n|_. | |\n|_._._|\n",
        "__________\n|__   |  |\n|________|\n",
    ],
)
def test_thin_walls_in_other_hands(content):
    assert read(content).grid.board == drawn("#######/#...#.#/###.#.#/#.....#/#######")


def test_thin_walls_keep_ends_that_the_contest_format_lacks():
    grid = read("+---+---+---+\n| E       S |\n+---+---+---+\n").grid
    assert (grid.start, grid.goals) == ((5, 1), ((1, 1),))


def test_a_mouse_finds_the_doors_shut_and_its_ends_within():
    maze = read_cells(Document.read(BROUGHT / "cells-with-doors.txt"))
    assert (maze.width, maze.height, maze.start_cell, maze.goal_cells) == (4, 2, (0, 1), ((3, 0),))


DOORS = with_doors(MAZE, (1, 0), (11, 8))


def image(wall=1, cell=1):
    rows, columns = (np.resize([wall, cell], side) for side in DOORS.passable.shape)
    return Image.fromarray(DOORS.passable.repeat(rows, 0).repeat(columns, 1)).convert("L")


def saved(picture, kind="PNG"):
    file = io.BytesIO()
    picture.save(file, kind)
    return file.getvalue()


PICTURES = {
    **{kind: lambda kind=kind: saved(image(8, 8), kind) for kind in ("GIF", "BMP", "JPEG", "PPM", "WEBP")},
    "one bit": lambda: saved(image().convert("1")),
    "sixteen bits": lambda: saved(Image.fromarray(np.asarray(image()).astype(np.uint16) * 257)),
    "thin walls": lambda: saved(image(2, 14)),
    "on paper": lambda: saved(ImageOps.expand(image(2, 14), 25, 255)),
    "a margin of one tile": lambda: saved(ImageOps.expand(image(5, 5), 5, 255)),
    "stretched": lambda: saved(image().resize((100, 100), Image.Resampling.NEAREST)),
    "smoothed": lambda: saved(image(40, 40).resize((195, 135), Image.Resampling.LANCZOS)),
    "white on black": lambda: saved(ImageOps.invert(image(4, 4))),
    "blue on cream": lambda: saved(ImageOps.colorize(image(3, 3), "blue", "ivory")),
    "transparent": lambda: saved(Image.merge("LA", (image().point(lambda _: 0), ImageOps.invert(image())))),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_read_block_by_block(name):
    grid = read(PICTURES[name]()).grid
    assert (grid.board, grid.start, grid.goals) == (DOORS, (1, 0), ((11, 8),))


@pytest.mark.parametrize("colour", ["red", "grey"])
def test_a_third_colour_is_floor_only_once_the_wall_is_named(colour):
    picture = image(8, 8).convert("RGB")
    ImageDraw.Draw(picture).ellipse((9, 9, 14, 14), colour)
    with pytest.raises(UnclearWallError, match="colours beside"):
        read(saved(picture))
    assert read(saved(picture), "Black").grid.board == DOORS


@pytest.mark.parametrize("page", [b"%PDF-1.4\n%\xac\xdc", '<svg width="9">', '<?xml version="1.0"?>\n<svg>'])
def test_a_printed_page_is_named_for_what_it_is(page):
    with pytest.raises(InputError, match=r"cannot be read from (PDF|SVG)"):
        read(page)
