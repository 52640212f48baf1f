"""The ledger: what End Turn will cost and pay, a row for each river, over the chain meter."""

from pygame import Rect

from game.rules.embers import CHAIN, STOKED_PAY, is_stoked_round
from game.rules.events import Earned
from game.ui.battle import outcomes, words
from game.ui.battle.board import blueprint
from game.ui.battle.board.bands import dye_of
from game.ui.battle.outcomes import Row
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import NO_LIGHT, rivers_of
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.sprites import GRIDS
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, BONE, DANGER, EMBER, INK, MUTED, WHITE, Colour
from game.ui.kit.widgets import columns, declare, panel

_TALLEST, _SHORTEST, _CHAIN_HEIGHT, _CELLS = 40, 24, 88, 9


def draw_ledger(canvas: Canvas, rect: Rect, outlook: Outlook, *, is_preview: bool) -> None:
    if is_preview:
        blueprint.box(canvas, rect, blueprint.DARK)
    else:
        panel(canvas, rect)
    room, quiet = rect.inflate(-20, -16), BLUEPRINT_LINE if is_preview else MUTED
    heading = words.supposing(outlook) if is_preview else "If you end the turn"
    canvas.text(heading, (room.x + 2, room.y + 8), theme.LABEL, quiet, width=room.w)
    listed = Rect(room.x - 2, room.y + 22, room.w + 4, room.h - 22)
    if outlook.state.objective.pays:
        listed.height -= _CHAIN_HEIGHT
        _draw_chain(canvas, Rect(room.x, listed.bottom, room.w, _CHAIN_HEIGHT), outlook, quiet, is_preview=is_preview)
    declare(canvas, Control("ledger", listed))
    if verdict := _verdict(outlook):
        listed.height -= 22
        canvas.text(verdict[0], (room.x + 2, listed.bottom + 10), theme.SMALL_STRONG, verdict[1], width=room.w)
    if outlook.invoked:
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
    return "The floor is lost." if after.failed or after.outcome == "lost" else "The floor ends.", DANGER


def _draw_rows(canvas: Canvas, room: Rect, outlook: Outlook, *, is_preview: bool) -> None:
    rows, fitting = outcomes.rows(outlook), max(1, room.h // _SHORTEST)
    rows += outcomes.floor_rows(outlook)[: max(0, fitting - len(rows))]
    as_now = outcomes.floor_rows(outlook.real)
    if not rows:
        canvas.text("Nothing stirs.", (room.x + 4, room.y + 14), theme.SMALL, MUTED)
    if len(rows) > fitting:  # those that come to nothing go first
        rows.sort(key=lambda row: (not row.harm, not row.embers))
        rest, rows = rows[fitting - 1 :], rows[: fitting - 1]
        sums = sum(row.embers for row in rest), sum(row.harm for row in rest)
        rows.append(Row(NO_LIGHT, "", sum(row.creatures for row in rest), f"in {len(rest)} more", *sums))
    pitch = min(_TALLEST, room.h // max(1, len(rows)))
    for place, row in enumerate(rows):
        is_old = row in as_now or (row.river and any(map(row.river.ends_like, rivers_of(outlook.real))))
        rect = Rect(room.x, room.y + pitch * place, room.w, pitch - 3)
        _draw_row(canvas, rect, row, is_new=is_preview and not is_old)


def _draw_row(canvas: Canvas, rect: Rect, row: Row, *, is_new: bool) -> None:
    canvas.fill(rect, theme.mix(BLUEPRINT, theme.WATER, 0.2) if is_new else theme.mix(INK, theme.STONE1, 0.4))
    canvas.fill(Rect(rect.topleft, (3, rect.h)), dye_of(row.slot).main)
    y, right = rect.centery, rect.right - 4
    if row.slot != NO_LIGHT:
        canvas.glyph(row.slot, (rect.x + 14, y), 5)
    if row.sprite:
        canvas.sprite(
            row.sprite, (rect.x + 40, y), 2 if 2 * len(GRIDS[row.sprite]) <= rect.h + 8 else 1, slot=max(0, row.slot)
        )
    left = rect.x + (58 if row.creatures else 66)
    if row.creatures:
        left = max(left + 34, canvas.text(f"×{row.creatures:,}", (left, y), theme.SMALL_STRONG, WHITE).right + 10)
    for icon, amount, colour in ("heart", -row.harm, DANGER), ("ember", row.embers, EMBER):
        if amount:
            right = canvas.text(words.signed(amount), (right, y), theme.STRONG, colour, "midright").left
            right = canvas.sprite(icon, (right - 1, y), anchor="midright").left - 3
    if row.spared:
        was = canvas.text(f"−{row.spared}", (right, y), theme.STRONG, theme.STONE6, "midright")
        canvas.fill(Rect(was.x - 2, y - 1, was.w + 4, 2), WHITE)
        right = canvas.sprite("heart", (was.left - 3, y), anchor="midright").left
    colour = BONE if row.harm or row.embers or is_new else theme.STONE6
    style = theme.SMALL if canvas.measure(row.text, theme.SMALL) <= right - left else theme.Style(12)
    if rect.h >= 30 and canvas.measure(row.text, style) > right - left:
        canvas.paragraph(row.text, Rect(left, y - 16, right - left, 32), style, colour)
    else:
        canvas.text(row.text, (left, y), style, colour, width=right - left)


def _draw_chain(canvas: Canvas, room: Rect, outlook: Outlook, quiet: Colour, *, is_preview: bool) -> None:
    chain, is_stoked = outlook.chain, is_stoked_round(outlook.planned)
    declare(canvas, Control("chain", room, tip="Only the ruin's kills count: traps, rivals, water, fire and boulders."))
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
    wounds = sum(earned.amount for earned in outlook.all(Earned) if earned.amount < 0)
    terms = [f"{chain:,} {'kill' if chain == 1 else 'kills'}"]
    terms += ["× 2"] if chain >= CHAIN else []
    terms += [f"× {STOKED_PAY}"] if is_stoked else []
    terms += [f"({outlook.state.chain} paid)"] if outlook.state.chain else []
    terms += [f"− {-wounds} for wounds"] if wounds else []
    reckoning = "All is lost with the floor" if outlook.fails else " ".join(terms)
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
    canvas.text(reckoning, (room.x + 2, y), theme.SMALL_STRONG, BONE, width=right - room.x - 6)
