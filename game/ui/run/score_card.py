"""A run's score against the party's best, and the feats that it achieved or came near."""

from pygame import Rect

from game.content import story
from game.session.run.records import Records
from game.session.run.summary import Summary
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import columns, panel
from game.ui.run import pieces

_FEATS_SHOWN, _FEAT_HEIGHT = 3, 44


def draw_score(canvas: Canvas, column: Rect, summary: Summary, earlier: Records) -> int:
    """Returns the y below it."""
    if not summary.points:  # version 1 kept no score
        return column.y - 6
    best = earlier.best(summary.terms, summary.classes)
    is_record = summary.sets_records and summary.score > (best.score if best else 0)
    card = Rect(column.topleft, (column.w, 146))
    room = panel(canvas, card, "Score", theme.AMBER if is_record else theme.STONE2)
    canvas.text(f"{summary.score:,}", (room.x, room.y + 18), theme.TITLE._replace(size=44), theme.WHITE, width=190)
    if is_record:
        canvas.text("A new best", (room.right, room.y + 2), theme.HEADING, theme.AMBER, "midright")
    line = f"This party's best {'was' if is_record else 'is'} {best.score:,}" if best else "This party's first score"
    if best or is_record:
        canvas.text(line, (room.right, room.y + 26), theme.SMALL, theme.STONE6, "midright", width=200)
    cells = columns(Rect(room.x, room.y + 50, room.w, 18), 2, 24)
    for place, (deed, points) in enumerate(list(summary.points.items())[:6]):
        cell, colour = cells[place // 3].move(0, 19 * (place % 3)), theme.BONE if points else theme.STONE4
        canvas.text(deed[:1].upper() + deed[1:], cell.midleft, theme.SMALL, theme.MUTED, width=cell.w - 64)
        canvas.text(f"{points:,}", cell.midright, theme.SMALL_STRONG, colour, "midright", width=60)
    return (
        _draw_feats(canvas, column.move_to(top=card.bottom + 6), summary, earlier)
        if summary.sets_records
        else card.bottom
    )


def _draw_feats(canvas: Canvas, room: Rect, summary: Summary, earlier: Records) -> int:
    shut = [kit for key, kit in story.kits().items() if not earlier.is_open(key)]
    shut.sort(key=lambda kit: -summary.deeds.get(kit.deed, 0) / kit.least)
    top = room.y
    unshown = sum(summary.deeds.get(kit.deed, 0) >= kit.least for kit in shut[_FEATS_SHOWN:])
    for place, kit in enumerate(shut[:_FEATS_SHOWN], 1):
        count, row = summary.deeds.get(kit.deed, 0), Rect(room.x, top, room.w, _FEAT_HEIGHT)
        is_won = count >= kit.least
        canvas.box(row, theme.STONE2 if is_won else theme.STONE1, theme.GREEN if is_won else theme.STONE2)
        pieces.icon(canvas, kit.icon, (row.x + 24, row.centery), dim=not is_won)
        title, colour = (f"New kit: {kit.name}", theme.GREEN) if is_won else (f"To open {kit.name}", theme.BONE)
        if unshown and place == _FEATS_SHOWN:
            title += f", and {unshown} more"
        canvas.text(title, (row.x + 48, row.y + 14), theme.SMALL_STRONG, colour)
        canvas.text(kit.feat, (row.x + 48, row.y + 31), theme.SMALL, theme.MUTED, width=row.w - 110)
        if not is_won:
            canvas.text(f"{count}/{kit.least}", (row.right - 12, row.centery), theme.STRONG, theme.AMBER, "midright")
        top = row.bottom + 4
    return top - 4
