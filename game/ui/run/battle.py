"""A floor of a run: the battle, saved after every round, with the Candles at stake."""

from msgspec.structs import replace
from pygame import Rect

from game.content import campaign
from game.content.assets import catalog
from game.rules.commands import Command, EndTurn
from game.rules.state import State
from game.session.run.recap import fate
from game.session.run.record import RecordedBattle
from game.ui.battle import BattleScreen, words
from game.ui.battle.ending import Ending
from game.ui.dialogs import Choice
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import declare, keycap
from game.ui.run import pieces
from game.ui.run.guide import Guide
from game.ui.teaching import introduce


class RunBattle(BattleScreen):
    help_text = (*words.HELP, ("Candles.", pieces.CANDLE_RULE))
    help_keys = (*words.KEYS, ("I", "Party and relics"))
    battle: RecordedBattle

    def __init__(self, guide: Guide) -> None:
        self.guide, self.run = guide, guide.run
        assert self.run.entered
        act, depth = campaign.act_of(self.run.depth), self.run.depth
        name = catalog().kinds[act.boss].name if campaign.is_boss(depth) else act.name
        level = replace(self.run.entered.level, name=f"{depth + 1}. {name}")
        super().__init__(guide.app, level, guide.journey.battle)
        self.orders.move_on(self.state)  # a save may be from the middle of a turn
        self._seen: State | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.state.outcome) or self.run.is_lost_in(self.battle)

    def do(self, command: Command) -> bool:
        if self.is_over:
            self._interrupt()
            if self._seen is self.state:  # the player closed the ending to look at the board
                self.finish()
            return False
        done = super().do(command)
        if done and (isinstance(command, EndTurn) or self.is_over):
            self.guide.save()
        return done

    def rewind(self) -> None:
        super().rewind()
        self.guide.save()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.stage.playback or self._seen is self.state:
            return
        self._seen = self.state
        if not self.is_over:
            introduce(self.app, self.state)
        elif self.app.screen is self:  # lost with explorers still standing, which the battle does not know
            self._interrupt()
            self.finish()

    def leaving_choices(self) -> list[Choice]:
        return [self._way_on()] * self.is_over + self.guide.ways_out()

    def _way_on(self) -> Choice:
        if self.run.is_lost_in(self.battle):
            return Choice("End the run", self._leave_floor)
        return Choice("Climb out" if self.run.on_last_floor else "Take your reward", self._leave_floor)

    def _leave_floor(self) -> None:
        self.guide.journey.leave()
        self.guide.go_on()

    def finish(self) -> None:
        battle, run = self.battle, self.run
        chances = [Choice("Undo", self.undo, "Z")] * battle.can_undo
        chances += [Choice("Rewind a round", self.rewind, "R")] * battle.can_rewind
        lost, falls = run.is_lost_in(battle), battle.falls
        choices = [*chances, self._way_on()] if lost else [self._way_on(), *(chances if falls else ())]
        ending = Ending(self.app, self.state, choices)
        fates = " ".join(f"{fate(fall, run.party)}." for fall in falls)
        if lost:
            why = "Nobody got out." if self.state.outcome == "lost" else "There is no Candle left to pay for it."
            ending.title, ending.text = "The light fails", f"{fates} {why}"
        elif falls:
            cost = "a Candle" if len(falls) == 1 else f"{len(falls)} Candles"
            ending.text = f"{fates} That costs {cost}, and leaves {run.candles - len(falls) or 'none'}."
        else:
            ending.title = f"Floor {run.depth + 1} cleared"
        ending.title_colour = theme.DANGER if lost else theme.AMBER
        self.app.push(ending)

    def subtitle(self) -> str:
        return ""

    def prompt(self) -> str:
        if self.is_over:
            return "The run is lost, unless you can take that back."
        doomed = sum(explorer in self.outlook.deaths for explorer in range(len(self.run.party)))
        if doomed and doomed + len(self.battle.falls) > self.run.candles and not (self.orders.armed or self.autoplay):
            return "Someone will fall with no Candle left: ending the turn like this ends the run."
        return super().prompt()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        run = self.run
        left = max(0, run.candles - len(self.battle.falls))
        rect = Rect(26 + canvas.measure(self.level.name, theme.TITLE), 6, 16 * run.most_candles + 82, 32)
        tip = f"{left} of {run.most_candles} Candles. Click for the party's abilities and relics."
        lit = declare(canvas, Control("Party", rect, self.guide.show_party, "I", tip))
        canvas.box(rect, theme.STONE3 if lit else theme.STONE2, theme.STONE5 if lit else theme.STONE4)
        end = pieces.candles(canvas, (rect.x + 6, rect.centery), left, run.most_candles).right
        canvas.text("Party", (end + 6, rect.centery), theme.SMALL_STRONG)
        keycap(canvas, "I", (rect.right - 8, rect.centery))
        self.guide.draw_failure(canvas)

    def may_close(self) -> bool:
        return self.guide.may_leave(self.app.quit)

    def close(self) -> None:
        super().close()
        self.guide.screen_closed(self)

    def crash_facts(self) -> dict[str, object]:
        return self.guide.crash_facts()
