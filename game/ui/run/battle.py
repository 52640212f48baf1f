"""A floor of a run: the battle, saved after every round, with the Candles at stake."""

from msgspec.structs import replace
from pygame import Rect

from game.content import campaign
from game.content.assets import catalog
from game.rules.commands import Command, EndTurn
from game.rules.state import State
from game.session.run.record import RecordedBattle
from game.ui.battle import BattleScreen, words
from game.ui.common.dialogs import Choice
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button
from game.ui.run import pieces
from game.ui.run.controller import RunController
from game.ui.run.ending import FloorEnding
from game.ui.teaching import introduce

_CANDLES_DRAWN = 3  # the top bar has room for no more, so more are given as a number


class RunBattle(BattleScreen):
    help_text = (*words.HELP, ("Candles.", pieces.CANDLE_RULE))
    help_keys = (*words.KEYS, ("I", "Party and relics"))
    battle: RecordedBattle

    def __init__(self, controller: RunController) -> None:
        self.controller, self.run = controller, controller.run
        assert self.run.entered
        act, depth = campaign.act_of(self.run.depth), self.run.depth
        name = catalog().kinds[act.boss].name if campaign.is_boss(depth) else act.name
        level = replace(self.run.entered.level, name=f"{depth + 1}. {name}")
        super().__init__(controller.app, level, controller.active.battle)
        self._seen: State | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.state.outcome) or self.run.is_lost_in(self.battle)

    def do(self, command: Command) -> bool:
        if self.is_over:
            self.interrupt()
            if self._seen is self.state:  # the player closed the ending to look at the board
                self.finish()
            return False
        done = super().do(command)
        if done and (isinstance(command, EndTurn) or self.is_over):
            self.controller.save()
        return done

    def rewind(self) -> None:
        super().rewind()
        self.controller.save()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.view.playback or self._seen is self.state:
            return
        self._seen = self.state
        if not self.is_over:
            introduce(self.app, self.state)
        elif self.app.screen is self:  # lost with explorers still standing, which the battle does not know
            self.interrupt()
            self.finish()

    def leaving_choices(self) -> list[Choice]:
        return [self._way_on()] * self.is_over + self.controller.ways_out()

    def _way_on(self) -> Choice:
        if self.run.is_lost_in(self.battle):
            return Choice("End the run", self._leave_floor)
        return Choice("Climb out" if self.run.on_last_floor else "Take your reward", self._leave_floor)

    def _leave_floor(self) -> None:
        self.controller.active.leave()
        self.controller.go_on()

    def finish(self) -> None:
        chances, way_on = self.second_chances(), self._way_on()
        choices = [*chances, way_on] if self.run.is_lost_in(self.battle) else [way_on, *chances]
        self.app.push(FloorEnding(self.app, self.run, self.battle, choices))

    def subtitle(self) -> str:
        return ""

    @property
    def _lacks_candles(self) -> bool:
        return len(self.outlook.doomed) > self.run.candles_after(self.battle)

    def cost_of_falls(self) -> str:
        if self.is_over:
            return ""
        if self._lacks_candles or self.outlook.forecast.after.outcome == "lost":
            return "That ends the run."
        return f"Each fall costs a Candle, and you have {self.run.candles_after(self.battle)}."

    def prompt(self) -> str:
        if self.is_over:
            return "The run is lost, unless you can take that back."
        if self._lacks_candles and not (self.orders.armed or self.autoplay):
            return "Someone will fall with no Candle left: ending the turn like this ends the run."
        return super().prompt()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._draw_party_button(canvas, Rect(26 + canvas.measure(self.level.name, theme.TITLE), 6, 130, 32))
        self.controller.draw_failure(canvas)

    def _draw_party_button(self, canvas: Canvas, rect: Rect) -> None:
        left, most = self.run.candles_after(self.battle), self.run.most_candles
        tip = f"{left} of {most} Candles. Click for the party's abilities and relics."
        button(canvas, rect, "", self.controller.show_party, key="I", name="Party", tip=tip)
        if most <= _CANDLES_DRAWN:
            pieces.candles(canvas, (rect.x + 6, rect.centery), left, most)
        else:
            end = pieces.candles(canvas, (rect.x + 8, rect.centery), left, 1).right
            canvas.text(f"×{left}", (end + 2, rect.centery), theme.STRONG, theme.AMBER)
        canvas.text("Party", (rect.x + 60, rect.centery), theme.SMALL_STRONG)

    def may_close(self) -> bool:
        return self.controller.may_leave(self.app.quit)

    def close(self) -> None:
        super().close()
        self.controller.screen_closed(self)

    def crash_facts(self) -> dict[str, object]:
        return self.controller.crash_facts()
