import time
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.files.boards import levels_folder
from game.content.files.level_file import parse_level, write_level
from game.content.files.problems import problems
from game.content.level import Level, glyphs, start_battle
from game.files import InputError
from game.resources import LEVELS
from game.rules.commands import perform
from game.session.editor import edits
from game.session.editor.painter import Painter
from game.session.editor.palette import FLOOR, WALL, swatch_of, swatches
from game.session.editor.planner_check import PlannerCheck
from game.session.editor.steps import MAX_BYTES
from game.session.editor.workbench import Workbench
from tests.content.samples import CONTEST, LEVEL, document

PLAIN = Level(map="@\n")


def hand_on(text=LEVEL):
    return Painter(Workbench(parse_level(document(text))[0]))


def stroke(painter, tool, swatch, *points):
    painter.choose_swatch(swatch)
    painter.choose_tool(tool)
    painter.press(points[0])
    for point in points[1:]:
        painter.drag(point)
    painter.release()
    return painter.bench.level.map.split()


def test_the_palette_has_every_map_character():
    assert {swatch.glyph for swatch in swatches(PLAIN)} == {*"#.%@", *glyphs(), ""}


def test_a_fast_diagonal_stroke_can_be_walked_and_is_one_step_to_undo():
    painter = hand_on("###\n###\n###\n")
    assert stroke(painter, "brush", FLOOR, (0, 0), (2, 2)) == ["..#", "#..", "##."]
    painter.bench.undo()
    assert (painter.bench.level.map, len(painter.bench.history.past), painter.bench.unsaved) == (
        "###\n###\n###\n",
        0,
        False,
    )
    painter.bench.redo()
    assert painter.bench.level.map.startswith("..#")


def test_a_box_is_only_where_the_drag_ended():
    assert stroke(hand_on("...\n...\n"), "box", WALL, (2, 1), (0, 0), (1, 1)) == ["...", ".##"]


def test_fill_stops_at_unlike_tiles():
    assert stroke(hand_on("..#.\n.#..\n"), "fill", swatch_of("rat", PLAIN), (0, 0)) == ["rr#.", "r#.."]


def test_a_wall_is_refused_on_a_goal_with_the_reason():
    painter = hand_on()
    assert stroke(painter, "brush", WALL, (4, 3), (5, 3))[3] == "#N.O#>#"
    assert "cannot cover the Stairs at 5,3" in painter.remark


def test_a_nest_takes_its_waves_when_moved_or_erased():
    painter = hand_on()
    stroke(painter, "move", WALL, (1, 3), (3, 3), (4, 3))
    assert (painter.bench.level.map.split()[3], painter.bench.level.waves[0].nest) == ("#..ON>#", (4, 3))
    painter.erase_tile((4, 3))
    assert painter.bench.level.waves == ()
    assert "waves went with it" in painter.remark


def test_explorers_keep_their_classes_wherever_they_go():
    painter = hand_on()
    stroke(painter, "brush", swatch_of("piper", PLAIN), (2, 3))
    stroke(painter, "brush", swatch_of("mason", PLAIN), (3, 1))
    assert edits.explorers(painter.bench.level) == {(2, 1): "warden", (3, 1): "mason", (2, 3): "piper"}
    stroke(painter, "brush", swatch_of("shade", PLAIN), (1, 1))
    assert "3 explorers at most" in painter.remark
    stroke(painter, "brush", swatch_of("shade", PLAIN), (3, 1))
    painter.erase_tile((2, 1))
    assert painter.bench.level.party == ("shade", "piper")


def test_resizing_keeps_the_border_and_refuses_to_cut_off_a_goal():
    level = hand_on().bench.level
    grown = edits.resize(level, 8, 6)
    assert grown.map.split() == ["########", "#@@.h*.#", "#.#%#..#", "#N.O.>.#", "#......#", "########"]
    assert edits.resize(grown, 7, 5) == level
    with pytest.raises(InputError, match="cut off the Seal at 5,1"):
        edits.resize(level, 6, 5)


POINTS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 4)), min_size=1, max_size=3)
STROKES = st.tuples(
    st.sampled_from(["brush", "box", "fill", "move", "erase"]), st.sampled_from(swatches(PLAIN)), POINTS
)


