"""Buttons, fields and panels. Each call draws the widget and declares it to the screen's controls."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.files import InputError
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control, Draft, Position
from game.ui.kit.sprites import GRIDS
from game.ui.kit.text import Span
from game.ui.kit.theme import BONE, BONE_DARK, INK, MUTED, STONE1, STONE2, STONE3, STONE4, STONE5, WHITE, Colour


def panel(canvas: Canvas, rect: Rect, label: str = "", border: Colour = STONE2) -> Rect:
    """A framed box; returns the room inside it, below the label if there is one."""
    canvas.box(rect, STONE1, border)
    inside = rect.inflate(-24, -20)
    if label:
        canvas.text(label, (inside.left, inside.top + 7), theme.LABEL, MUTED)
        inside.top += 22
        inside.height -= 22
    return inside


def dialog_frame(canvas: Canvas, size: tuple[int, int], title: str, colour: theme.Colour = theme.BONE) -> Rect:
    """Dim the screen below and draw the box; returns the room under the title."""
    canvas.shade(canvas.rect)
    box = Rect((0, 0), size).move_to(center=canvas.rect.center)
    panel(canvas, box, border=theme.STONE4)
    heading = theme.TITLE._replace(size=28)
    canvas.text(title, (box.centerx, box.top + 38), heading, colour, "center", width=box.w - 40)
    return Rect(box.left + 28, box.top + 72, box.w - 56, box.h - 96)


def bars(canvas: Canvas, title: str, subtitle: str = "", subtitle_width: int = 420) -> tuple[Rect, Rect]:
    """The top and bottom bars that frame every screen; returns the room left in each."""
    top = Rect(0, 0, canvas.rect.w, theme.BAR - 2)
    bottom = Rect(0, canvas.rect.h - theme.BAR + 2, canvas.rect.w, theme.BAR - 2)
    for bar, edge in (top, top.bottom), (bottom, bottom.top - 2):
        canvas.fill(bar.inflate(2, 0), STONE1)
        canvas.fill(Rect(0, edge, bar.w + 1, 2), STONE3)
    end = canvas.text(title, (16, top.centery), theme.TITLE, width=260).right
    if subtitle:
        end = canvas.text(subtitle, (end + 12, top.centery + 1), theme.BODY, MUTED, width=subtitle_width).right
    return Rect(end + 16, 4, top.w - end - 24, 36), Rect(16, bottom.top + 4, bottom.w - 24, 38)


def columns(rect: Rect, count: int, gap: int = 6) -> list[Rect]:
    edges = [rect.left + round(index * (rect.w + gap) / count) for index in range(count + 1)]
    return [Rect(edges[index], rect.top, edges[index + 1] - edges[index] - gap, rect.h) for index in range(count)]


def stressed(text: str) -> list[Span]:
    """Words between asterisks stand out. The one in A* is part of its name."""
    parts = re.split(r"(?<!\bA)\*", text)
    return [(part, theme.AMBER) if place % 2 else part for place, part in enumerate(parts) if part]


def keycap(canvas: Canvas, key: str, midright: Position, colour: Colour = MUTED) -> Rect:
    if not (key := canvas.controls.key_label(key)):
        return Rect(midright, (0, 0))
    cap = Rect(0, 0, max(18, canvas.measure(key, theme.KEYCAP) + 10), 18)
    cap.midright = round(midright[0]), round(midright[1])
    canvas.box(cap, INK, STONE3, 1)
    canvas.text(key, cap.center, theme.KEYCAP, colour, "center")
    return cap


def declare(canvas: Canvas, control: Control) -> bool:
    """Add a control, for widgets that draw themselves; True if the pointer or the focus is on it."""
    controls = canvas.controls
    controls.shown.append(control)
    if control.usable and controls.focus == control.name:
        canvas.box(control.rect.inflate(6, 6), None, theme.AMBER)
        return True
    return control.usable and controls.held in (None, control.name) and control.rect.collidepoint(controls.pointer)


def shortcut(canvas: Canvas, key: str, action: Action) -> None:
    """A key with no button."""
    canvas.controls.shown.append(Control(key, Rect(0, 0, 0, 0), action, key))


def button(
    canvas: Canvas,
    rect: Rect,
    label: str,
    action: Action | None,
    *,
    key: str | None = None,
    icon: str | None = None,
    slot: int = 0,
    selected: bool = False,
    tip: str = "",
    name: str | None = None,
    style: theme.Style = theme.STRONG,
    flush_left: bool = False,
) -> None:
    """Disabled when `action` is None, bright when selected. `name` is its id, if the label will not do."""
    lit = declare(canvas, Control(name or label, rect, action, key, tip, label=label))
    if selected:
        canvas.box(rect, WHITE if lit else BONE, WHITE)
    elif action:
        canvas.box(rect, STONE3 if lit else STONE2, STONE5 if lit else STONE4)
    else:
        canvas.box(rect, INK, STONE2)
    left, right = rect.left + 8, rect.right - 8
    if key:
        right = keycap(canvas, key, (right, rect.centery), MUTED if action else STONE4).left - 4
    if icon:
        width = max(24, 2 * len(GRIDS[icon][0]) + 4)
        centre = left + width // 2 if label or key else rect.centerx
        canvas.sprite(icon, (centre, rect.centery), slot=slot, look="plain" if action else "dim")
        left += width + 6
    if label:
        colour = INK if selected else BONE if action else STONE4
        if icon or key or flush_left:
            canvas.text(label, (left + (0 if icon else 4), rect.centery), style, colour, width=right - left)
        else:
            canvas.text(label, rect.center, style, colour, "center", width=rect.w - 8)


def choices(canvas: Canvas, rect: Rect, labels: Sequence[str], chosen: int, choose: Callable[[int], object]) -> None:
    """A row of buttons of which one is selected."""
    for index, (label, cell) in enumerate(zip(labels, columns(rect, len(labels), 4), strict=True)):
        pick = partial(choose, index)
        button(canvas, cell, label, pick, selected=index == chosen, style=theme.SMALL_STRONG)


def tick_box(canvas: Canvas, box: Rect, ticked: bool, *, lit: bool = False) -> None:
    canvas.box(box, BONE if ticked else INK, WHITE if lit else STONE5)
    if ticked:
        canvas.line([(box.x + 4, box.y + 9), (box.x + 8, box.y + 13), (box.x + 14, box.y + 4)], INK, 3)


def checkbox(
    canvas: Canvas, rect: Rect, label: str, ticked: bool, change: Callable[[bool], object], tip: str = ""
) -> None:
    lit = declare(canvas, Control(label, rect, lambda: change(not ticked), tip=tip))
    box = Rect(rect.left + 2, rect.centery - 9, 18, 18)
    tick_box(canvas, box, ticked, lit=lit)
    canvas.text(label, (box.right + 8, rect.centery), colour=WHITE if lit else BONE, width=rect.w - 28)


def slider(
    canvas: Canvas,
    rect: Rect,
    name: str,
    share: float,
    change: Callable[[float], object],
    step: float = 0.05,
    tip: str = "",
) -> None:
    """A value from 0 to 1. Left and Right move it by `step` while it has the focus."""
    track = Rect(rect.left + 6, rect.centery - 3, rect.w - 12, 6)

    def set_share(value: float) -> None:
        change(min(1.0, max(0.0, value)))

    def drag(position: Position) -> None:
        set_share((position[0] - track.left) / track.w)

    lit = declare(canvas, Control(name, rect, tip=tip, drag=drag, nudge=lambda way: set_share(share + way * step)))
    filled = round(track.w * share)
    canvas.box(track, INK, STONE3, 1)
    canvas.fill(Rect(track.topleft, (filled, track.h)), theme.SLOTS[0].dark)
    canvas.box(Rect(track.left + filled - 6, rect.centery - 9, 12, 18), WHITE if lit else BONE, INK, 1)


def text_field(
    canvas: Canvas,
    rect: Rect,
    name: str,
    text: str,
    commit: Callable[[str], object],
    *,
    max_length: int = 40,
    placeholder: str = "",
    tip: str = "",
) -> None:
    """Click or press Enter to type; Enter or leaving the field commits, and Esc cancels."""
    controls = canvas.controls

    def begin() -> None:
        controls.focus, controls.draft = name, Draft(name, text, commit, max_length)

    lit = declare(canvas, Control(name, rect, begin, tip=tip))
    canvas.box(rect, INK, STONE5 if lit else STONE3)
    draft = controls.draft if controls.draft and controls.draft.name == name else None
    if draft is None:
        colour = BONE if text else BONE_DARK
        canvas.text(text or placeholder, (rect.left + 8, rect.centery), theme.STRONG, colour, width=rect.w - 16)
        return
    width = round(canvas.measure(draft.before_caret, theme.STRONG))
    end = min(rect.left + 8 + width, rect.right - 8)  # long text scrolls, so that the caret stays in view
    with canvas.clipped(rect.inflate(-8, 0)):
        if draft.untouched:
            canvas.fill(Rect(end - width, rect.centery - 10, width, 20), theme.WATER_DEEP)
        canvas.text(draft.text, (end - width, rect.centery), theme.STRONG, WHITE)
        if canvas.now % 1 < 0.6 or draft.after_caret:
            canvas.fill(Rect(end, rect.centery - 9, 1, 18), WHITE)


def number_field(
    canvas: Canvas,
    rect: Rect,
    name: str,
    value: int,
    change: Callable[[int], object],
    limits: tuple[int, int],
    step: int = 1,
) -> None:
    """A whole number to type, between a minus and a plus button. `limits` includes both ends."""
    low, high = limits

    def commit(text: str) -> None:
        if not text.strip().isdecimal() or not low <= int(text) <= high:
            raise InputError(f"{name} must be a whole number from {low:,} to {high:,}")
        change(int(text))

    side = min(rect.h, 26)
    less = (lambda: change(max(low, value - step))) if value > low else None
    more = (lambda: change(min(high, value + step))) if value < high else None
    button(canvas, Rect(rect.left, rect.top, side, rect.h), "−", less, name=f"{name} less")
    text_field(canvas, rect.inflate(-2 * side - 4, 0), name, str(value), commit, max_length=18)
    button(canvas, Rect(rect.right - side, rect.top, side, rect.h), "+", more, name=f"{name} more")


def note(canvas: Canvas, text: str, near: Rect, border: Colour = STONE5, widest: int = 320) -> None:
    """A floating box of text above `near`, or below it where there is no room."""
    room = canvas.seen.inflate(-8, -8)
    width = min(widest, room.w - 20, max(round(canvas.measure(line, theme.SMALL)) + 8 for line in text.split("\n")))
    box = Rect(0, 0, width + 20, canvas.paragraph_height(text, width, theme.SMALL) + 14)
    box.midbottom = near.centerx, near.top - 6
    if box.top < canvas.seen.top:
        box.top = near.bottom + 6
    box.clamp_ip(room)
    canvas.box(box, INK, border)
    canvas.paragraph(text, box.inflate(-20, -14), theme.SMALL)
