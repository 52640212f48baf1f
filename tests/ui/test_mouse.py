import pygame
import pytest

from game.mouse.courses import Course
from game.mouse.motion import Motion
from game.mouse.setup import Setup
from game.ui.kit import theme
from game.ui.kit.transport import Transport
from game.ui.mouse import open_mouse, painting
from game.ui.mouse.race import standing
from tests.mouse.mazes import WALLED_IN, WORKED_EXAMPLE, drawn
from tests.mouse.programs import assert_gone, eventually, script

SMALL = Course("small", drawn(WORKED_EXAMPLE))


def finish(window):
    window.press("End")
    eventually(lambda: window.app.frame(0) or all(lane.is_over for lane in window.screen.lanes), 120)
    window.settle()


def colour_at(window, u, v):
    return window.picture().get_at(window.screen.desks[0].view.pixel(u, v))[:3]


def test_a_wall_is_dim_until_found_and_dim_again_on_rewinding(window):
    window.show(open_mouse(window.app, SMALL))
    finish(window)
    assert colour_at(window, 4, 3) == painting.SEEN_WALL
    window.press("Home")
    assert (colour_at(window, 4, 3), colour_at(window, 1, 6)) == (painting.HIDDEN_WALL, painting.SEEN_WALL)


def test_play_pause_step_and_reset(window):
    screen = window.show(open_mouse(window.app))
    finish(window)
    assert screen.lanes[0].trial.fastest_route.length > screen.lanes[0].trial.shortest_route.length
    window.press("Home", ".", ".", ".", ",")
    window.wait(0.3)
    assert screen.lanes[0].step == 2
    window.press("]", "Space")
    window.wait(1)
    assert screen.lanes[0].step == 32
    window.click("Run again")
    assert screen.lanes[0].frame.driven == 0 and screen.transport.playing


def test_the_goal_and_the_start_differ_from_floor_in_greyscale(window):
    view = window.show(open_mouse(window.app)).desks[0].view
    window.press("F", "Home", *["."] * 3)
    grey = pygame.transform.grayscale(window.picture())

    def contrast(x, y):
        shades = [grey.get_at(view.pixel(2 * x + 1 + step / 25, 2 * y + 1.3)).r for step in range(-20, 21)]
        return max(shades) - min(shades)

    assert min(contrast(7, 7), contrast(0, 0)) > 50 and contrast(10, 12) == 0


def test_each_milestone_sounds_once_and_rewinding_is_silent(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.app.speaker, "play", lambda name, degree=0: heard.append(name))
    screen = window.show(open_mouse(window.app))
    eventually(lambda: screen.lanes[0].recording.finished, 120)
    screen.transport.speed = 250
    window.wait(3)
    window.press("Home")
    assert heard == ["bell", "progress", "victory", "tick"]


def test_the_flood_is_replayed_cell_by_cell_and_ends_as_the_mouses_own(window):
    screen = window.show(open_mouse(window.app, SMALL))
    finish(window)
    window.press("L", "Home")
    flooding, lane = screen.viewing.flooding, screen.lanes[0]
    assert flooding.at(0).queued == list(SMALL.maze.goal_cells) and flooding.numbers(0).max() == 0
    window.press(".")
    taken, queued, fresh = flooding.at(1)
    assert taken in SMALL.maze.goal_cells and fresh and all(flooding.numbers(1)[y, x] == 1 for x, y in fresh)
    assert colour_at(window, 2 * queued[-1][0] + 1.7, 2 * queued[-1][1] + 1.7) == painting.QUEUED
    window.press("End")
    assert (flooding.numbers(len(flooding.order)) == lane.trial.known.flood(SMALL.maze.goal_cells)).all()
    window.press("Esc")
    assert window.screen is screen and lane.is_over and not screen.viewing.flooding


