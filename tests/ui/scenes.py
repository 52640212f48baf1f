"""Every screen, in a state worth looking at. The manual's pictures, the layout test and a benchmark all use these."""

from dataclasses import replace as changed

from msgspec.structs import replace

from game.bots.match import BOTS, play
from game.content.assets import catalog
from game.content.campaign import GENTLE
from game.content.generation.floors import HALL, MAZE, generate_floor
from game.content.level import DEFAULT_PARTY, recruit, start_battle
from game.lab.lessons import lessons
from game.lab.puzzle import WALL
from game.mazes.formats.costed import MUD, WATER
from game.mouse.courses import shipped
from game.mouse.faults import Faults
from game.mouse.program import Program
from game.mouse.setup import Setup
from game.mouse.trial import Limits
from game.resources import LEVELS
from game.rng import Rng
from game.rules.commands import EndTurn
from game.session.balance.runs import advance
from game.session.battle import Battle
from game.session.descent import Descent, Plan, Scores
from game.session.modes.horde import Horde, HordePlan
from game.session.modes.maze_floor import MazeFloor
from game.session.modes.mode import Mode
from game.session.run.active import ActiveRun
from game.session.run.summary import Terms
from game.ui.battle import BattleScreen
from game.ui.editor import open_editor
from game.ui.lab import open_lab
from game.ui.lab.model import Recipe
from game.ui.modes.horde import HordeSetup
from game.ui.modes.maze_setup import MazeSetup
from game.ui.mouse import open_mouse
from game.ui.run import continue_run
from game.ui.title import TitleScreen
from tests.content.keeper import keeper
from tests.mouse.programs import eventually

SCENES = {}
NAMES = "Анастасия Ивановна", "WWWWWWWWWWWWWWWW", "Bo"


def scene(function):
    SCENES[function.__name__.replace("_", "-")] = function
    return function


def view(window, wanted):
    """A scene, or its name. It starts from a fresh title, as seen by someone who needs no introductions."""
    window.app.profile.mark_tutorial_offered()
    window.app.profile.meet(catalog().kinds)
    window.app.quit()
    window.show(TitleScreen(window.app))
    SCENES.get(wanted, wanted)(window)
    window.wait(0.8)


BY_KEYS = {
    "title": "",
    "settings": "S",
    "levels": "L",
    "run-setup": "R",
    "history": "Y",
    "bestiary": "I",
    "tutorial": "T",
}
SCENES |= {name: lambda window, keys=keys: window.press(*keys) for name, keys in BY_KEYS.items()}


def mid_battle(window, level, rounds, names=()):
    party = [replace(recruit(key), name=name) for key, name in zip(DEFAULT_PARTY, names, strict=False)]
    state = start_battle(level, party=party)
    list(play(state, BOTS["planner"], 0, rounds))
    screen = window.show(BattleScreen(window.app, Mode(level, Battle(state))))
    heights = screen.outlook.landscape().heights
    nearest = min(state.creatures().tolist(), key=lambda one: abs(heights[state.entities.tile[one]] - 5))
    window.hover(window.canvas.units(screen.view.camera.middle(state.board.point(state.entities.tile[nearest]))))
    return screen


@scene
def battle(window):
    screen = mid_battle(window, generate_floor(33, HALL), 2)
    for command in BOTS["planner"](screen.state, Rng(0)):
        screen.do(command)
    window.hover((640, 5))
    window.wait(1.5, 0.5)


@scene
def battle_names(window):
    mid_battle(window, generate_floor(3, HALL), 2, NAMES)


@scene
def overlay(window):
    mid_battle(window, generate_floor(4, MAZE), 1)
    window.press("F3")


@scene
def battle_help(window):
    window.press("N", "F1")


def lab_after(window, recipe, *keys):
    lab = window.show(open_lab(window.app))
    lab.model.options = changed(lab.model.options, seed=3)
    lab.carving.carve(recipe)

    def finish():
        for _ in range(3):
            lab.model.worker.poll(None)
            lab.comparing.chart.worker.poll(None)
            window.settle()

    finish()
    window.press(*keys)
    finish()
    return lab, finish


@scene
def lab_carve(window):
    lab_after(window, Recipe(14, 11, 12))[0].model.view.transport.seek(176)


@scene
def lab_solve(window):
    lab, finish = lab_after(window, Recipe(8, 6, 3, "kruskal", 1), "2", "C")
    puzzle = changed(lab.model.puzzle, start=(2, 8), goal=(14, 4))
    puzzle = puzzle.painted([(x, y) for x in range(5, 9) for y in range(2, 7) if x + y < 14], MUD)
    puzzle = puzzle.painted([(x, y) for x in range(9, 13) for y in range(7, 12) if x + y > 16], WATER)
    lab.model.edit(puzzle.painted([(11, y) for y in range(2, 6)], WALL))
    window.press("R")
    finish()
    lab.model.view.transport.seek(72)


@scene
def lab_evolution(window):
    lab, finish = lab_after(window, Recipe(14, 11, 5, "kruskal", 0.6), "2")
    window.click("Genetic")
    finish()
    window.hover((640, 5))
    families = [each.family for each in lab.solving.evolution.generations[:-1]]
    unlike = [bool(one.saved) * sum(map(int.__ne__, one.mother.tolist(), one.child.tolist())) for one in families]
    lab.model.view.transport.seek(4 * unlike.index(max(unlike)) + 3)


