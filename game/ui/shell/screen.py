"""One page of the game."""

from game.ui.shell.app import App
from game.ui.shell.help import Help
from game.ui.shell.stack import Layer


class Screen(Layer):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def show_help(self) -> None:
        self.app.push(Help(self, self.app.pop))