def test_a_run_is_listed_once_driven_and_the_best_route_is_exported(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lane = window.show(open_mouse(window.app)).lanes[0]
    finish(window)
    assert lane.best_seconds == pytest.approx(lane.best_route.seconds, abs=1e-4)
    window.click("Run 2 0")
    assert lane.frame[:2] == (1, 1) and [run.number for run in lane.runs] == [1]
    window.press("E", "Enter")
    (route,) = tmp_path.glob("*-route.txt")
    assert lane.best_route.notation.split()[1] in route.read_text()


def test_a_race(window):
    screen = window.show(open_mouse(window.app))
    window.click("Race")
    finish(window)
    assert standing(*screen.lanes).startswith("Smart wins")
    for name in "Mouse 2", "mouse Follower", "Run":
        window.click(name)
    assert [lane.name for lane in screen.lanes] == ["Smart", "Follower"]


def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(window, tmp_path):
    screen = window.show(open_mouse(window.app))
    (tmp_path / "walled.txt").write_text(WALLED_IN)
    (tmp_path / "bad.num").write_text("0 0 1 1 1 1\n1 0 1 1 1 0\n")
    window.drop(tmp_path / "walled.txt")
    window.drop(tmp_path / "bad.num")
    finish(window)
    assert "bad.num, line 1" in window.app.notice and screen.lanes[0].trial.status == "no-path"


def test_generating_and_saving_a_maze(window, home):
    screen = window.show(open_mouse(window.app))
    window.press("O")
    window.click("Width less")
    window.click("Generate")
    window.press("O")
    window.click("Save this maze")
    (saved,) = (home / "mazes").iterdir()
    assert screen.course.maze.width == 15 and Course.open(saved).maze == screen.course.maze


def test_a_maze_file_is_opened_by_mouse_alone(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SMALL.save(tmp_path / "mine.num")
    screen = window.show(open_mouse(window.app))
    for name in "Mazes", "Browse", "Entry mine.num":
        window.click(name)
    assert (window.screen, screen.course.maze) == (screen, Course.open(tmp_path / "mine.num").maze)


def test_the_motion_model_changes_the_times(window):
    screen = window.show(open_mouse(window.app))
    finish(window)
    before = screen.lanes[0].trial.fastest_route.seconds
    window.press("M")
    window.click("Top speed")
    window.type("0,5")
    window.click("Apply")
    finish(window)
    assert screen.lanes[0].trial.fastest_route.seconds > 2 * before


def test_the_cell_size_follows_the_maze_until_it_is_set(window):
    screen = window.show(open_mouse(window.app, Course.generate(17, 5, 1)))
    assert screen.lanes[0].trial.motion.cell_size == 0.09 and "45° turns are taken at 0.849" in window.app.notice
    for expected in 0.09, 0.18:
        window.press("M")
        window.click("Cell size from the maze")
        window.click("Apply")
        screen.show(SMALL)
        assert screen.lanes[0].trial.motion.cell_size == expected


def test_a_programs_drawing_shows_and_leaving_the_screen_ends_it(window):
    program = script("print('setColor 2 2 r\\nsetWall 2 1 n'); ask('wallLeft'); say(os.getpid()); time.sleep(99)")
    log = window.show(open_mouse(window.app, SMALL, Setup(program))).lanes[0].program.log
    eventually(log.lines)
    window.settle()
    assert (colour_at(window, 5, 5), colour_at(window, 5.6, 4)) == (painting.MMS_COLOURS["r"], painting.FALSE_WALL)
    assert colour_at(window, 5, 4) == theme.WHITE  # its cross
    window.click("Back")
    assert_gone(*log.lines())


def test_the_playhead_waits_for_steps_that_are_still_coming():
    transport = Transport(3, speed=10, playing=True)
    transport.growing = True
    transport.update(1)
    assert (transport.position, transport.playing) == (3, True)
    transport.finish()
    transport.length, transport.growing = 500, False
    transport.update(0)
    assert (transport.step, transport.playing) == (500, False)


def test_a_maze_of_ones_own_is_deleted_after_a_question(window, home):
    screen = window.show(open_mouse(window.app))
    path = screen.library.save(SMALL)
    window.drop(path)
    window.press("O", "Delete", "Esc")
    assert path.exists() and not window.find("delete 0")
    window.click("×")
    window.press("D")
    assert not path.exists() and path not in screen.library.files and screen.course.name != str(path)


def test_motion_and_trial_are_kept_unless_the_command_gives_its_own(window):
    first = window.show(open_mouse(window.app, SMALL))
    for key, field, text in ("M", "SS90", "0.5"), ("T", "Runs", "2"), ("T", "Press Reset at", "9,goal"):
        window.press(key)
        window.click(field)
        window.type(text)
        window.press("Enter", "A")
    assert window.show(open_mouse(window.app, SMALL)).conditions == first.conditions
    assert window.app.notice.endswith("--turn SS90=0.5 --runs 2 --reset-at 9,goal")
    given = Setup(motion=Motion(acceleration=5))
    assert window.show(open_mouse(window.app, SMALL, given)).conditions == given
