import pytest
from msgspec.structs import replace

from game.files import InputError
from game.mouse.comparison import compare
from game.mouse.rows import Result, read_rows, write_rows

ROW = Result("=a.txt", "solved", score=50, best_run_seconds=4, crashes=0, maze_id="m1", conditions="--runs 2")


@pytest.mark.parametrize(
    ("change", "worse", "better"),
    [
        ({}, [], []),
        ({"best_run_seconds": 4.5, "score": 40}, ["best run 4 → 4.5 s"], ["mms score 50 → 40"]),
        ({"crashes": 2}, ["crashes 0 → 2"], []),
        ({"status": "gave-up", "score": 2000}, ["solved → gave-up"], []),
    ],
)
def test_what_counts_as_worse(change, worse, better):
    (pair,) = compare([ROW], [replace(ROW, **change)]).pairs
    assert (pair.worse, pair.better) == (worse, better)


def test_means_leave_out_what_either_did_not_solve_and_the_worst_comes_first():
    before = [replace(ROW, maze=name, maze_id=name) for name in "abc"]
    after = [replace(before[0], score=60), replace(before[1], status="failed"), replace(before[2], score=80)]
    comparison = compare(before, after)
    assert [pair.after.maze for pair in comparison.worse] == ["b", "c", "a"]
    assert ("mms score", "", 50, 70, 2) in comparison.means
    assert [pair.after.maze for pair in compare(before, after, ["crashes"]).worse] == ["b"]


def test_a_maze_is_matched_by_content_and_a_released_row_by_name():
    moved, redrawn = replace(ROW, maze="new/b.txt"), replace(ROW, maze_id="m2")
    assert compare([ROW], [moved, redrawn]).unmatched == [ROW.maze]
    assert not compare([Result("old\\b.txt", "solved", score=50)], [moved]).worse
    with pytest.raises(InputError, match="nothing to compare"):
        compare([ROW], [redrawn])


@pytest.mark.parametrize("name", ["rows.csv", "rows.json"])
def test_rows_read_back(tmp_path, name):
    rows = [ROW, Result("b", "failed", reason='a "b",\nc')]
    write_rows(tmp_path / name, rows)
    assert read_rows(tmp_path / name) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("Monday\nmaze,score", "line 1: .* names of its columns"),
        ('Monday\nmaze,status,score\na,solved,"1,500"', "line 3: score must be a number from 0 or empty, not '1,500'"),
        ("maze,status,score\nTotal,,3", "line 2: unknown status ''"),
        ('[\n{"maze": "a"},\n]', "missing required field `status`"),
        ("maze,status,score\n\na,solved,nan", "line 3: .*score"),
        ("maze,status,score\na,solved", "line 2: this row has 2 fields"),
        ("maze,status,score,mouse\na,solved,1,x\na,solved,1,y", "holds one mouse"),
        ('[\n{"maze": "a", "status": "solved"},\n]', "line 3: .*trailing comma"),
    ],
)
def test_a_bad_baseline_is_refused(tmp_path, text, cause):
    (tmp_path / "rows.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_rows(tmp_path / "rows.csv")


@pytest.mark.parametrize("above", ["", "sep=;\r\n", "Monday, by maze;;\n;;\n"])
def test_a_baseline_that_a_spreadsheet_saved_again(tmp_path, above):
    (tmp_path / "rows.csv").write_text(f'{above}"Maze";Status;Score\n1,2.txt;SOLVED;1,5\n', "utf-8-sig")
    assert read_rows(tmp_path / "rows.csv") == [Result("1,2.txt", "solved", score=1.5)]
