"""Every solver by name, with what it promises and how to describe its steps.

To add one, write a function from a `SearchRequest` to a `SearchResult`, in `game/nav/searches/`, or in `game/lab/` if
it draws random numbers. It works in tiles, which index `board.cells`, and calls `trace.record` for the animation; for
speed, its loop is a `@kernel`. Enter it here, with a caption for each verb that it records, and name it in
`SOLVER_HELP` (`game/cli/search_options.py`), which is written out so that `--help` need not load the engine. The
screen, the charts, the commands and the property tests then pick it up. `METHODS` has its pseudocode.

A generator takes a kernel in `game/mazes/carvers/`, an entry in `GENERATORS` and its name in `GENERATOR_HELP`.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.files import Document, InputError, is_same_file, printable, unknown
from game.lab.genetic import evolution_trace, genetic
from game.lab.genetics import chronicle
from game.nav.searches import blind, by_hand, guided, jumping
from game.nav.searches.request import Options, SearchRequest, SearchResult
from game.nav.trace import ADVANCE, BEGIN, JOIN, JUMP, RETREAT, WANDER, Trace

if TYPE_CHECKING:
    from game.lab.students import Student


class Solver(NamedTuple):
    title: str
    search: Callable[[SearchRequest], SearchResult]
    summary: str
    captions: Mapping[int, str]  # what each verb of its trace means
    trail: str = ""  # what the tiles that it marks as its trail are
    diagonal: bool = False  # it can use eight neighbours
    guided: bool = False  # it uses a heuristic
    seeded: bool = False  # it draws random numbers
    weighted: bool = False  # it heeds what each tile costs
    trace: Callable[[SearchRequest], Trace] | None = None  # for one that does more than search with a tape
    student: "Student | None" = None


SOLVERS = {
    "dfs": Solver(
        "Depth-first",
        blind.depth_first,
        "Follows one passage to its end before trying another. With loops, its route can be very long.",
        {
            BEGIN: "Starts with one tile on its stack",
            ADVANCE: "Goes on into the first unvisited neighbour",
            RETREAT: "Backtracks: no unvisited neighbour was left",
        },
        trail="Stack",
    ),
    "bfs": Solver(
        "Breadth-first",
        blind.breadth_first,
        "Spreads in rings of equal distance. Always finds the fewest steps.",
        {ADVANCE: "Takes the oldest frontier tile and queues its neighbours", JOIN: "Reaches the goal"},
    ),
    "astar": Solver(
        "A*",
        guided.a_star,
        "Ranks tiles by the cost so far, g, plus a guess at the rest, h. Cheapest, if h never guesses high.",
        {ADVANCE: "Expands the frontier tile with the lowest f = g + h"},
        weighted=True,
        diagonal=True,
        guided=True,
    ),
    "genetic": Solver(
        "Genetic",
        genetic,
        "Breeds walkers until one arrives, then breeds for a shorter route. It can give up.",
        {
            chronicle.WALKING: "Each walker follows its genes, and is given a fitness",
            chronicle.SELECTION: "Selection: the fitter walkers become parents",
            chronicle.CROSSOVER: "Crossover: a child takes genes from two parents",
            chronicle.MUTATION: "Mutation: one turn changes, and the child goes a new way",
        },
        trace=evolution_trace,
        trail="Fittest",
        seeded=True,
    ),
    "greedy": Solver(
        "Greedy",
        guided.greedy_best_first,
        "Best-first by the guess alone. Quick in the open, but not always shortest.",
        {ADVANCE: "Expands the frontier tile that looks nearest to the goal"},
        diagonal=True,
        guided=True,
    ),
    "bidirectional": Solver(
        "Bidirectional",
        blind.bidirectional,
        "Breadth-first from both ends until the two meet. Always finds the fewest steps.",
        {ADVANCE: "Spreads from the start", JUMP: "Spreads from the goal", JOIN: "The two searches meet"},
    ),
    "dijkstra": Solver(
        "Dijkstra",
        guided.dijkstra,
        "A* with no guess: the cheapest tile first. Its route is the cheapest, through mud and water too.",
        {ADVANCE: "Expands the frontier tile with the lowest cost so far"},
        weighted=True,
        diagonal=True,
    ),
    "jps": Solver(
        "Jump point",
        jumping.jump_point_search,
        "A* that scans in lines, and queues only tiles where a route may turn. Scans are not counted as expanded.",
        {ADVANCE: "Expands the jump point with the lowest f = g + h", WANDER: "Scans onward, looking for corners"},
        diagonal=True,
    ),
    "dead-end-filling": Solver(
        "Dead-end filling",
        by_hand.dead_end_filling,
        "Fills every dead end back to its junction. What stays open holds the route.",
        {RETREAT: "Fills a dead end", ADVANCE: "Follows what is left open", JOIN: "Reaches the goal"},
    ),
    "wall-following": Solver(
        "Wall following",
        by_hand.wall_following,
        "Keeps its left hand on the wall. Sure in a perfect maze; a loop can defeat it.",
        {
            BEGIN: "Feels for a wall",
            WANDER: "Walks north to find a wall",
            ADVANCE: "Keeps its left hand on the wall",
            RETREAT: "Follows the wall back over tiles that it has walked",
        },
    ),
}


def add_student(file: Path, seconds: float | None = None) -> str:
    """Enter a student's file among the solvers, without running it. Returns its key, which is its name."""
    from game.lab.students import Student

    Document.read(file)
    if file.suffix.lower() != ".py":
        raise InputError("a solver is a Python file, whose name ends in .py", file)
    # A class hands in many files of one name, each in its own folder.
    parts = file.resolve().parts
    for name in (printable(Path(*parts[-count:]).as_posix()) for count in range(1, len(parts) + 1)):
        if name not in SOLVERS or ((known := SOLVERS[name].student) and is_same_file(known.file, file)):
            break
    student = Student(file, seconds)
    SOLVERS[name] = Solver(
        name,
        student.search,
        "Your own solver. Each call of maze.neighbours is one step. Edit the file, and run it again.",
        {ADVANCE: "Asks for this tile's neighbours"},
        weighted=True,
        trace=student.trace,
        student=student,
    )
    return name


def solver_name(name: str) -> str:
    """The key in SOLVERS for a key or a title as somebody typed it."""
    if name in SOLVERS:
        return name
    typed = str(name).strip().lower().replace("_", "-").replace(" ", "-")
    for key, solver in SOLVERS.items():
        if typed in (key, solver.title.lower().replace(" ", "-")):
            return key
    raise InputError(unknown("solver", str(name), SOLVERS))


def check_options(name: str, options: Options) -> None:
    guided.heuristic_number(options)
    if options.diagonal and not SOLVERS[name].diagonal:
        able = ", ".join(key for key, solver in SOLVERS.items() if solver.diagonal)
        raise InputError(f"{name} takes no diagonal steps; these solvers do: {able}")
