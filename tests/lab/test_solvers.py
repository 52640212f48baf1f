import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import InputError
from game.lab.genetic import genetic
from game.lab.genetics.chronicle import Chronicle
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.lab.solvers import SOLVERS
from game.mazes import GENERATORS, generate
from game.nav import Board, shortest_path
from game.nav.searches.guided import HEURISTICS
from game.nav.searches.request import Evolution, Options, SearchRequest
from game.nav.trace import blank_tape
from tests.oracles import boards, cheapest, drawn, open_points, plain_field

OPTIMAL = ("bfs", "astar", "bidirectional", "dijkstra", "jps", "dead-end-filling")
every_solver = pytest.mark.parametrize("solver", SOLVERS)


@st.composite
def puzzles(draw):
    mazes = st.builds(
        generate,
        st.integers(1, 8),
        st.integers(1, 8),
        st.integers(0, 999),
        st.sampled_from(list(GENERATORS)),
        st.sampled_from([0, 0.5, 1]),
    )
    rooms = st.builds(lambda *shape: Board(np.ones(shape)), st.integers(1, 9), st.integers(1, 9))
    board = draw(boards() | mazes | rooms)
    ends = st.sampled_from(open_points(board))
    return Puzzle(board, draw(ends), draw(ends))


def check_route(puzzle, path, diagonal=False):
    points, tiles = [tuple(point) for point in path.tolist()], puzzle.board.passable
    assert (points[0], points[-1]) == (puzzle.start, puzzle.goal)
    assert len(set(points)) == len(points)
    assert all(map(puzzle.board.contains, points))
    for (x, y), (next_x, next_y) in itertools.pairwise(points):
        assert (max if diagonal else sum)((abs(x - next_x), abs(y - next_y))) == 1
        assert tiles[next_y, next_x] and tiles[y, next_x] and tiles[next_y, x]


@every_solver
@given(puzzles())
def test_every_route_is_walkable_and_every_claim_true(solver, puzzle):
    run = solve(puzzle, solver, Options(evolution=Evolution(generations=200)), repeats=1)
    shortest = plain_field(puzzle.board.passable.tolist(), [puzzle.start])[puzzle.goal[1]][puzzle.goal[0]]
    if shortest < 0:
        assert (run.status, run.path, run.length) == ("no-path", None, None)
    elif run.status == "gave-up":
        assert solver == "wall-following"
    else:
        check_route(puzzle, run.path)
        assert run.optimum == shortest <= run.length == run.steps
        assert run.length == shortest or solver not in OPTIMAL


@given(puzzles())
def test_shortest_path_is_as_long_as_the_field_says(puzzle):
    path = shortest_path(puzzle.board, puzzle.start, puzzle.goal)
    shortest = plain_field(puzzle.board.passable.tolist(), [puzzle.start])[puzzle.goal[1]][puzzle.goal[0]]
    assert (-1 if path is None else len(path) - 1) == shortest
    if path is not None:
        check_route(puzzle, path)


@given(puzzles(), st.sampled_from(HEURISTICS), st.booleans())
def test_a_star_is_shortest_with_every_heuristic_that_never_guesses_high(puzzle, heuristic, diagonal):
    run = solve(puzzle, "astar", Options(diagonal, heuristic), repeats=1)
    shortest = cheapest(puzzle, diagonal=True) if diagonal else solve(puzzle, "bfs", repeats=1).length
    assert run.optimum == pytest.approx(shortest)
    if shortest is not None:
        check_route(puzzle, run.path, diagonal)
        assert run.length == pytest.approx(shortest) or (diagonal and heuristic == "manhattan")


@given(puzzles())
def test_jump_point_search_is_shortest_with_diagonals(puzzle):
    run = solve(puzzle, "jps", Options(diagonal=True), repeats=1)
    assert run.length == pytest.approx(cheapest(puzzle, diagonal=True))


@given(st.integers(0, 999), st.data())
def test_wall_following_solves_any_perfect_maze(seed, data):
    board = generate(6, 5, seed, "wilson")
    ends = st.sampled_from(open_points(board))
    assert solve(Puzzle(board, data.draw(ends), data.draw(ends)), "wall-following", repeats=1).status == "found"


def test_wall_following_gives_up_on_a_goal_away_from_its_wall():
    run = solve(Puzzle(Board(np.ones((5, 5))), (0, 0), (2, 2)), "wall-following")
    assert (run.status, run.length, run.optimum) == ("gave-up", None, 4)


