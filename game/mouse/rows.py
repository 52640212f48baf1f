"""What a trial comes to: a row of results."""

from typing import Literal

import msgspec

from game.mouse.stopwatch import Run

Status = Literal["solved", "no-path", "gave-up", "failed"]


class Result(msgspec.Struct):
    """Times are from gate to gate. Distances are cells driven."""

    maze: str
    status: Status
    shortest: int | None = None
    first_goal: int | None = None
    proven: int | None = None
    shortest_run_seconds: float | None = None  # this and the next are plans, over the walls that the mouse found
    fastest_run_seconds: float | None = None
    score: float | None = None  # as mms counts
    fastest_run_cells: int | None = None
    reason: str = ""
    cell_size: float | None = None  # these three are the figures that the runs were timed with
    turn_90: float | None = None
    turn_45: float | None = None
    mouse: str = ""
    best_run_seconds: float | None = None
    best_possible_seconds: float | None = None
    crashes: int | None = None
    resets: int | None = None
    search_seconds: float | None = None  # the maze clock when the best run began
    maze_seconds: float | None = None
    ukmars_score: float | None = None
    apec_score: float | None = None
    proven_fastest: int | None = None
    best_route: str = ""
    maze_id: str = ""  # of its walls and markers, so that a baseline finds it under any name
    conditions: str = ""  # the options that must be the same for two rows to be compared
    runs: list[Run] = []
