import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import Document, InputError
from game.lab.scenarios import answer_all
from game.mazes import generate
from game.mazes.formats import FORMATS, Grid, read_grid, write_grid
from game.mazes.formats.movingai import read_scenario
from game.nav.searches.request import Options
from tests.oracles import drawn

MAP = "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n"
ROW = "0\tmaps/dao/a.map\t3\t2\t0\t0\t2\t1\t3.0\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("maps")
    (path / "a.map").write_text(MAP)
    return path


def document(folder, text):
    return Document(folder / "given", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        "\ufeff" + MAP.replace("\n", "\r\n").rstrip(),
        MAP.replace("\n", "\r"),
        "My map\n\n" + MAP.replace("\n", "  \n\n"),
        MAP.upper(),
        MAP.lower(),
        MAP.replace("height 2\nwidth 3", "width 3\nheight 2"),
    ],
)
def test_a_map_as_people_save_it(folder, text):
    assert read_grid(document(folder, text)) == Grid(drawn("..#/#.."))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP.replace("TS.", "TS"), "line 6: this row has 2 tiles"),
        (MAP.replace("TS.", "Té."), "line 6, column 2: 'é' is not a terrain"),
        (MAP.replace("height 2", "height 3"), "line 6: the map has 2 rows"),
        (MAP + "...\n", "line 7: the map has 3 rows"),
        (MAP.replace("height 2", "height 900000"), "line 2: .* past the limit"),
        (MAP.replace("height 2", "height two"), "line 2: the header needs"),
        (MAP.replace("map\n", ""), "line 4: the header must be"),
        ("version 1\n", "line 1: this scenario has no rows"),
        ("version 1\n" + ROW + "1 a.map 3 2\n", "line 3: a row needs nine fields"),
        ("version 1\n" + ROW.replace("a.map", "b.map"), "line 2: its map, b.map, is not in the same folder"),
        ("version 1\n" + ROW.replace("3\t2", "600000\t4"), "line 2: .* past the limit"),
    ],
)
def test_damage_is_named_with_its_line(folder, text, message):
    with pytest.raises(InputError, match=message):
        read_grid(document(folder, text))


def test_a_scenario_finds_its_map_beside_it(folder):
    scenario = document(folder, "version 1.0\r\n\r\n" + ROW.replace("\t", " ") * 2)
    assert [(row.line, row.start, row.goal, row.listed) for row in read_scenario(scenario)] == [
        (3, (0, 0), (2, 1), 3),
        (4, (0, 0), (2, 1), 3),
    ]
    assert read_grid(scenario) == Grid(drawn("..#/#.."), (0, 0), ((2, 1),))


@pytest.mark.parametrize(
    ("size", "tiles"), [("6\t4", "....##/....##/##..../##...."), ("4\t1", "...#"), ("2\t2", "../#.")]
)
def test_a_map_is_scaled_to_the_size_that_a_row_states(folder, size, tiles):
    rows = read_scenario(document(folder, "version 1\n" + ROW.replace("3\t2", size) + ROW))
    assert [row.board for row in rows] == [drawn(tiles), drawn("..#/#..")]


def test_a_route_keeps_to_the_land_or_to_the_water(folder):
    (folder / "lake.map").write_text("type octile\nheight 3\nwidth 4\nmap\n.WW.\n.WW.\n....\n")
    ends = "0 0 3 0", "1 0 2 1", "0 0 1 0", "1 0 3 0"
    rows = read_scenario(document(folder, "version 1\n" + "".join(f"0 lake.map 4 3 {pair} 0\n" for pair in ends)))
    answers = [(run.status, run.length) for _, run in answer_all(rows, "astar", Options())]
    assert answers == [("found", 7), ("found", 2), ("no-path", None), ("no-path", None)]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "tiles"])
def test_what_is_written_reads_back(folder, name):
    board = generate(16, 16, 3, braid=0.2)
    assert read_grid(Document(folder / "given", write_grid(Grid(board), name))).board == board


@given(st.sampled_from([MAP, "version 1\n" + ROW]), st.integers(0, 45), st.integers(0, 6), st.text(max_size=4))
def test_any_damage_gives_a_board_or_a_clear_error(folder, text, place, cut, insert):
    with contextlib.suppress(InputError):
        grid = read_grid(document(folder, text[:place] + insert + text[place + cut :]))
        assert grid is None or grid.board.passable.shape == (2, 3)
