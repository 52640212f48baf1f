"""The window's stack of screens, and what they share: the speaker, the settings, the profile and the notice."""

from collections.abc import Sequence
from pathlib import Path

from pygame import Rect

from game.session.profile import Profile
from game.session.settings import Settings
from game.session.stored import Stored
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Controls, Pointer
from game.ui.shell.magnifier import Magnifier
from game.ui.shell.music import Music
from game.ui.shell.sound import Speaker
from game.ui.shell.window import create_window


class Layer:
    """What the window asks of a screen. It sees only the input that its controls did not take.

    An `InputError` raised while handling input is shown to the user as a notice.
    """

    covers_window = True  # False for a dialog, which is drawn over the screen below
    takes_bindings = False  # the keys that Settings rebinds are a battle's; menus keep their own
    menace = 0.0  # how loud the drone is, from 0 to 1
    tune = ""  # the scenery whose theme plays; with none, that of the screen below
    help_text: Sequence[tuple[str, str]] = ()  # (heading, paragraph) on the F1 page
    help_keys: Sequence[tuple[str, str]] = ()  # (keys with spaces between, what they do) on the F1 page

    def __init__(self) -> None:
        self.controls = Controls()

    @property
    def is_moving(self) -> bool:
        """True while it shows something that needs every frame even though the player's hands are still."""
        return False

    @property
    def cursor_square(self) -> Rect | None:
        """The pixels of the tile that the keys are on, for an enlarged interface to keep in view."""
        return None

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
        """F1 was pressed."""

    def place_of_tip(self, control: Control) -> Rect:
        """What a control's tip appears beside."""
        return control.rect

    def may_close(self) -> bool:
        """Asked before the window closes. A screen with unsaved work shows its question and says False."""
        return True

    def close(self) -> None:
        """The screen is gone for good: stop its threads and processes."""


class Shell:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = create_window(size)
        self.magnifier = Magnifier(self.window)
        self.speaker = Speaker()
        self.music = Music(self.speaker)
        self.screens: list[Layer] = []
        self.profile = Profile()
        self.now = 0.0
        self.notice = ""
        self._notice_until = 0.0
        self._fullscreen = False
        self._settings = Stored("settings", Settings)
        self.settings = self._settings.value
        self._apply_settings()
        if trouble := self._settings.take_trouble():
            self.notify(trouble)

    def change_settings(self, settings: Settings) -> None:
        """Only what differs is stored, and what another window has changed shows here at the next launch."""
        before, self.settings = self.settings, settings
        self._apply_settings()
        self._settings.change(lambda stored: stored.changed_like(before, settings))

    def _apply_settings(self) -> None:
        settings = self.settings
        self.speaker.volume, self.speaker.drone_volume = settings.effects_volume, settings.drone_volume
        self.music.volume = settings.music_volume
        Canvas.interface_scale = min(1, settings.interface_scale)
        self.magnifier.enlarge(settings.interface_scale)
        for screen in self.screens:
            self._bind_keys(screen)
        if settings.fullscreen and not self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        elif self._fullscreen and not settings.fullscreen:
            self.window.set_windowed()
        self._fullscreen = settings.fullscreen

    @property
    def screen(self) -> Layer:
        return self.screens[-1]

    def push(self, screen: Layer) -> None:
        if self.screens:
            screen.controls.pointer = self.screen.controls.pointer
        self._bind_keys(screen)
        self.screens.append(screen)

    def _bind_keys(self, screen: Layer) -> None:
        screen.controls.bind(self.settings.keys if screen.takes_bindings else ())

    def pop(self) -> None:
        """Close the top screen. Closing the last one ends the program."""
        closed = self.screens.pop()
        closed.close()
        if self.screens:
            self.screen.controls.pointer = closed.controls.pointer

    def replace(self, screen: Layer) -> None:
        self.pop()
        self.push(screen)

    def close_dialogs(self) -> None:
        while not self.screen.covers_window:
            self.pop()

    def quit(self) -> None:
        self.speaker.silence()
        while self.screens:
            self.pop()

    def notify(self, text: str) -> None:
        """Show a line over whatever is on screen, for long enough to read."""
        self.notice, self._notice_until = text, self.now + 2.5 + len(text) / 25
