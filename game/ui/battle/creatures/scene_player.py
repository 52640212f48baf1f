"""A creature's scene, played over and over by the real rules, with the forecast shown before each command."""

from pygame import Rect

from game.rules.commands import Refusal
from game.session.battle import Battle
from game.session.scripts import Scene
from game.session.settings import Settings
from game.ui.battle.board.view import BoardView
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.kit.canvas import Canvas
from game.ui.shell.sound import Speaker

_PAUSE = 1.2  # seconds to take in a forecast, or the result
_PACE = 0.7  # of a battle's animation
_NO_EXPLORER = -1  # selected, so that no move range clutters the picture


class ScenePlayer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._orders = Orders()
        self._orders.select(_NO_EXPLORER)
        self._silence = Speaker()
        self._silence.volume = 0
        self._begin()

    def _begin(self) -> None:
        self.battle, self._to_come = Battle(self.scene.start()), list(self.scene.commands)
        self._look_ahead()
        self._stage = BoardView(self._outlook, self.scene.level.scenery)

    def _look_ahead(self) -> None:
        self._outlook, self._waited = Outlook(self.battle.state), 0.0

    @property
    def is_moving(self) -> bool:
        return self._stage.is_moving

    def update(self, seconds: float, settings: Settings) -> None:
        was_playing = self._stage.playback
        self._stage.update(seconds * _PACE, settings)
        if was_playing and not self._stage.playback:
            self._look_ahead()
        elif not was_playing:
            self._waited += seconds
            if self._waited >= _PAUSE:
                self._play_on()

    def _play_on(self) -> None:
        before = self.battle.state
        if not self._to_come or isinstance(events := self.battle.do(self._to_come.pop(0)), Refusal):
            self._begin()
        else:
            self._stage.play(before, events, self.battle.state, self._silence)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._stage.draw(canvas, rect, self._outlook, self._orders, None)
