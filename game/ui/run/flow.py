"""Which screen each view of a run has, and the ways into one."""

from collections.abc import Sequence
from functools import partial

from game.files import Document, InputError
from game.rules.state import Member
from game.session.modes.run_floor import RunFloor
from game.session.run.active import ActiveRun
from game.session.run.replay import Replay, read_replay
from game.session.run.summary import Summary, Terms
from game.ui.battle import BattleScreen
from game.ui.run.battle import RunLayout
from game.ui.run.controller import RunController
from game.ui.run.forge import ForgeScreen
from game.ui.run.history import HistoryScreen
from game.ui.run.map import MapScreen
from game.ui.run.recap import RecapScreen
from game.ui.run.scene import SceneScreen
from game.ui.run.setup import SetupScreen
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


def open_setup(app: App, again: Summary | None = None, *, length: str = "Full") -> Screen:
    return SetupScreen(app, partial(begin_run, app), again, length=length)


def open_history(app: App) -> Screen:
    return HistoryScreen(app, partial(_recap, app))


def open_replay(app: App, document: Document) -> Screen:
    """Straight into the picture, unless there is something to say first."""
    recap = _recap(app, read_replay(document))
    return recap if recap.caveat or not recap.reel.moments else recap.viewer(lambda: app.replace(recap))


def _recap(app: App, replay: Replay) -> RecapScreen:
    return RecapScreen(app, replay, partial(open_setup, app))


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
    screens = {"map": MapScreen, "battle": _floor, "scene": SceneScreen, "forge": ForgeScreen, "ended": _ending}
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
    return _recap(controller.app, active.recorded)
