"""A floor of a descent, played for points."""

from collections.abc import Callable
from functools import partial

from game.rules.commands import Command
from game.session.choice import Choice
from game.session.descent import Descent, Scores
from game.session.modes.mode import Mode, Prospect, Verdict, verdict_on


class MazeFloor(Mode):
    always_travels = True
    help_text = (
        (
            "The descent.",
            "Open the seals and reach the stairs. Whoever gets out goes on, rested, to a larger maze; whoever falls is "
            "gone. It ends when nobody gets out.",
        ),
        ("Score.", "A floor pays for its length, the rounds to spare and the health that gets out. Kills pay nothing."),
        ("Walking.", "Click a far tile to travel there, or Explore. Both stop when there is something to decide."),
    )

    def __init__(self, descent: Descent, scores: Scores, descend: Callable[[Descent], object]) -> None:
        super().__init__(descent.level())
        self.descent, self.scores, self.descend, self.dark = descent, scores, descend, descent.plan.dark
        self._best_before = scores.records.best_score

    def did(self, command: Command) -> None:
        if self.is_over:
            below = self.descent.after(self.state)
            self.scores.change(lambda records: records.reaching(below) if below else records.ending(self.descent))

    def subtitle(self) -> str:
        return f"{self.descent.score:,} points"

    def cost_of_falls(self, prospect: Prospect) -> str:
        return "Whoever falls is gone for the rest of the descent."

    def verdict(self) -> Verdict:
        descent, plain = self.descent, verdict_on(self.state)
        if below := descent.after(self.state):
            tally = f"{below.score - descent.score:,} points for this floor, and {below.score:,} in all."
            tally += " A new best!" if below.score > self._best_before > 0 else ""
        else:
            tally = f"The descent ends on floor {descent.depth}, with {descent.score:,} points.\n{self.scores.best}."
        return plain._replace(text=f"{plain.text}\n{tally}")

    def ways_out(self) -> list[Choice]:
        return [Choice("Leave" if self.descent.depth == 1 else "Leave; this floor will wait", self.host.leave, "Q")]

    def ending_choices(self, second_chances: list[Choice]) -> list[Choice]:
        if below := self.descent.after(self.state):
            onward = Choice(f"Descend to floor {below.depth}", partial(self.descend, below), "N")
            return [onward, *second_chances, Choice("Leave, and continue later", self.host.leave, "Q")]
        return [*second_chances, Choice("End the descent", self.host.leave, "Q")]
