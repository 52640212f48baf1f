"""A floor of a run: saved after every round, with the Candles at stake."""

from typing import Protocol

from msgspec.structs import replace

from game.content import campaign
from game.files import counted
from game.rules.commands import Command, EndTurn
from game.rules.embers import bounty_now
from game.session.choice import Choice
from game.session.modes.mode import Mode, Prospect, Verdict, verdict_on
from game.session.run.active import ActiveRun
from game.session.run.recap import fate
from game.session.run.record import Casualties, RecordedBattle, toll_of
from game.session.run.summary import NO_CANDLE


class RunHost(Protocol):
    """What leads a run from one screen to the next, and deals with a save that fails."""

    active: ActiveRun
    failure: str  # why the last save failed

    def show_party(self) -> None: ...

    def save(self) -> bool: ...

    def go_on(self) -> None: ...

    def ways_out(self) -> list[Choice]: ...

    def may_close(self) -> bool: ...

    def screen_closed(self, screen: object) -> None: ...

    def crash_facts(self) -> dict[str, object]: ...


class RunFloor(Mode):
    introduces_creatures = True
    battle: RecordedBattle

    def __init__(self, controller: RunHost) -> None:
        self.controller, self.run = controller, controller.active.run
        assert self.run.entered
        super().__init__(self.run.entered.level, controller.active.battle)
        self.dare, self.banked = self.run.entered.dare, self.run.embers
        is_boss = self.run.entered.kind == "boss"
        self.tags_tiles = self.run.terms.difficulty == campaign.GENTLE
        name = self.level.name.removeprefix("The ") if is_boss else campaign.ACTS[self.run.act].name
        self.level = replace(self.level, name=f"{self.run.floor}. {name}")

    @property
    def is_lost(self) -> bool:
        """It can be, with explorers still standing."""
        return self.run.is_lost_in(self.battle)

    @property
    def is_over(self) -> bool:
        return super().is_over or self.is_lost

    @property
    def candles(self) -> int:
        return self.run.candles_after(self.battle)

    def planner_played(self) -> None:
        self.run.assisted = True

    def did(self, command: Command) -> None:
        if isinstance(command, EndTurn) or self.is_over:
            self.controller.save()

    def rewound(self) -> None:
        self.controller.save()

    def may_close(self) -> bool:
        return self.controller.may_close()

    def close(self) -> None:
        self.controller.screen_closed(self.host)

    def subtitle(self) -> str:
        return ""

    def _coming(self, prospect: Prospect) -> Casualties:
        return toll_of(self.state, prospect.forecast.after, prospect.events + prospect.forecast.events)

    def dare_count(self, prospect: Prospect) -> tuple[int, int]:
        """How often its deed has been done, and how much the command in view and End Turn would add."""
        assert self.dare
        coming = 0 if self.is_over else self._coming(prospect).deeds.get(self.dare.deed, 0)
        return self.battle.toll.deeds.get(self.dare.deed, 0), coming

    def _lacks_candles(self, prospect: Prospect) -> bool:
        return bool(self._coming(prospect).falls) and not self.run.candles

    def warning(self, prospect: Prospect) -> str:
        if self.is_over:
            return "The run is lost, unless you can take that back." if self.is_lost else ""
        if self._lacks_candles(prospect):
            return "There is no Candle for what will fall: ending the turn like this ends the run."
        return ""

    def cost_of_falls(self, prospect: Prospect) -> str:
        if self._lacks_candles(prospect):
            return "That ends the run."
        if self.battle.falls:
            return "This floor has already cost its Candle."
        return f"That costs a Candle, and you have {self.candles}."

    def verdict(self) -> Verdict:
        """Not the battle's own: a fall with no Candle loses, whoever got out."""
        falls, party = self.battle.falls, self.run.party
        fates = " ".join(f"{fate(fall, party, self.run.catalog)}." for fall in falls)
        if self.is_lost:
            return Verdict("The light fails", f"{fates} {NO_CANDLE}", lost=True)
        plain = verdict_on(self.state)
        if falls:
            cost = f"That costs a Candle, and leaves {self.candles or 'none'}."
            return plain._replace(text=f"{fates} {cost} {self._pay()}")
        if plain.lost:
            return plain._replace(text=self._pay())
        epitaph = self.state.objective.epitaph
        title = (
            f"{self.run.entered.level.name} falls"
            if epitaph and self.run.entered
            else f"Floor {self.run.floor} cleared"
        )
        return plain._replace(title=title, text=f"{epitaph} {self._pay()}{self._alarm_news()}".lstrip())

    def _alarm_news(self) -> str:
        if self.run.on_last_floor or (level := self.run.alarm_after(self.battle.toll)) <= max(0, self.run.alarm):
            return ""
        columns = counted(level, "more column")
        return f"\nThe ruin hears of your win. Alarm {level}: {columns} next time, and more embers."

    def _pay(self) -> str:
        earned, doubled, dare, alarm = self.run.takings(self.battle)
        if self.run.is_failed_in(self.battle):
            saved = f"Half of its embers are saved: {earned}." if earned else "Its embers are lost."
            return saved if self.run.ways else "The party falls back, to try again."
        line = f"It pays {counted(earned, 'ember')}" + (f", doubled to {2 * earned}." if doubled else ".")
        bounty = bounty_now(self.state)
        line += f" {bounty} of those are for the job, and the rounds to spare." if bounty else ""
        line += f" The Alarm adds {alarm}." if alarm else ""
        if not self.dare:
            return line
        return f"{line} The dare " + (f"is won, for {dare} more." if dare else "was not won.")

    def crash_facts(self) -> dict[str, object]:
        return self.controller.crash_facts()

    def ways_out(self) -> list[Choice]:
        return [self._way_on(), *self.controller.ways_out()] if self.is_over else self.controller.ways_out()

    def ending_choices(self, second_chances: list[Choice]) -> list[Choice]:
        is_bad = self.is_lost or self.state.outcome == "lost"
        return [*second_chances, self._way_on()] if is_bad else [self._way_on(), *second_chances]

    def _way_on(self) -> Choice:
        onward = "Climb out" if self.run.on_last_floor else "Go on"
        if self.run.is_failed_in(self.battle) and not self.run.ways:
            onward = "Fall back"
        return Choice("End the run" if self.is_lost else onward, self._leave_floor)

    def _leave_floor(self) -> None:
        self.controller.active.leave()
        self.controller.go_on()
