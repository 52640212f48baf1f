"""Keys by position, so that every layout plays alike. A key is a name such as "Z", "Space" or "Ctrl+S"."""

import string
import sys
from collections.abc import Mapping

import pygame

_PLAIN = [*string.ascii_uppercase, *string.digits, *(f"F{number}" for number in range(1, 13))]
_NAMED = {
    "Space": "SPACE",
    "Esc": "ESCAPE",
    "Enter": "RETURN KP_ENTER",
    "Tab": "TAB",
    "Backspace": "BACKSPACE",
    "Delete": "DELETE",
    "Home": "HOME",
    "End": "END",
    "PageUp": "PAGEUP",
    "PageDown": "PAGEDOWN",
    "Up": "UP",
    "Right": "RIGHT",
    "Down": "DOWN",
    "Left": "LEFT",
    "-": "MINUS KP_MINUS",
    "+": "EQUALS KP_PLUS",
    "[": "LEFTBRACKET",
    "]": "RIGHTBRACKET",
    ",": "COMMA",
    ".": "PERIOD",
    ";": "SEMICOLON",
    "'": "APOSTROPHE",
    "/": "SLASH",
}
NAMES: dict[int, str] = {
    getattr(pygame, f"KSCAN_{code}"): name
    for name, codes in ({name: name for name in _PLAIN} | _NAMED).items()
    for code in codes.split()
}
# What each key of the keypad is with Num Lock on, and with it off.
_KEYPAD = {
    pygame.KSCAN_KP_0: ("0", None),
    pygame.KSCAN_KP_1: ("1", "End"),
    pygame.KSCAN_KP_2: ("2", "Down"),
    pygame.KSCAN_KP_3: ("3", "PageDown"),
    pygame.KSCAN_KP_4: ("4", "Left"),
    pygame.KSCAN_KP_5: ("5", None),
    pygame.KSCAN_KP_6: ("6", "Right"),
    pygame.KSCAN_KP_7: ("7", "Home"),
    pygame.KSCAN_KP_8: ("8", "Up"),
    pygame.KSCAN_KP_9: ("9", "PageUp"),
    pygame.KSCAN_KP_PERIOD: (".", "Delete"),
    pygame.KSCAN_KP_DIVIDE: ("/", "/"),
}
ARROWS = {"Up": (0, -1), "Right": (1, 0), "Down": (0, 1), "Left": (-1, 0)}
# Holding any other key acts once: a resting thumb must not end three turns.
REPEATING = {*ARROWS, "Backspace", "Delete", "PageUp", "PageDown", "-", "+", "[", "]", ",", "."}
FIXED = "Esc", "F1", "F11"
# The controller's buttons, by the keys that they stand for.
_ON_PAD = {"Enter": "A", "Esc": "B", "Z": "X", "Space": "Y", "Tab": "RB", "F": "L3", "T": "R3", "F1": "Start"}
_ON_PAD |= {"F3": "Back", "Arrows": "D-pad", "1": "R↑", "2": "R→", "3": "R↓", "4": "R←"}

pad_labels: dict[str, str] = {}  # empty unless a controller is what the player last used
_printed_on: dict[str, str] = {}  # by name, where this keyboard's layout puts another Latin character there


def read_layout() -> None:
    # This wrapper looks a character's key up by its scancode, and is pygame's only way to ask where that key is.
    scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    _printed_on.clear()
    # Only letters and punctuation move: digits are printed on the top row of every layout.
    movable = [name for name in NAMES.values() if len(name) == 1 and not name.isdigit()]
    if scancodes[ord("a")]:  # in a Latin layout, a key that types nothing waits to put an accent on the next
        _printed_on.update(dict.fromkeys(movable, "Accent"))
    for character in map(chr, (*range(0x21, 0x7F), *range(0xA1, 0x220))):
        if (name := NAMES.get(scancodes[ord(character)], "")) in movable:
            _printed_on[name] = {"ß": "ß", "=": "+" if name == "+" else "="}.get(character, character.upper())


def label_for_pad(wanted: bool) -> None:
    pad_labels.clear()
    pad_labels.update(_ON_PAD if wanted else {})


def printed_on(key: str) -> str:
    """What this keyboard prints on a key."""
    return _printed_on.get(key, key)


def label(key: str) -> str:
    """What to press, on whatever is in the player's hands."""
    return pad_labels.get(key) or printed_on(key)


def _unbound_name(scancode: int, modifiers: int) -> str | None:
    if scancode not in _KEYPAD:
        return NAMES.get(scancode)
    locked, unlocked = _KEYPAD[scancode]
    return locked if modifiers & pygame.KMOD_NUM or sys.platform == "darwin" else unlocked  # a Mac has no Num Lock


def key_name(scancode: int, modifiers: int, bindings: Mapping[str, str] | None = None) -> str | None:
    """`bindings` has the key that is pressed instead, by the usual key, which is the one named."""
    name = _unbound_name(scancode, modifiers)
    if name is None or modifiers & pygame.KMOD_ALT:
        return None
    if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):  # by letter, as in every other program
        return f"Ctrl+{_printed_on.get(name, name)}"
    if bindings:
        name = next((usual for usual, pressed in bindings.items() if pressed == name), name)
    return f"Shift+{name}" if modifiers & pygame.KMOD_SHIFT and name in ("Tab", *ARROWS) else name
