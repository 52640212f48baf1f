"""Which screen each view of a run has, and the two ways into one."""

from collections.abc import Sequence

from game.files import InputError
from game.rules.state import Member
from game.session.modes.run_floor import RunFloor
from game.session.run.active import ActiveRun
from game.session.run.summary import Terms
from game.ui.battle import BattleScreen
from game.ui.run.battle import RunLayout
from game.ui.run.controller import RunController
from game.ui.run.doors import DoorsScreen
from game.ui.run.recap import RecapScreen
from game.ui.run.rewards import RewardScreen
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


def begin_run(app: App, terms: Terms, party: Sequence[Member]) -> Screen:
    return _first_screen(app, ActiveRun.begin(terms, party))


def continue_run(app: App) -> Screen:
    return _first_screen(app, ActiveRun.resume())


def _first_screen(app: App, active: ActiveRun) -> Screen:
    try:
        if active.slot.trouble:
            app.notify(active.slot.trouble)
        return RunController(app, active, _screen_for).next_screen()
    except BaseException:
        active.close()
        raise


def _screen_for(controller: RunController) -> Screen:
    screens = {"doors": DoorsScreen, "battle": _floor, "reward": RewardScreen, "ended": _ending}
    return screens[controller.run.phase](controller)


def _floor(controller: RunController) -> Screen:
    return BattleScreen(controller.app, RunFloor(controller), RunLayout)


def _ending(controller: RunController) -> Screen:
    active = controller.active
    try:
        active.archive()
    except InputError as error:
        controller.app.notify(f"The run could not be added to your history. {error}.")
    active.close()
    controller.app.speaker.play("victory" if controller.run.result == "won" else "defeat")
    return RecapScreen(controller.app, active.recorded)
