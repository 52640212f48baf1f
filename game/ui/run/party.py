"""The party in full: each explorer's health and abilities, and the relics."""

from pygame import Rect

from game.session.run.model import Run
from game.session.run.record import RecordedBattle
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns, shortcut
from game.ui.run import pieces
from game.ui.shell.app import App

_MEMBER_HEIGHT, _RELIC_HEIGHT, _RELICS_ACROSS = 330, 78, 3
_RELICS_A_PAGE = 6


class PartyView(Dialog):
    help_text = (("Candles.", pieces.CANDLE_RULE), ("Hands.", "Everyone also has Hands, to dig, shove and use things."))

    def __init__(self, app: App, run: Run, battle: RecordedBattle | None) -> None:
        super().__init__(app)
        self.run, self.battle = run, battle
        self.relics, self.page = run.catalog.with_crowns(run.relics), 0

    def turn_page(self) -> None:
        self.page = (self.page + 1) % -(-len(self.relics) // _RELICS_A_PAGE)

    def draw(self, canvas: Canvas) -> None:
        run = self.run
        rows = max(1, -(-min(len(self.relics), _RELICS_A_PAGE) // _RELICS_ACROSS))
        room = self.frame(canvas, (1180, 190 + _MEMBER_HEIGHT + rows * _RELIC_HEIGHT), "The party")
        room.top -= 6
        for slot, cell in enumerate(columns(Rect(room.topleft, (room.w, _MEMBER_HEIGHT)), len(run.party), 12)):
            self._draw_member(canvas, cell, slot)
        top = room.y + _MEMBER_HEIGHT + 34
        canvas.text("Relics", (room.x, top - 14), theme.LABEL, theme.MUTED)
        if not run.relics:
            canvas.text(
                "None yet. The forge sells them, and hard floors and bosses leave them.",
                (room.x, top + 14),
                colour=theme.MUTED,
            )
        cells = columns(Rect(room.x, top, room.w, _RELIC_HEIGHT), _RELICS_ACROSS, 12)
        for place, key in enumerate(self.relics[self.page * _RELICS_A_PAGE :][:_RELICS_A_PAGE]):
            relic, (row, column) = self.run.catalog.relics[key], divmod(place, _RELICS_ACROSS)
            cell = cells[column].move(0, row * _RELIC_HEIGHT).inflate(-20, 0)
            pieces.entry(canvas, cell, relic.icon, relic.name, relic.text, note=relic.build)
        self._draw_foot(canvas, Rect(room.x, room.bottom - 26, room.w, 38))

    def _draw_foot(self, canvas: Canvas, foot: Rect) -> None:
        run = self.run
        left = run.candles_after(self.battle) if self.battle else run.candles
        end = pieces.candles(canvas, foot.midleft, left, run.most_candles, 3).right
        canvas.text(f"{left} of {run.most_candles} Candles", (end + 10, foot.centery), theme.STRONG)
        terms = f"{run.terms.label}, seed {run.terms.seed}. Floor {run.floor}."
        canvas.text(terms, foot.midright, theme.SMALL, theme.MUTED, "midright", width=foot.w // 2 - 80)
        button(canvas, Rect(foot.centerx - 70, foot.y, 140, foot.h), "Close", self.app.pop, key="Esc")
        if len(self.relics) > _RELICS_A_PAGE:
            more = Rect(foot.centerx - 270, foot.y, 190, foot.h)
            button(canvas, more, "More relics", self.turn_page, key="Right", name="more")
        for key in "I", "Enter":
            shortcut(canvas, key, self.app.pop)

    def _draw_member(self, canvas: Canvas, cell: Rect, slot: int) -> None:
        member, known = self.run.party[slot], self.run.catalog
        kind, room = known.kinds[member.kind], cell.inflate(-20, -20)
        canvas.box(cell, theme.INK, theme.STONE2)
        health = self.battle.state.entities.hp[slot] if self.battle else member.hp
        pieces.member_header(canvas, room, member, slot, health)
        canvas.text(f"{kind.name}, moves {kind.speed}", (room.x + 84, room.y + 61), theme.SMALL, theme.MUTED)
        top = room.y + 82
        for key in member.abilities[1:]:
            ability = known.abilities[key]
            origin = f"upgraded {known.abilities[ability.upgrades].name}" if ability.upgrades else ""
            note, rect = ", ".join(filter(None, (origin, pieces.recharge(ability)))), Rect(room.x, top, room.w, 76)
            top = pieces.entry(canvas, rect, ability.icon, ability.name, ability.text, slot, note) + 5
        if len(member.abilities) <= len(kind.abilities):
            third = known.abilities[kind.abilities[-1]]
            pieces.icon(canvas, third.icon, (room.x + 16, top + 14), dim=True)
            canvas.text(f"{third.name} can be learned at the forge.", (room.x + 40, top + 14), theme.SMALL, theme.MUTED)
