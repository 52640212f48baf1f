import json
import os
import sys

import pytest
from PIL import Image

CORRIDOR = "#######\n#h...@#\n#######\n"


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor.txt").write_text(CORRIDOR)
    return "corridor.txt"


def test_field_as_json_table_and_picture(watershed, corridor, tmp_path):
    sources = "--from", "1,1", "--from", "5,1"
    answer = json.loads(watershed("field", corridor, *sources, "--json", "-o", "field.png").stdout)
    assert answer == {"width": 7, "height": 3, "distances": [[-1] * 7, [-1, 0, 1, 2, 1, 0, -1], [-1] * 7]}
    assert Image.open(tmp_path / "field.png").size == (7 * 48, 3 * 48)
    assert watershed("field", corridor, *sources).stdout.splitlines()[1].split() == list("#01210#")


def test_the_trace_gives_each_round_as_a_line(watershed, corridor):
    lines = watershed("simulate", corridor, "--bot", "idle", "--rounds", 2, "--trace").stdout.splitlines()
    assert len(lines) == 2
    assert json.loads(lines[0]) == {
        "round": 1,
        "explorers": [{"id": 0, "x": 5, "y": 1}],
        "moves": [{"id": 1, "kind": "husk", "path": [[1, 1], [2, 1], [3, 1], [4, 1]]}],
    }


def test_an_idle_explorer_loses(watershed, corridor):
    answer = json.loads(watershed("simulate", corridor, "--bot", "idle", "--json").stdout)
    assert (answer["outcome"], len(answer["round_seconds"])) == ("lost", 4)


def test_one_seed_is_one_battle_in_any_process(watershed):
    traces = {
        watershed(
            "simulate", "--maze", "9x6", "--seed", 5, "--trace", env=os.environ | {"PYTHONHASHSEED": order}
        ).stdout
        for order in "12"
    }
    assert len(traces) == 1
    assert len(traces.pop().splitlines()) > 2


def test_a_written_maze_is_a_playable_level(watershed):
    assert watershed("maze", "--size", "12x8", "--seed", 3, "-o", "maze.toml").returncode == 0
    assert "Lost after" in watershed("simulate", "maze.toml", "--bot", "idle").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play missing.toml", "missing.toml: cannot read it"),
        ("play bad.txt", "bad.txt, line 2, column 3"),
        ("play --maze 0x4", "at least 1x1"),
        ("simulate --maze 1x1", "too little floor"),
        ("simulate --maze 90000x90000", "limit"),
        ("simulate --maze wide", "not a size"),
        ("simulate --bot radnom", "did you mean 'random'"),
        ("field corridor.txt --from 0,0", "corridor.txt: tile 0,0 is a wall"),
        ("field corridor.txt --from 1,1 -o nowhere/field.png", "cannot write it"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(watershed, corridor, tmp_path, arguments, cause):
    (tmp_path / "bad.txt").write_text(CORRIDOR.replace("h.", "h?"))
    result = watershed(*arguments.split(), env=os.environ | {"SDL_VIDEODRIVER": "none"})
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="others always have a display")
def test_with_no_display_the_commands_that_need_none_are_named(watershed):
    result = watershed(env={key: value for key, value in os.environ.items() if not key.endswith(("DISPLAY", "DRIVER"))})
    assert result.returncode == 1
    assert "no display" in result.stderr
    assert "simulate" in result.stderr


def test_a_maze_is_written_as_the_picture_that_its_name_asks_for(watershed, tmp_path):
    watershed("maze", "--seed", 1, "-o", "plain.png")
    watershed("maze", "--seed", 1, "-o", "solved.PNG", "--solution")
    plain, solved = (len(Image.open(tmp_path / name).getcolors()) for name in ("plain.png", "solved.PNG"))
    assert solved == plain + 1
    assert "<svg" in watershed("maze", "--format", "svg").stdout