@given(st.lists(STROKES, max_size=12))
def test_any_strokes_keep_the_level_in_step_with_its_map_and_can_be_undone(strokes):
    painter = hand_on()
    bench, original = painter.bench, painter.bench.level
    for tool, swatch, points in strokes:
        stroke(painter, tool, swatch, *points)
        assert len(bench.level.party) == bench.level.map.count("@") <= 3
        assert all(problem.key == "map" for problem in problems(bench.level))
    assert parse_level(document(write_level(bench.level)))[0] == bench.level
    while bench.history.past:
        bench.undo()
    assert bench.level == original


def test_only_an_unchanged_file_of_its_own_is_replaced_without_asking(tmp_path):
    path, other = tmp_path / "a.toml", tmp_path / "b.toml"
    for file in path, other:
        file.write_text("# mine\n" + LEVEL)
    bench = Workbench.open(path)
    assert bench.what_saving_destroys(tmp_path / "new.toml") is None
    assert "exists already" in bench.what_saving_destroys(other)
    assert "comments" in bench.what_saving_destroys(path)
    bench.save(path)
    assert bench.what_saving_destroys(path) is None
    path.write_text(LEVEL)
    assert "Something else has changed" in bench.what_saving_destroys(path)


def test_mazes_and_shipped_levels_are_never_saved_over(tmp_path):
    (tmp_path / "maze.txt").write_text(CONTEST)
    bench = Workbench.open(tmp_path / "maze.txt")
    assert (bench.path, bench.level.map.split()[1:4]) == (None, ["#..>..#", "#.###.#", "#@#...#"])
    assert Workbench.open(next(LEVELS.glob("*.toml"))).path is None


@pytest.mark.parametrize("size", [(4, 5), (7, 3)])
def test_shrinking_never_deletes_a_creature(size):
    level = Level(map="#######\n#@....#\n#.....#\n#...Z.#\n#######\n", legend={"Z": "rat"})
    with pytest.raises(InputError, match="cut off the Rat at 4,3"):
        edits.resize(level, *size)


def test_a_kind_with_no_glyph_is_painted_through_the_legend_and_a_levels_own_kinds_are_kept(tmp_path):
    bench = Workbench(Level(name="Own", map="@...\n", creatures={"slug": {"like": "husk", "speed": 1}}))
    for kind, point in ("slug", (1, 0)), ("gate", (2, 0)), ("slug", (3, 0)):
        stroke(Painter(bench), "brush", swatch_of(kind, bench.level), point)
    bench.save(tmp_path / "own.toml")
    level = Workbench.open(tmp_path / "own.toml").level
    assert (level, len(level.legend)) == (bench.level, 2)
    assert [edits.swatch_at(level, (x, 0)).name for x in (1, 2, 3)] == ["Slug", "Gate", "Slug"]


def test_a_rescue_takes_a_free_name():
    first, second = (hand_on().bench.rescue() for _ in range(2))
    assert sorted(levels_folder().iterdir()) == [first, second]


def test_the_planners_win_can_be_replayed():
    level = hand_on("@.....>").bench.level
    check, deadline = PlannerCheck(level), time.monotonic() + 120
    while check.running and time.monotonic() < deadline:
        time.sleep(0.05)
        check.update()
    state = start_battle(level)
    for command in check.verdict.commands:
        perform(state, command)
    assert check.verdict[:2] == (state.outcome, state.round) == ("won", 2)


def test_the_history_of_a_large_map_is_long_exact_and_bounded():
    bench = Workbench(edits.empty_room(1000, 1000))
    painter, maps = Painter(bench), [hash(bench.level.map)]
    for x in range(100, 160):
        painter.press((x, x))
        painter.release()
        maps.append(hash(bench.level.map))
    bench.change(edits.resize(bench.level, 1000, 1001))
    for expected in reversed(maps):
        bench.undo()
        assert hash(bench.level.map) == expected
    while bench.history.future:
        bench.redo()
    assert (bench.size, edits.glyph_at(bench.level, (159, 159))) == ((1000, 1001), "#")

    tracemalloc.start()
    for height in range(1002, 1042):  # each of these steps is a whole map
        bench.change(edits.resize(bench.level, 1000, height))
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < MAX_BYTES + 2 * len(bench.level.map)
    bench.undo()
    assert bench.size == (1000, 1040)
