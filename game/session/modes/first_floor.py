"""The floor that ends the tutorial: a real one, and gentle, with a line of advice for each round."""

from collections.abc import Callable
from functools import partial

from game.session.battle import Battle
from game.session.choice import Choice
from game.session.modes.mode import Mode
from game.session.scripts import first_floor


class FirstFloor(Mode):
    """`then` runs once it is left, and its screen has gone."""

    def __init__(self, then: Callable[[], object] | None = None) -> None:
        self.practice, self.then = first_floor(), then
        super().__init__(self.practice.level, Battle(self.practice.start()))

    def line(self, explorer: int) -> str:
        lines = self.practice.lines
        line = lines[min(self.state.round, len(lines)) - 1]
        return line or self.practice.party_lines[self.state.setup.party[explorer].kind]

    def subtitle(self) -> str:
        return "Last lesson"

    def leave(self) -> None:
        self.host.leave()
        if self.then:
            self.then()

    def ways_out(self) -> list[Choice]:
        onward = Choice("Onward" if self.is_over else "Skip the tutorial", self.leave, "K")
        return [onward, self.leading_to("Play this floor again", partial(FirstFloor, self.then), "A")]
