import json
import os

from tests.content.samples import CONTEST, LEVEL, MOVING_AI, SCENARIO, every_format


def test_check_passes_a_sound_file_of_every_format(watershed, tmp_path):
    for name, data in every_format().items():
        (tmp_path / name).write_bytes(data)
    result = watershed("check", *every_format())
    assert (result.returncode, result.stderr) == (0, "")
    assert [line.partition(": ok, ")[0] for line in result.stdout.splitlines()] == list(every_format())


def test_check_goes_on_after_a_bad_file_and_lists_every_problem(watershed, tmp_path):
    (tmp_path / "bad.toml").write_text(LEVEL.replace("husk", "huks").replace("piper", "pipr"))
    (tmp_path / "sample.map").write_text(MOVING_AI)
    (tmp_path / "walled.scen").write_text(SCENARIO.replace("2\t1\t3", "2\t0\t3"))
    result = watershed("check", "absent.txt", "bad.toml", "walled.scen", "--json")
    absent, bad, walled = json.loads(result.stdout)
    assert (result.returncode, absent["ok"], bad["ok"], walled["ok"]) == (2, False, False, True)
    assert [error["line"] for error in bad["errors"]] == [3, 16]
    assert walled["warnings"] == [{"line": 2, "column": None, "cause": "the goal cannot be used: tile 2,0 is a wall"}]
    assert "bad.toml, line 16: unknown creature 'huks'; did you mean 'husk'?" in result.stderr


def test_convert_writes_the_file_and_says_what_it_lost(watershed, tmp_path):
    (tmp_path / "maze.txt").write_text(CONTEST)
    result = watershed("convert", "maze.txt", "out.map", "--format", "movingai")
    assert result.returncode == 0
    assert "lost in out.map: the start at 1,3, the goal at 3,1" in result.stderr
    assert (tmp_path / "out.map").read_text().startswith("type octile\nheight 5\nwidth 7\n")


def test_convert_never_loses_anything_from_the_only_copy(watershed, tmp_path):
    (tmp_path / "a.toml").write_text(LEVEL)
    result = watershed("convert", "a.toml", "./a.toml", "--format", "tiles")
    assert (result.returncode, (tmp_path / "a.toml").read_text()) == (2, LEVEL)
    assert "the waves" in result.stderr


def test_edit_names_a_bad_file_even_with_no_display(watershed, tmp_path):
    (tmp_path / "a.toml").write_text("map = [")
    result = watershed("edit", "a.toml", env=os.environ | {"SDL_VIDEODRIVER": "none"})
    assert result.returncode == 2
    assert "a.toml, line 1" in result.stderr