@every_solver
@pytest.mark.parametrize(
    ("grid", "start", "goal", "length"),
    [
        ("#######/#...#.#/#######", (1, 1), (5, 1), None),
        (".#.", (0, 0), (0, 0), 0),
        (".#.", (0, 0), (2, 0), None),
        ("...", (0, 0), (2, 0), 2),
        (".#./...", (0, 0), (2, 0), 4),
    ],
)
def test_small_cases_twice_over(solver, grid, start, goal, length):
    puzzle = Puzzle(drawn(grid), start, goal)
    for _ in range(2):
        run = solve(puzzle, solver, Options(evolution=Evolution(generations=50)))
        assert (run.status, run.length) == ("no-path" if length is None else "found", length)


@every_solver
def test_an_empty_room(solver):
    puzzle = Puzzle.across(Board(np.ones((5, 5))))
    run = solve(puzzle, solver)
    check_route(puzzle, run.path)
    assert run.length == 8 or solver not in OPTIMAL


@every_solver
def test_routes_too_long_for_recursion_or_narrow_integers(solver):
    for height in 2000, 40_000:
        assert solve(Puzzle.across(generate(1, height, 1)), solver).length == 2 * height - 2


def test_an_end_on_a_wall_or_off_the_board_is_named():
    board = drawn("#######/#...#.#/#######")
    with pytest.raises(InputError, match="tile 0,0 is a wall"):
        shortest_path(board, (0, 0), (5, 1))
    with pytest.raises(InputError, match="tile 9,1 is outside"):
        Puzzle(board, (1, 1), (9, 1))


def test_diagonals_do_not_cut_corners():
    assert shortest_path(drawn(".#/#."), (0, 0), (1, 1), diagonal=True) is None
    assert shortest_path(drawn(".#/.."), (0, 0), (1, 1), diagonal=True).tolist() == [[0, 0], [0, 1], [1, 1]]
    with pytest.raises(InputError, match="bfs takes no diagonal steps"):
        solve(Puzzle.across(drawn("..")), "bfs", Options(diagonal=True))


def test_the_genetic_solver_repeats_itself_and_disturbs_no_other_seed():
    before = generate(12, 12, 5, braid=0.5)
    first, again, other = (solve(Puzzle.across(before), "genetic", Options(seed=seed)) for seed in (1, 1, 2))
    assert first.fitness == again.fitness != other.fitness
    assert generate(12, 12, 5, braid=0.5) == before


@given(puzzles(), st.integers(0, 99))
def test_leaping_corridors_changes_nothing_that_the_genetic_solver_does(puzzle, seed):
    board, options = puzzle.board, Options(seed=seed, evolution=Evolution(population=4, generations=30))
    request = SearchRequest(board, board.tile(puzzle.start), board.tile(puzzle.goal), options)
    leaping, walking = genetic(request), genetic(request, Chronicle(request._replace(tape=blank_tape())))
    assert leaping[1:] == walking[1:]
    assert np.array_equal(leaping.path, walking.path)


def test_the_genetic_solver_solves_99_of_100_large_mazes():
    runs = [
        solve(Puzzle.across(generate(50, 50, seed)), "genetic", Options(seed=seed), repeats=1) for seed in range(100)
    ]
    assert sum(run.status == "found" for run in runs) >= 99


@pytest.mark.parametrize("crippled", [{"generations": 2}, {"effort": 1}, {"novelty": 0}, {"tournament": 1}])
def test_the_genetic_solver_needs_its_evolution_and_gives_up_without_it(crippled):
    puzzle = Puzzle.across(generate(50, 50, 1, "kruskal"))
    assert solve(puzzle, "genetic", Options(evolution=Evolution(generations=1500))).status == "found"
    run = solve(puzzle, "genetic", Options(evolution=Evolution(**{"generations": 1500, **crippled})))
    assert (run.status, run.path) == ("gave-up", None)


@pytest.mark.parametrize("solver", [solver for solver in SOLVERS if solver not in ("dead-end-filling", "jps")])
def test_memory_follows_the_search_and_not_the_board(solver):
    corridor = np.zeros((400, 400), bool)
    corridor[0] = True
    small = solve(Puzzle(Board(corridor[:1, :20]), (0, 0), (9, 0)), solver)
    large, longer = (solve(Puzzle(Board(corridor), (0, 0), (x, 0)), solver) for x in (9, 399))
    assert 0 < small.peak_bytes == large.peak_bytes < longer.peak_bytes


def test_jump_point_search_keeps_only_the_ends_of_a_corridor():
    short, long = (solve(Puzzle.across(Board(np.ones((1, length)))), "jps") for length in (9, 399))
    assert (short.expanded, long.expanded, short.peak_bytes) == (2, 2, long.peak_bytes)


def test_the_same_work_takes_the_same_memory():
    corridor = Puzzle.across(Board(np.ones((1, 60))))
    runs = [solve(corridor, "astar", Options(heuristic=name)) for name in HEURISTICS]
    runs += [solve(corridor, name) for name in ("bfs", "dijkstra", "greedy")]
    assert all(run.peak_bytes == pytest.approx(8 * 61, abs=8) for run in runs)
