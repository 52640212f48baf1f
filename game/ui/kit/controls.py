"""What can be clicked, focused or typed into. Widgets declare themselves as they are drawn, every frame."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pygame

from game.files import InputError
from game.ui.kit.keys import ARROWS, FIXED, NAMES, pad_labels, printed_on

Position = tuple[float, float]
Action = Callable[[], object]
PointerKind = Literal["move", "press", "release", "wheel"]

_OUT_OF_LINE = 60  # canvas units that the focus will go straight on, rather than turn aside


class Pointer(NamedTuple):
    """A mouse event, in canvas units."""

    kind: PointerKind
    position: Position
    button: int = 0  # pygame.BUTTON_LEFT and so on
    wheel: float = 0  # positive away from the user


@dataclass
class Control:
    name: str  # its id: unique on its screen, and the same from frame to frame, whatever it says
    rect: pygame.Rect
    action: Action | None = None  # None when disabled, or when it only carries a tip
    key: str | None = None
    tip: str = ""
    drag: Callable[[Position], object] | None = None
    nudge: Callable[[int], object] | None = None  # Left and Right while focused
    label: str = ""  # what it says

    @property
    def usable(self) -> bool:
        return bool(self.action or self.drag)


@dataclass
class Draft:
    """Text being typed into a field. The first character replaces what was there."""

    name: str
    text: str
    commit: Callable[[str], object]
    max_length: int
    untouched: bool = True
    after_caret: int = 0  # characters

    @property
    def before_caret(self) -> str:
        return self.text[: len(self.text) - self.after_caret]

    def _splice(self, before: str, after: int) -> None:
        self.text, self.after_caret, self.untouched = before + self.text[len(self.text) - after :], after, False

    def type(self, text: str) -> None:
        kept = "" if self.untouched else self.before_caret
        self._splice(
            (kept + "".join(filter(str.isprintable, text)))[: self.max_length - self.after_caret], self.after_caret
        )

    def edit(self, key: str) -> None:
        """Erase, or move the caret."""
        places = {"Left": self.after_caret + 1, "Right": self.after_caret - 1, "Home": len(self.text), "End": 0}
        if key in places:
            self.after_caret, self.untouched = min(max(places[key], 0), len(self.text)), False
        elif key in ("Backspace", "Delete") and self.untouched:
            self._splice("", 0)
        elif key == "Backspace":
            self._splice(self.before_caret[:-1], self.after_caret)
        elif key == "Delete":
            self._splice(self.before_caret, max(0, self.after_caret - 1))


class Controls:
    """One screen's controls, and which of them has the pointer, the focus and the typing."""

    def __init__(self) -> None:
        self.shown: list[Control] = []
        self.pointer: Position = (-1, -1)
        self.focus: str | None = None
        self.held: str | None = None
        self.draft: Draft | None = None
        self.bindings: dict[str, str] = {}  # the key pressed instead, by the usual key, which screens go on naming

    def bind(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Pairs that would lose a key are ignored."""
        wanted = dict(pairs)
        is_sound = sorted(wanted) == sorted(wanted.values()) and wanted.keys() <= set(NAMES.values()) - set(FIXED)
        self.bindings = wanted if is_sound else {}

    def key_label(self, key: str) -> str:
        """What the player presses for a key on this screen; nothing, if their controller has no button for it."""
        return pad_labels.get(key, "") if pad_labels else printed_on(self.bindings.get(key, key))

    def find(self, name: str | None) -> Control | None:
        return next((control for control in self.shown if control.name == name), None)

    def under_pointer(self) -> Control | None:
        return next((control for control in reversed(self.shown) if control.rect.collidepoint(self.pointer)), None)

    def take_pointer(self, event: Pointer) -> bool:
        """True if a control used the event."""
        self.pointer = event.position
        left = event.button == pygame.BUTTON_LEFT
        if event.kind == "press":
            self.finish_typing()
            self.focus = None
            control = self.under_pointer()
            self.held = control.name if left and control and control.usable else None
        held = self.find(self.held)
        if event.kind == "release" and left:
            self.held = None
        if held is None:
            return False
        if held.drag:
            held.drag(event.position)
        elif held.action and self.held is None and held.rect.collidepoint(event.position):
            held.action()
        return True

    def take_typing(self, key: str) -> bool:
        """While a field is being typed into, it takes every key but help."""
        if self.draft is None or key == "F1":
            return False
        self.draft.edit(key)
        if key == "Ctrl+V":
            self.draft.type(_pasted())
        elif key == "Esc":
            draft, self.draft = self.draft, None
            return bool(draft.text) or not draft.untouched  # with nothing to cancel, Esc goes back
        elif key in ("Enter", "Tab", "Shift+Tab", "Up", "Down"):
            self.finish_typing()
            return key == "Enter"
        return True

    def finish_typing(self) -> None:
        draft, self.draft = self.draft, None
        if draft and not draft.untouched:
            draft.commit(draft.text)

    def take_hotkey(self, key: str) -> bool:
        """The focused control's own keys, then any control's shortcut."""
        focused = self.find(self.focus)
        if focused and focused.nudge and key in ("Left", "Right"):
            focused.nudge(ARROWS[key][0])
            return True
        target = focused if focused and key == "Enter" else next((c for c in self.shown if c.key == key), None)
        if target is None or target.action is None:
            return False
        target.action()
        return True

    def move_focus(self, key: str) -> bool:
        """Tab goes in drawing order; an arrow goes to the nearest control that lies that way."""
        usable = [control for control in self.shown if control.usable and control.rect]
        if not usable or key not in ("Tab", "Shift+Tab", *ARROWS):
            return False
        current = self.find(self.focus)
        if current not in usable:
            self.focus = usable[0].name
        elif key in ARROWS:
            costs = [(_travel(current.rect, other.rect, ARROWS[key]), other.name) for other in usable]
            self.focus = min(((cost, name) for cost, name in costs if cost is not None), default=(0, self.focus))[1]
        else:
            self.focus = usable[(usable.index(current) + (1 if key == "Tab" else -1)) % len(usable)].name
        return True


def _pasted() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError:
        raise InputError("Nothing was pasted: the clipboard's text is not UTF-8.") from None
    except pygame.error as error:
        raise InputError(f"Nothing was pasted: {error}.") from None


def _travel(start: pygame.Rect, end: pygame.Rect, direction: tuple[int, int]) -> float | None:
    """How far `end` is in that direction, or None if it is not that way. Leaving the row or column counts extra.

    It is measured between edges. Between centres, a small control on the next row beats a wide one alongside.
    """
    dx, dy = end.centerx - start.centerx, end.centery - start.centery
    ahead, aside = dx * direction[0] + dy * direction[1], abs(dx * direction[1] + dy * direction[0])
    widths, heights = (start.w + end.w) / 2, (start.h + end.h) / 2
    gap, offset = (ahead - widths, aside - heights) if direction[0] else (ahead - heights, aside - widths)
    if ahead <= 4 or (offset >= 0 and gap < -4):
        return None
    return max(0, gap) + aside / 10 + (_OUT_OF_LINE + 3 * offset if offset >= 0 else 0)
