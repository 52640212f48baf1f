"""The shipped levels: a win is remembered and leads on, and a puzzle's hints are its solution."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from game.content.level import Level, start_battle
from game.content.shipped import is_puzzle, shipped, stored_solution
from game.rules.commands import Command, apply
from game.rules.events import Died
from game.rules.snapshot import digest
from game.rules.state import State
from game.session.choice import Choice
from game.session.modes.mode import Mode, Verdict
from game.session.profile import Profile


def mode_for(level: Level, profile: Profile) -> Mode:
    """For any level, shipped or not."""
    for name, known in shipped().items():
        if known == replace(level, mods=False):
            return (Puzzle if is_puzzle(level) else ShippedLevel)(name, profile)
    return Mode(level)


class ShippedLevel(Mode):
    introduces_creatures = True

    def __init__(self, name: str, profile: Profile) -> None:
        super().__init__(shipped()[name])
        self.name, self.profile = name, profile

    def did(self, command: Command) -> None:
        if self.state.outcome == "won" and not self.assisted:
            self.profile.mark_solved(self.name)

    def subtitle(self) -> str:
        return f"{list(shipped()).index(self.name) + 1} of {len(shipped())}"

    def ways_out(self) -> list[Choice]:
        later = [level for name, level in shipped().items() if name > self.name and self.state.outcome == "won"]
        return [
            *(self.leading_to(f"Next: {one.name}", partial(mode_for, one, self.profile), "N") for one in later[:1]),
            self.leading_to("Start again", partial(mode_for, self.level, self.profile), "A"),
            Choice("Leave", self.host.leave, "Q"),
        ]


class Puzzle(ShippedLevel):
    """The planner looks one round ahead, and so loses most puzzles. This knows one way to win instead."""

    watching_words = "This is one way to win. Click the board to take over."

    def __init__(self, name: str, profile: Profile, opens_with: Literal["hint", "watching"] | None = None) -> None:
        super().__init__(name, profile)
        self.opens_with = opens_with
        self.battle.rewinds = self.level.rounds or 1  # one for every round
        state, commands = start_battle(self.level), stored_solution(name)
        self._rest: dict[str, list[Command]] = {}
        for place, command in enumerate(commands):
            self._rest[digest(state)] = commands[place:]
            apply(state, command)

    def known_turn(self, state: State) -> list[Command] | None:
        return self._rest.get(digest(state))

    def offers_hint(self) -> bool:
        on_the_trail = bool(self.known_turn(self.state))
        if not on_the_trail and not self.is_over:
            text = "The hints follow one way to win, and you have taken another. Yours may still work."
            again = self.leading_to("Start again, with a hint", partial(Puzzle, self.name, self.profile, "hint"), "H")
            self.host.ask("Off the trail", [Choice("Keep trying"), again], text)
        return on_the_trail

    def verdict(self) -> Verdict | None:
        """Coming through alive is not enough here."""
        state = self.state
        if state.outcome == "won":
            return super().verdict()
        if not all(state.entities.hp[one] for one in range(state.entities.count) if state.kind(one).guarded):
            return Verdict("Not solved", "A shrine was lost.", lost=True)
        is_collapse = any(isinstance(event, Died) and event.cause == "collapse" for event in state.events)
        if is_collapse or state.failed:
            return Verdict("Out of time", f"This one must be won by the end of round {state.round}.", lost=True)
        return Verdict("Not solved", "Everyone must come through.", lost=True)

    def pause_choices(self) -> list[Choice]:
        watch = self.leading_to("Watch the solution", partial(Puzzle, self.name, self.profile, "watching"), "P")
        return [watch, *self.ways_out()]
