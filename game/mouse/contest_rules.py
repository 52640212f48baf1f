"""How two contests score a run.

UKMARS, "UK Micromouse Classic Rules": five runs in ten minutes, each timed from the edge of the start cell to the edge
of the goal, with a stop of two seconds in the start cell between them. The quickest counts.

APEC, apec-conf.org/conference/special-events/micromouse: a run's time, a thirtieth of the maze time before it, and two
seconds if the mouse had crashed or been touched by then. That page gives no limits, so those of UKMARS serve for both.
"""

from typing import NamedTuple

RUNS, MAZE_SECONDS, REST_SECONDS = 5, 600, 2
LARGEST_CONTEST = 32 * 32  # cells
_APEC_SHARE, _APEC_TOUCH = 1 / 30, 2


class Allowance(NamedTuple):
    runs: int = RUNS
    seconds: float = MAZE_SECONDS

    def scores(self, number: int, started: float, seconds: float, *, touched: bool) -> tuple[float, float] | None:
        """For UKMARS and APEC, if the run counts."""
        if number > self.runs or started + seconds > self.seconds:
            return None
        return seconds, seconds + _APEC_SHARE * started + _APEC_TOUCH * touched


CONTEST = Allowance()
