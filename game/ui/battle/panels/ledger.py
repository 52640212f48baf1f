"""The ledger: what End Turn will cost and pay, and what the round after it threatens, over the chain meter."""

from pygame import Rect

from game.rules.embers import CHAIN
from game.ui.battle import outcomes, takings, words
from game.ui.battle.board import blueprint
from game.ui.battle.board.bands import dye_of
from game.ui.battle.outcomes import Row
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import NO_LIGHT
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.sprites import GRIDS
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, BONE, DANGER, EMBER, INK, MUTED, WHITE, Colour
from game.ui.kit.widgets import columns, declare, panel

_TALLEST, _TWO_LINES, _SHORTEST, _CHAIN_HEIGHT, _CELLS = 40, 33, 24, 88, 9
_TOTAL_HEIGHT, _FINE = 28, theme.Style(12)
_LATER = "What the round after this would do, if nobody moved or flared in it. Small darts show the way it comes."
_QUEUE = "The first in a queue bites, and each of its kin behind it adds 1."


def draw_ledger(canvas: Canvas, rect: Rect, outlook: Outlook, *, is_preview: bool) -> None:
    if is_preview:
        blueprint.box(canvas, rect, blueprint.DARK)
    else:
        panel(canvas, rect)
    room, quiet = rect.inflate(-20, -16), BLUEPRINT_LINE if is_preview else MUTED
    heading = words.supposing(outlook) if is_preview else "If you end the turn"
    canvas.text(heading, (room.x + 2, room.y + 8), theme.LABEL, quiet, width=room.w)
    listed = Rect(room.x - 2, room.y + 22, room.w + 4, room.h - 22)
    verdict = _verdict(outlook)
    if outlook.state.objective.pays:
        needed = sum(_TWO_LINES if row.harm else _SHORTEST for row in outcomes.rows(outlook))
        needed += _SHORTEST * bool(outlook.menaced) + 22 * (bool(verdict) + bool(outlook.invoked))
        has_meter = needed <= listed.h - _CHAIN_HEIGHT  # the rows matter more
        foot = Rect(room.x, 0, room.w, _CHAIN_HEIGHT if has_meter else _TOTAL_HEIGHT).move_to(bottom=room.bottom)
        listed.height -= foot.h
        tip = "Only the ruin's kills count: traps, rivals, water, fire and boulders."
        declare(canvas, Control("chain", foot, tip=f"{CHAIN} in a round pay double. {tip}"))
        if has_meter:
            _draw_chain(canvas, foot, outlook.chain, quiet)
        _draw_total(canvas, foot, outlook, quiet, is_preview=is_preview)
    declare(canvas, Control("ledger", listed))
    if verdict:
        listed.height -= 22
        canvas.text(verdict[0], (room.x + 2, listed.bottom + 10), theme.SMALL_STRONG, verdict[1], width=room.w)
    if outlook.invoked and len(outcomes.rows(outlook)) * _SHORTEST <= listed.h - 22:
        listed.height -= 22
        _draw_relics(canvas, Rect(room.x, listed.bottom, room.w, 20), outlook)
    _draw_rows(canvas, listed, outlook, is_preview=is_preview)


def _draw_relics(canvas: Canvas, room: Rect, outlook: Outlook) -> None:
    """Those that will act. Where there is little room, each goes by the last word of its name."""
    for key, cell in zip(outlook.invoked, columns(room, len(outlook.invoked), 2), strict=True):
        relic, style = outlook.state.catalog.relics[key], theme.Style(13, 600)
        declare(canvas, Control(f"relic {key}", cell, tip=f"{relic.name}. {relic.text}", label=relic.name))
        canvas.sprite(relic.icon, (cell.x + 10, cell.centery), 1.5)
        for name in relic.name, relic.name.split()[-1]:
            if canvas.measure(name, style) <= cell.w - 23:
                canvas.text(name, (cell.x + 23, cell.centery), style, theme.AMBER)
                break


def _verdict(outlook: Outlook) -> tuple[str, Colour] | None:
    after = outlook.forecast.after
    if outlook.state.outcome or not after.outcome:
        return None
    if after.outcome == "won":
        return "The floor is won.", theme.GREEN
    if after.failed or after.outcome == "lost":
        return "The floor is lost.", DANGER
    return "The floor is won, but not everyone lives.", theme.AMBER


