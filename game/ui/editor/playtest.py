"""A battle on the level being edited, from which every way out leads back to the editor."""

from collections.abc import Sequence

from game.content.level import Level
from game.rules.commands import Command
from game.ui.battle import BattleScreen
from game.ui.common.dialogs import Choice
from game.ui.shell.app import App


class Playtest(BattleScreen):
    """The planner's `commands` play themselves, until the user steps in."""

    def __init__(self, app: App, level: Level, commands: Sequence[Command] = ()) -> None:
        super().__init__(app, level)
        self.script.extend(commands)
        self.hints.autoplay = bool(commands)

    def subtitle(self) -> str:
        return "Test play"

    def leaving_choices(self) -> list[Choice]:
        again = Choice("Start this battle again", lambda: self.app.replace(Playtest(self.app, self.level)))
        return [Choice("Back to the editor", self.app.pop, "Q"), again]
