import csv
import json

import pytest

from game.cli.maze import GENERATOR_HELP
from game.cli.search_options import SOLVER_HELP
from game.lab.solvers import SOLVERS
from game.mazes import GENERATORS, generate
from game.mazes.formats.tiles import draw_tiles
from game.resources import ASSETS


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "bend.txt").write_text(".#.\n...\n")
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n")
    rows = "0 0 1 1 1.41421", "2 0 1 1 1", "0 0 3 0 0"
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(f"0 a.map 4 2 {row}\n" for row in rows))


def test_help_lists_every_algorithm():
    assert all(name in GENERATOR_HELP for name in GENERATORS)
    assert all(name in SOLVER_HELP for name in SOLVERS)


def test_maze_prints_what_generate_makes(watershed):
    result = watershed("maze", "--size", "6x4", "--seed", 3, "--algorithm", "Hunt_and_kill", "--braid", 1, "--stats")
    assert result.stdout == draw_tiles(generate(6, 4, 3, "hunt-and-kill", 1)).decode()
    assert result.stderr.startswith("0 dead ends")


def test_a_thin_walled_maze_is_solved_from_its_own_start_to_the_centre(watershed):
    watershed("maze", "--size", "5x5", "--seed", 1, "-o", "m.txt", "--format", "contest")
    path = json.loads(watershed("solve", "m.txt", "-a", "genetic", "--json").stdout)["path"]
    assert (path[0], path[-1]) == ([1, 9], [5, 5])


def test_solve_as_json_and_for_people(watershed):
    answer = json.loads(watershed("solve", "bend.txt", "--from", "0,0", "--to", "2,0", "--json").stdout)
    assert (answer["status"], answer["length"], answer["expanded"]) == ("found", 4, 5)
    assert answer["path"] == [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
    assert answer["seconds"] > 0 < answer["peak_bytes"]
    assert watershed("solve", "bend.txt", "--to", "2,0").stdout.startswith("S#G\n***\nA* from 0,0 to 2,0: length 4")


def test_a_scenario_goes_on_past_a_row_that_starts_on_a_wall(watershed):
    rows = json.loads(watershed("solve", "a.scen", "--diagonal", "--json").stdout)
    assert [row["status"] for row in rows] == ["found", "invalid", "no-path"]
    assert rows[0]["length"] == pytest.approx(2**0.5)
    result = watershed("solve", "a.scen", "--diagonal")
    assert (result.returncode, result.stderr) == (0, "watershed: a.scen, line 3: tile 2,0 is a wall\n")
    assert "1 has the listed length" in result.stdout


def test_compare_exports_a_sweep(watershed, tmp_path):
    sizes, solvers = ("--size", "4x4", "--size", "8x6"), ("-a", "bfs", "-a", "Dead-end filling")
    result = watershed("compare", *sizes, *solvers, "--repeats", 2, "--json", "-o", "c.csv", "-o", "c.svg")
    rows = list(csv.DictReader((tmp_path / "c.csv").read_text().splitlines()))
    assert [int(row["expanded"]) for row in rows] == [row["expanded"] for row in json.loads(result.stdout)]
    assert len(rows) == 8
    assert "Breadth-first" in (tmp_path / "c.svg").read_text(encoding="utf-8")


def test_a_handout_and_a_picture_of_a_search(watershed, tmp_path):
    watershed("maze", "--size", "3x3", "--count", 2, "--per-page", 2, "--title", "Period 4", "-o", "m.svg")
    assert all(words in (tmp_path / "m.svg").read_text("utf-8") for words in ("Period 4", "Maze 2", "Finish"))
    watershed("solve", "bend.txt", "--step", 3, "-o", "s.svg")
    assert "Step 3. Takes (0,1)" in (tmp_path / "s.svg").read_text("utf-8")


def test_a_lesson_is_checked_solved_by_several_and_printed(watershed, tmp_path):
    lesson = ASSETS / "lessons" / "2-mud-and-water.toml"
    assert "ok, a lesson of" in watershed("check", lesson).stdout
    result = watershed("solve", lesson, "-a", "bfs", "-a", "dijkstra", "--json")
    assert (result.returncode, [row["algorithm"] for row in json.loads(result.stdout)]) == (0, ["bfs", "dijkstra"])
    watershed("maze", lesson, "-o", "m.svg")
    assert "Mud costs 3" in (tmp_path / "m.svg").read_text("utf-8")


def test_compare_prints_a_table_for_a_file(watershed):
    table = watershed("compare", "a.scen", "--diagonal").stdout
    assert "Dijkstra" in table and "1/2" in table and "Breadth-first" not in table


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve bend.txt --from 1,0", "bend.txt: tile 1,0 is a wall"),
        ("solve bend.txt -a astra", "did you mean 'astar'"),
        ("solve bend.txt -a genetic --population 1", "population must be from 2"),
        ("compare --size 5x5 -o c.jpg", "c.jpg: a comparison is saved as"),
        ("solve bend.txt -o s.mp4", "s.mp4: a search is saved as"),
        ("solve bend.txt --step 99 -o s.png", "so it has no step 99"),
        ("maze bend.txt --count 3 -o m.pdf", "does not go with a file"),
        ("maze --count 3 -o m.txt", "go with a handout"),
        ("maze --format gif", "unknown format 'gif'"),
    ],
)
def test_mistakes_exit_with_2(watershed, command, message):
    result = watershed(*command.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