@scene
def lab_handout(window):
    lab_solve(window)
    window.press("Ctrl+E")
    window.settle()
    window.screen.worker.poll(None)


@scene
def lab_race(window):
    lab_after(window, Recipe(14, 11, 12, "kruskal", 0.3), "4")[0].tab.transport.seek(290)


@scene
def lab_lesson(window):
    lab, finish = lab_after(window, Recipe(2, 2, 1), "5")
    lab.teaching.open(lessons()[4], 1)
    finish()


@scene
def lab_compare(window):
    lab, finish = lab_after(window, Recipe(14, 11, 12, "kruskal", 0.3), "3")
    window.press("N")
    eventually(lambda: window.app.frame(0.02) or not lab.comparing.sweeping, 200)
    finish()


def mouse_after(window, *clicks, setup=None):
    screen = window.show(open_mouse(window.app, setup=setup))
    for name in clicks:
        window.click(name)
    window.press("End")
    eventually(lambda: window.app.frame(0) or all(lane.is_over for lane in screen.lanes), 200)
    return screen


@scene
def mouse(window):
    """The example believes its sensors, so a wrong reading sends it into a wall."""
    setup = Setup(Program.example(), limits=Limits(max_steps=150), faults=Faults(0.01, seed=10))
    mouse_after(window, "Trace page", setup=setup)
    window.press("K")
    window.hover((0, 0))


@scene
def mouse_race(window):
    mouse_after(window, "Race")
    window.hover((0, 0))


@scene
def mouse_compare(window):
    window.show(open_mouse(window.app, files=shipped()[:5]))
    window.press("C", "Space")
    window.screen.bench.poll(None)
    window.settle()
    for name in "Mean search_seconds", "All":
        window.click(name)
    window.hover((0, 0))


@scene
def mouse_drawing(window):
    window.show(open_mouse(window.app))
    window.press("D", *["Up", "Right"] * 5, "W", "Up", "A")
    eventually(lambda: window.app.frame(0) or not window.screen.is_moving, 200)


@scene
def editor(window):
    window.show(open_editor(window.app, LEVELS / "03-two-seals.toml"))


@scene
def editor_waves(window):
    editor(window)
    window.click("Waves")


def begin_run(names, **terms):
    party = [recruit(key) for key in DEFAULT_PARTY]
    party[: len(names)] = [replace(member, name=name) for member, name in zip(party, names, strict=False)]
    return ActiveRun.begin(Terms(seed=5, **terms), party)


def save_run(reached, names=()):
    active = begin_run(names, difficulty=GENTLE, quick=True)
    while not (reached(active.run) or active.run.result):
        active.battle = advance(active.run, active.battle, BOTS["planner"])
    active.save()
    active.close()


def run_until(window, reached, names=()):
    save_run(reached, names)
    window.show(continue_run(window.app))


@scene
def run_entrance(window):
    run_until(window, lambda run: True, NAMES)


def run_at(window, act, steps, kind="", names=()):
    """So many steps into an act, with something to show for it, and then at a stop of this kind."""
    active = begin_run(names)
    run = active.run
    run.choose(0)
    run.act, run.trail, run.embers, run.relics = act, (1,) * steps, 47, ("mirror", "gleam", "powder")
    if kind:
        active.go(next(stop for stop in run.ways if stop.kind == kind))
    active.save()
    active.close()
    window.show(continue_run(window.app))


@scene
def run_map(window):
    run_at(window, 0, 1)
    window.hover(next(name for name, stop in window.screen.stops.items() if stop.kind == "hard"))


@scene
def run_forge(window):
    run_at(window, 1, 4, "forge")


@scene
def run_scene(window):
    run_at(window, 2, 1, "scene", NAMES)


@scene
def run_party(window):
    run_at(window, 0, 4, "forge", NAMES)
    window.press("I")


@scene
def run_floor(window):
    run_until(window, lambda run: run.phase == "battle")


@scene
def run_boss(window):
    run_at(window, 0, 5, "boss", NAMES)


@scene
def run_ending(window):
    run_until(window, lambda run: False)


@scene
def maze_setup(window):
    window.show(MazeSetup(window.app))


@scene
def maze_mode(window):
    descent = Descent(Plan(width=22, height=14, seed=8, dark=True), 2, 640)
    screen = window.show(BattleScreen(window.app, MazeFloor(descent, Scores(print), print)))
    for _ in range(7):
        for command in (*BOTS["planner"](screen.state, Rng(0)), EndTurn()):
            screen.do(command)
        window.wait(1.5, 0.5)
    window.press("-")


@scene
def horde_setup(window):
    window.show(HordeSetup(window.app))


@scene
def horde(window):
    screen = window.show(BattleScreen(window.app, Horde(HordePlan(10_000, 5))))
    for _ in range(8):
        for command in (*keeper(screen.state, None), EndTurn()):
            screen.do(command)
    window.wait(3, 0.5)
    screen.view.camera.look_at((128, 128))


@scene
def horde_rivers(window):
    horde(window)
    window.press("M", *"+++")
