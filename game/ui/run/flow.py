"""Which screen each stage of a run has, and the two ways into one."""

from collections.abc import Sequence

from game.files import InputError
from game.rules.state import Member
from game.session.run.journey import Journey
from game.session.run.replay import Replay, rules_fingerprint
from game.session.run.summary import Terms
from game.ui.app import App
from game.ui.run.battle import RunBattle
from game.ui.run.doors import DoorsScreen
from game.ui.run.guide import Guide
from game.ui.run.recap import RecapScreen
from game.ui.run.rewards import RewardScreen
from game.ui.screen import Screen


def begin_run(app: App, terms: Terms, party: Sequence[Member]) -> Screen:
    return _first_screen(app, Journey.begin(terms, party))


def continue_run(app: App) -> Screen:
    return _first_screen(app, Journey.resume())


def _first_screen(app: App, journey: Journey) -> Screen:
    try:
        if journey.slot.trouble:
            app.notify(journey.slot.trouble)
        return Guide(app, journey, _screen_for).next_screen()
    except BaseException:
        journey.close()
        raise


def _screen_for(guide: Guide) -> Screen:
    screens = {"doors": DoorsScreen, "battle": RunBattle, "reward": RewardScreen, "ended": _ending}
    return screens[guide.run.stage](guide)


def _ending(guide: Guide) -> Screen:
    journey = guide.journey
    try:
        journey.archive()
    except InputError as error:
        guide.app.notify(f"The run could not be added to your history. {error}.")
    journey.close()
    guide.app.speaker.play("victory" if guide.run.result == "won" else "defeat")
    return RecapScreen(guide.app, Replay(journey.summary, journey.visits, journey.rules == (rules_fingerprint(),)))
