"""Playing the shipped levels: new creatures get their cards, a win leads on, and a puzzle's hints are its solution."""

from functools import partial

from game.content.level import Level, start_battle
from game.content.shipped import is_puzzle, shipped, stored_solution
from game.rules.commands import Command, apply
from game.rules.snapshot import digest
from game.rules.state import State
from game.session import lore
from game.ui.battle import BattleScreen
from game.ui.battle.adviser import Adviser
from game.ui.battle.ending import Ending
from game.ui.battle.pause import pause
from game.ui.common.dialogs import Choice, Menu
from game.ui.shell.app import App
from game.ui.teaching.card import introduce


def open_level(app: App, level: Level, *, overlay: bool = False) -> BattleScreen:
    """The screen for any level, shipped or not."""
    for name, known in shipped().items():
        if known == level:
            return (Puzzle if is_puzzle(level) else ShippedLevel)(app, name, overlay=overlay)
    return BattleScreen(app, level, overlay=overlay)


class ShippedLevel(BattleScreen):
    def __init__(self, app: App, name: str, *, overlay: bool = False) -> None:
        super().__init__(app, shipped()[name], overlay=overlay)
        self.name = name
        self._watched = False  # some of it was played for the player

    def do(self, command: Command) -> bool:
        self._watched |= self.autoplay
        done = super().do(command)
        if self.state.outcome == "won" and not self._watched:
            lore.mark_solved(self.name)
        return done

    def start(self, name: str) -> BattleScreen:
        self.app.replace(screen := open_level(self.app, shipped()[name], overlay=bool(self.field)))
        return screen

    def subtitle(self) -> str:
        return f"{list(shipped()).index(self.name) + 1} of {len(shipped())}"

    def leaving_choices(self) -> list[Choice]:
        following = [name for name in shipped() if name > self.name][:1] if self.state.outcome == "won" else []
        return [
            *(Choice(f"Next: {shipped()[name].name}", partial(self.start, name), "N") for name in following),
            Choice("Start again", partial(self.start, self.name), "A"),
            Choice("Leave", self.app.pop, "Q"),
        ]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.view.playback and self.app.screen is self:
            introduce(self.app, self.state)


class _SolutionAdviser(Adviser):
    """The planner looks one round ahead, and so loses most puzzles. This knows one way to win instead."""

    def __init__(self, name: str) -> None:
        super().__init__()
        state, commands = start_battle(shipped()[name]), stored_solution(name)
        self._rest: dict[str, list[Command]] = {}
        for place, command in enumerate(commands):
            self._rest[digest(state)] = commands[place:]
            apply(state, command)

    def turn_for(self, state: State) -> list[Command] | None:
        return self._rest.get(digest(state))


class Puzzle(ShippedLevel):
    def __init__(self, app: App, name: str, *, overlay: bool = False) -> None:
        super().__init__(app, name, overlay=overlay)
        self.hints.adviser = _SolutionAdviser(name)
        self.battle.rewinds = self.level.rounds or 1  # one for every round

    def ask_for_hint(self) -> None:
        if self.hints.adviser.turn_for(self.state):
            super().ask_for_hint()
        elif not self.state.outcome:
            text = "The hints follow one way to win, and you have taken another. Yours may still work."
            again = Choice("Start again, with a hint", lambda: self.start(self.name).ask_for_hint(), "H")
            self.app.push(Menu(self.app, "Off the trail", [Choice("Keep trying"), again], text))

    def finish(self) -> None:
        ending = Ending(self.app, self.state, self.second_chances() + self.leaving_choices())
        if self.state.outcome == "lost" and self.state.round == self.level.rounds:
            ending.title = "Out of time"
            ending.text = f"The floor fell in. This one must be won by the end of round {self.level.rounds}."
        self.app.push(ending)

    def open_menu(self) -> None:
        self.interrupt()
        watch = Choice("Watch the solution", lambda: self.start(self.name).watch_planner(), "P")
        pause(self, [watch, *self.leaving_choices()])

    def prompt(self) -> str:
        if self.autoplay:
            return "This is one way to win. Click the board to take over."
        untouched = self.state.round == 1 and not (self.battle.can_undo or self.orders.armed or self.hints.hint_shown)
        return self.level.about if untouched else super().prompt()
