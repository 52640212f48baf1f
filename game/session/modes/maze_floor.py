"""A floor of a descent, played for points and kept as it goes."""

from collections.abc import Callable
from functools import partial

from game.content.assets import mods, tables
from game.nav.fog import FogOfWar
from game.rules.commands import Command, EndTurn
from game.session.autosave import Autosave
from game.session.choice import Choice
from game.session.descent import Descent, Scores
from game.session.modes.mode import Mode, Prospect, Verdict, first_state, verdict_on
from game.session.paused_floor import FloorBattle, PausedFloor, read_paused


class MazeFloor(Mode):
    battle: FloorBattle
    always_travels = True
    help_text = (
        (
            "The descent.",
            "Guard the shrine on a small floor; on a larger one, open the seals and reach the stairs. Whoever comes "
            "through goes on, rested, to a larger maze; whoever falls is gone. It ends with the party, or the shrine.",
        ),
        ("Score.", "A floor pays for its length, the rounds to spare and the health that gets out. Kills pay nothing."),
        ("Walking.", "Click a far tile to travel there, or Explore. Both stop when there is something to decide."),
    )

    def __init__(self, descent: Descent, scores: Scores, descend: Callable[[Descent], object]) -> None:
        paused = read_paused(descent.floor_file, scores.notify)
        level = paused.level if paused else descent.level()
        super().__init__(level, paused.battle if paused else FloorBattle(first_state(level)))
        self.descent, self.scores, self.descend, self.dark = descent, scores, descend, descent.plan.dark
        self.fog, self._tables = FogOfWar(self.state.board, dark=self.dark), tables()
        if paused:
            self.fog.known, self._tables, self.assisted = paused.known, paused.tables, paused.assisted
        self._modded = paused.modded if paused else bool(mods().names)
        self._file = Autosave(descent.floor_file, lambda error: scores.notify(f"This floor is not saved. {error}"))
        self._listed = descent if descent in scores.records.waiting else None  # what Continue has for it
        self._best_before = scores.records.best_score

    @property
    def below(self) -> Descent | None:
        return self.descent.after(self.state, assisted=self.assisted, modded=self._modded) if self.is_over else None

    def _keep(self) -> None:
        """Make Continue lead to things as they stand. A lost floor waits for as long as it can be taken back."""
        if self.below or (self.is_over and not (self.battle.can_undo or self.battle.can_rewind)):
            self._list(self.below)
        else:
            paused = PausedFloor(
                self.level, self._tables, self.battle.as_of_now(), self.fog.known, self.assisted, self._modded
            )
            self._list(self.descent)
            self._file.keep(paused.encoded)

    def _list(self, descent: Descent | None) -> None:
        if descent != self._listed:
            self._file.wait()
            self.scores.move(self._listed, descent)
            self._listed = descent

    def did(self, command: Command) -> None:
        if isinstance(command, EndTurn) or self.is_over:
            self._keep()

    def undid(self) -> None:
        if self._listed and self._listed != self.descent:  # its ending was taken back
            self._keep()

    def rewound(self) -> None:
        self._keep()

    def may_close(self) -> bool:
        """A first floor on which nothing has been done is not worth a place among those that wait."""
        if self._listed or self.battle.commands:
            self._keep()
            self.scores.move(self._listed, self._listed)  # another window may have moved it meanwhile
        return True

    def close(self) -> None:
        self._file.wait()

    def _leave(self) -> None:
        self.may_close()
        self.host.leave()

    def _end(self) -> None:
        self._list(None)
        self.host.leave()

    def subtitle(self) -> str:
        return f"{self.descent.score:,} {'(modded)' if self._modded or self.descent.modded else 'points'}"

    def cost_of_falls(self, prospect: Prospect) -> str:
        if prospect.forecast.after.failed:
            return "That ends the descent."
        return "Whoever falls is gone for the rest of the descent."

    def verdict(self) -> Verdict:
        descent, plain = self.descent, verdict_on(self.state)
        if below := self.below:
            tally = f"{below.score - descent.score:,} points for this floor, and {below.score:,} in all."
            if below.assisted:
                tally += " The planner has played, so this descent sets no record."
            elif below.modded:
                tally += " A modded descent sets no record."
            elif below.score > self._best_before > 0:
                tally += " A new best!"
        else:
            tally = f"The descent ends on floor {descent.depth}, with {descent.score:,} points.\n{self.scores.best}."
            plain = plain._replace(title="Defeat", lost=True)
        return plain._replace(text=f"{plain.text}\n{tally}")

    def ways_out(self) -> list[Choice]:
        waits = not self.is_over and (self._listed or self.battle.commands)
        return [Choice("Leave; this floor will wait" if waits else "Leave", self._leave, "Q")]

    def ending_choices(self, second_chances: list[Choice]) -> list[Choice]:
        if below := self.below:
            onward = Choice(f"Descend to floor {below.depth}", partial(self.descend, below), "N")
            return [onward, *second_chances, Choice("Leave, and continue later", self.host.leave, "Q")]
        return [*second_chances, Choice("End the descent", self._end, "Q")]