def _draw_rows(canvas: Canvas, room: Rect, outlook: Outlook, *, is_preview: bool) -> None:
    rows = outcomes.condensed(outlook, max(1, room.h // _SHORTEST))
    as_now = outcomes.rows(outlook.real) + outcomes.asides(outlook.real) if is_preview else []
    if not rows:
        canvas.text("Nothing stirs.", (room.x + 4, room.y + 14), theme.SMALL, MUTED)
    top = room.y
    for place, (row, pitch) in enumerate(zip(rows, _pitches(rows, room.h), strict=True)):
        rect, top = Rect(room.x, top, room.w, pitch - 3), top + pitch
        if tip := _LATER if row.later else _why_hurt(row):
            declare(canvas, Control(f"ledger row {place}", rect, tip=tip))
        _draw_row(canvas, rect, row, is_new=is_preview and row not in as_now)


def _why_hurt(row: Row) -> str:
    return row.detail and f"{row.text}: {row.detail}." + f" {_QUEUE}" * ("bit" in row.detail)


def _pitches(rows: list[Row], height: int) -> list[int]:
    """Even, unless that leaves no second line for the causes of a wound, and the other rows can give way."""
    even, wounds = min(_TALLEST, height // max(1, len(rows))), sum(bool(row.harm) for row in rows)
    rest = (height - wounds * _TWO_LINES) // max(1, len(rows) - wounds)
    if even >= _TWO_LINES or rest < _SHORTEST - 3:
        return [even] * len(rows)
    return [_TWO_LINES if row.harm else rest for row in rows]


def _draw_row(canvas: Canvas, rect: Rect, row: Row, *, is_new: bool) -> None:
    usual = theme.mix(INK, theme.DANGER_DARK if row.harm else theme.STONE1, 0.4)
    canvas.fill(rect, theme.mix(BLUEPRINT, theme.WATER, 0.2) if is_new else usual)
    canvas.fill(Rect(rect.topleft, (3, rect.h)), dye_of(row.slot).main)
    y, right = rect.centery, rect.right - 4
    if row.slot != NO_LIGHT:
        canvas.glyph(row.slot, (rect.x + 14, y), 5)
    if row.later:  # as on the board
        canvas.box(Rect(0, 0, 16, 18).move_to(center=(rect.x + 40, y)), theme.AMBER)
        canvas.text("!", (rect.x + 40, y), theme.SMALL_STRONG, INK, "center")
    elif row.worst:
        for key, x in (row.sprite, 31), (row.worst, 48):
            canvas.sprite(key, (rect.x + x, y), 1.5 if rect.h >= 28 else 1)
    elif row.sprite:
        canvas.sprite(
            row.sprite, (rect.x + 40, y), 2 if 2 * len(GRIDS[row.sprite]) <= rect.h + 2 else 1, slot=max(0, row.slot)
        )
    left = rect.x + 66
    for icon, amount, colour in ("heart", -row.harm, DANGER), ("ember", row.embers, EMBER):
        if amount:
            right = canvas.text(words.signed(amount), (right, y), theme.STRONG, colour, "midright").left
            right = canvas.sprite(icon, (right - 1, y), anchor="midright").left - 3
    for slot, harm in reversed(row.later):
        right = canvas.text(f"−{harm}", (right, y), theme.SMALL_STRONG, theme.AMBER, "midright").left - 8
        canvas.glyph(slot, (right, y), 5)
        right -= 12
    if row.spared:
        was = canvas.text(f"−{row.spared}", (right, y), theme.STRONG, theme.STONE6, "midright")
        canvas.fill(Rect(was.x - 2, y - 1, was.w + 4, 2), WHITE)
        right = canvas.sprite("heart", (was.left - 3, y), anchor="midright").left
    colour = theme.AMBER if row.later else BONE if row.harm or row.embers or is_new else theme.STONE6
    style = theme.SMALL_STRONG if row.harm else theme.SMALL
    style = style if canvas.measure(row.text, style) <= right - left else _FINE
    if row.detail and rect.h >= _TWO_LINES - 3:
        canvas.text(row.text, (left, y - 7), style, colour)
        canvas.text(row.detail, (left, y + 8), _FINE, theme.STONE6, width=right - left)
        return
    left = canvas.text(row.text, (left, y), style, colour, width=right - left).right + 6
    if canvas.measure(row.detail, _FINE) <= right - left:  # whole, or not at all
        canvas.text(row.detail, (left, y + 1), _FINE, theme.STONE6)


def _draw_chain(canvas: Canvas, room: Rect, chain: int, quiet: Colour) -> None:
    canvas.text("Chain", (room.x + 2, room.y + 12), theme.LABEL, quiet)
    canvas.text(
        f"{CHAIN} in a round pay double",
        (room.right, room.y + 12),
        theme.SMALL,
        EMBER if chain >= CHAIN else quiet,
        "midright",
    )
    for place, cell in enumerate(columns(Rect(room.x, room.y + 25, room.w - 6, 30), _CELLS, 3)):
        cell.x += 6 * (place >= CHAIN)
        if place < chain:
            canvas.box(cell, theme.mix(INK, EMBER, 0.45 if chain >= CHAIN else 0.2), EMBER)
            canvas.sprite("ember", cell.center)
        else:
            canvas.box(cell, INK, theme.STONE3 if place < CHAIN else theme.STONE2)
        if place == CHAIN - 1:
            canvas.fill(Rect(cell.right + 4, cell.y - 2, 2, cell.h + 4), WHITE)


def _draw_total(canvas: Canvas, room: Rect, outlook: Outlook, quiet: Colour, *, is_preview: bool) -> None:
    reckoning = takings.reckoning(outlook)
    y, embers = room.bottom - 14, outlook.embers
    total = canvas.text(
        words.signed(embers),
        (room.right, y),
        theme.Style(26, 700),
        DANGER if embers < 0 else EMBER if embers else MUTED,
        "midright",
    )
    right = canvas.sprite("ember", (total.left - 3, y), anchor="midright").left
    if is_preview and outlook.real.embers != embers:
        right = canvas.text(
            f"now {words.signed(outlook.real.embers)}", (right - 6, y), theme.Style(13), quiet, "midright"
        ).left
    width = right - room.x - 6
    if canvas.measure(reckoning, theme.SMALL_STRONG) <= width:
        canvas.text(reckoning, (room.x + 2, y), theme.SMALL_STRONG, BONE)
    else:
        height = min(32, canvas.paragraph_height(reckoning, width, _FINE))
        canvas.paragraph(reckoning, Rect(room.x + 2, y - height // 2, width, height), _FINE, BONE)
