"""The statistics and score of mms, by its source at commit 4ed1df4, which differs from its README.

Distances are in half steps. Unlike in mms, a reset's penalty does not carry over to the next process.
"""

from typing import NamedTuple

NO_RUN_SCORE = 2000
RESET_PENALTY = 15


class Tally(NamedTuple):
    distance: int = 0
    turns: int = 0
    effective_distance: float = 0

    @property
    def cost(self) -> float:
        return self.turns + self.effective_distance

    def plus(self, distance: int, turns: int, effective: float) -> "Tally":
        return Tally(self.distance + distance, self.turns + turns, self.effective_distance + effective)


class Scorecard:
    def __init__(self) -> None:
        self.total = self.current = Tally()
        self.best: Tally | None = None
        self.arrivals = 0
        self.score_on_arrival: float = NO_RUN_SCORE  # the latest
        self._running = False
        self._penalty = 0

    @property
    def score(self) -> float:
        """Lower is better."""
        return NO_RUN_SCORE if self.best is None else round(self.best.cost + self.total.cost / 10, 2)

    def count_move(self, half_steps: int, *, from_start: bool) -> None:
        """Charge the distance asked for, even if the mouse will crash on the way."""
        if from_start:
            self.current, self._running = Tally(), True
            self._add(0, 0, self._penalty)
            self._penalty = 0
        self._add(half_steps, 0, half_steps if half_steps <= 2 else half_steps / 2 + 1)

    def count_turn(self) -> None:
        self._add(0, 1, 0)

    def _add(self, distance: int, turns: int, effective: float) -> None:
        self.total = self.total.plus(distance, turns, effective)
        if self._running:
            self.current = self.current.plus(distance, turns, effective)

    def finish_run(self) -> None:
        if self._running:
            if self.best is None or self.current.cost < self.best.cost:
                self.best = self.current
            self.arrivals, self.score_on_arrival = self.arrivals + 1, self.score
        self._running = False

    def abandon_run(self) -> None:
        self._running = False

    def penalise_reset(self) -> None:
        self._running, self._penalty = False, RESET_PENALTY

    def statistics(self) -> dict[str, float]:
        """Every value that `getStat` can ask for."""
        tallies = {"total": self.total, "current-run": self.current, "best-run": self.best or Tally(-1, -1, -1)}
        return {"score": self.score} | {
            f"{scope}-{field.replace('_', '-')}": value
            for scope, tally in tallies.items()
            for field, value in zip(Tally._fields, tally, strict=True)
        }
