"""What the lab's tabs share: the puzzle and where it came from, the settings, the log and the view."""

from collections import deque
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.background import Check, Worker
from game.content.files.boards import open_source
from game.files import InputError, printable
from game.lab.characters import Cast, solver_title
from game.lab.figures import verdict
from game.lab.opening import puzzles_in
from game.lab.puzzle import WALL, Puzzle
from game.lab.runs import Run, solve, trace_search
from game.lab.samples import Sample
from game.lab.solvers import SOLVERS
from game.mazes import GENERATORS, generate
from game.nav.searches.request import Options
from game.rng import fresh_seed
from game.session.history import History
from game.session.stored import Stored
from game.ui.lab import show
from game.ui.lab.maze_view import MazeView

MAX_CELLS_A_SIDE = 1000
MAX_TILES = 2048**2
_UNDO_BYTES = 32 * 2**20
_LEAST_STEP = _UNDO_BYTES // 100
_LOG_LENGTH = 200
AT_ONCE = 0.01  # seconds; a job this quick is waited for, so that a small board never flickers through a blank frame


@dataclass(frozen=True)
class Recipe:
    """The arguments of `generate`, in its order."""

    width: int
    height: int
    seed: int
    generator: str = "backtracker"
    braid: float = 0

    @property
    def title(self) -> str:
        braid = f", braid {self.braid:.0%}" if self.braid else ""
        return f"{GENERATORS[self.generator].title} {self.width}×{self.height}, seed {self.seed}{braid}"


class Maze(NamedTuple):
    """The puzzle on the model. Undo keeps whole ones."""

    puzzle: Puzzle
    title: str
    recipe: Recipe | None = None  # None once its walls are no longer what a generator made
    rows: tuple[Puzzle, ...] = ()  # of a scenario
    row: int = 0
    reading: str = ""  # how its file was understood, if there was any choice
    unsaved: bool = False  # it has tiles that were painted here, and is in no file as it now is


class Entry(NamedTuple):
    number: int
    title: str
    verdict: str
    sample: Sample


def maze_from(path: Path, wall: str | None = None) -> Maze:
    source = open_source(path, wall)
    rows = tuple(puzzles_in(source))
    if any(row.board.width * row.board.height > MAX_TILES for row in rows):
        raise InputError(
            f"the lab shows boards of up to {MAX_TILES:,} tiles; `watershed solve` takes larger ones", path
        )
    middle = len(rows) // 2
    return Maze(rows[middle], printable(path.name), None, rows if rows[1:] else (), middle, source.grid.reading)


def _carved(recipe: Recipe) -> Maze:
    return Maze(Puzzle.across(generate(*astuple(recipe))), recipe.title, recipe)


class LabModel:
    def __init__(self, maze: Maze | None) -> None:
        self.recipe = recipe = Recipe(14, 11, fresh_seed())
        self.maze = maze or _carved(recipe)
        self._unchosen = None if maze else recipe
        self.options = Options(diagonal=bool(self.maze.rows), seed=recipe.seed)
        self.solver, self.brush = "astar", WALL
        self.cast = Stored("characters", Cast)
        self.character = ""  # who walks in the Solve tab, by name
        self.log: deque[Entry] = deque(maxlen=_LOG_LENGTH)  # newest first
        self.view = MazeView(show.still(self.puzzle.board, ""))
        self.worker = Worker()
        self.history = History(self._take, _UNDO_BYTES, lambda maze: max(maze.puzzle.board.cells.size, _LEAST_STEP))

    @property
    def puzzle(self) -> Puzzle:
        return self.maze.puzzle

    @property
    def walker(self) -> str:
        return self.cast.value.named(self.character).look

    @property
    def unsaved(self) -> Maze | None:
        """The last drawing that leaving would lose: this maze, or one that a new maze has since pushed into undo."""
        return next((maze for maze in (self.maze, *reversed(self.history.past)) if maze.unsaved), None)

    def settle(self, puzzle: Puzzle) -> None:
        """That drawing has been saved or given up, and with it the steps that led to it."""
        mazes = [*self.history.past, self.maze]
        last = max((place for place, maze in enumerate(mazes) if maze.puzzle is puzzle), default=-1)
        *earlier, self.maze = (
            maze._replace(unsaved=False) if place <= last else maze for place, maze in enumerate(mazes)
        )
        self.history.past = deque(earlier)

    def remember(self) -> None:
        """Call before changing the maze."""
        self.history.remember(self.maze)

    def load(self, maze: Maze) -> None:
        self.remember()
        self.maze = maze
        if maze.rows:  # a scenario's lengths are for diagonal steps
            self.options = replace(self.options, diagonal=True)

    def braid_first_maze(self) -> bool:
        """Once, and only if the maze is still the one that the lab chose, as it was carved."""
        recipe, self._unchosen = self._unchosen, None
        if recipe is None or self.maze.recipe != recipe or self.puzzle != Puzzle.across(self.puzzle.board):
            return False
        self.recipe = replace(recipe, braid=1)
        self.load(_carved(self.recipe))
        return True

    def edit(self, puzzle: Puzzle) -> None:
        maze = self.maze._replace(puzzle=puzzle)
        if puzzle.board is not self.puzzle.board:
            maze = maze._replace(title=maze.title.removesuffix(", edited") + ", edited", recipe=None, unsaved=True)
        self.maze = maze

    def _take(self, maze: Maze) -> Maze:
        before, self.maze, self.recipe = self.maze, maze, maze.recipe or self.recipe
        return before

    def rest(self, caption: str) -> None:
        """Show the bare board."""
        self.worker.cancel()
        self.view.present(show.still(self.puzzle.board, caption))

    def options_for(self, solver: str) -> Options:
        return replace(self.options, diagonal=self.options.diagonal and SOLVERS[solver].diagonal)

    def search(
        self,
        solver: str,
        options: Options,
        done: Callable[[Run, show.Show], None],
        *,
        walked: bool,
        plain: bool = False,
    ) -> None:
        """Measure a run and record its steps, off the window's thread."""
        puzzle = self.puzzle

        def work(check: Check) -> tuple[Run, show.Show]:
            run = solve(puzzle, solver, options, check, plain=plain)
            return run, show.search(puzzle, run, trace_search(puzzle, solver, options, check), options, walked=walked)

        self.worker.start(work, lambda result: done(*result))
        self.worker.poll(AT_ONCE)
        if self.worker.busy:
            self.view.present(show.still(puzzle.board, f"{SOLVERS[solver].title} is searching…"))

    def write_log(self, run: Run, options: Options) -> Sample:
        board, title = self.puzzle.board, solver_title(run.solver, options) + ", diagonal" * options.diagonal
        sample = Sample.of(run, (board.width, board.height))
        number = self.log[0].number + 1 if self.log else 1
        self.log.appendleft(Entry(number, title, verdict(run), sample))
        return sample
