"""A battle on the level being edited, from which every way out leads back to the editor."""

from collections.abc import Sequence
from functools import partial

from game.content.level import Level
from game.rules.commands import Command
from game.session.choice import Choice
from game.session.modes.mode import Mode


class Playtest(Mode):
    def __init__(self, level: Level, script: Sequence[Command] = ()) -> None:
        super().__init__(level)
        self.script = script

    def subtitle(self) -> str:
        return "Test play"

    def ways_out(self) -> list[Choice]:
        again = self.leading_to("Start this battle again", partial(Playtest, self.level))
        return [Choice("Back to the editor", self.host.leave, "Q"), again]
