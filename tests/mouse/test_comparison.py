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
        ("Monday\nmaze,status,score", "line 1: .* names of its columns"),
        ("maze;status;score\na;solved;1,5", "line 2: .*score"),
        ("maze,status,score\n\na,solved,nan", "line 3: .*score"),
        ("maze,status,score\na,solved", "line 2: this row has 2 fields"),
        ("maze,status,score,mouse\na,solved,1,x\na,solved,1,y", "holds one mouse"),
        ('[{"maze": "a"}]', "not the rows of a mouse"),
    ],
)
def test_a_bad_baseline_is_refused(tmp_path, text, cause):
    (tmp_path / "rows.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_rows(tmp_path / "rows.csv")
