"""What the window asks of a screen."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Controls, Pointer

if TYPE_CHECKING:
    from game.ui.shell.app import App


class Screen:
    """One page of the game. It sees only the input that its controls did not take.

    An `InputError` raised while handling input is shown to the user as a notice.
    """

    covers_window = True  # False for a dialog, which is drawn over the screen below
    takes_bindings = False  # the keys that Settings rebinds are a battle's; menus keep their own
    menace = 0.0  # how loud the drone is, from 0 to 1
    help_text: Sequence[tuple[str, str]] = ()  # (heading, paragraph) on the F1 page
    help_keys: Sequence[tuple[str, str]] = ()  # (keys with spaces between, what they do) on the F1 page

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls()

    @property
    def is_moving(self) -> bool:
        """True while it shows something that needs every frame even though the player's hands are still."""
        return False

    def update(self, seconds: float) -> None:
        """Time has passed; called on the top screen only."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def on_key(self, key: str) -> bool:
        """True if the key was used. Otherwise Esc goes back, F1 is help, and Tab and the arrows move the focus."""
        return False

    def on_pointer(self, event: Pointer) -> None:
        """The mouse moved, or did something away from every control."""

    def on_drop(self, path: Path) -> bool:
        """A file was dropped on the window; True if this screen dealt with it."""
        return False

    def show_help(self) -> None:
        from game.ui.common.dialogs import Help  # which is a screen itself

        self.app.push(Help(self.app, self))

    def may_close(self) -> bool:
        """Asked before the window closes. A screen with unsaved work shows its question and says False."""
        return True

    def close(self) -> None:
        """The screen is gone for good: stop its threads and processes."""
