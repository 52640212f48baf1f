"""The end of a floor in a run: who got out, and what it costs."""

from collections.abc import Sequence

from game.session.run.model import Run
from game.session.run.recap import fate, why_lost
from game.session.run.record import RecordedBattle
from game.ui.battle.ending import Ending, Verdict
from game.ui.common.dialogs import Choice
from game.ui.shell.app import App


class FloorEnding(Ending):
    """A battle's picture with a run's verdict, which differs: a fall with no Candle loses, whoever got out."""

    def __init__(self, app: App, run: Run, battle: RecordedBattle, choices: Sequence[Choice]) -> None:
        lost, falls = run.is_lost_in(battle), battle.falls
        fates = " ".join(f"{fate(fall, run.party)}." for fall in falls)
        if lost:
            title, text = "The light fails", f"{fates} {why_lost(falls, run.party)}"
        elif falls:
            cost = "a Candle" if len(falls) == 1 else f"{len(falls)} Candles"
            title = "A costly escape"
            text = f"{fates} That costs {cost}, and leaves {run.candles_after(battle) or 'none'}."
        else:
            title, text = f"Floor {run.depth + 1} cleared", f"Everyone got out, in round {battle.state.round}."
        super().__init__(app, battle.state, choices, Verdict(title, text, lost))
