"""The forge, where embers buy relics, abilities, mending and Candles."""

from functools import partial
from math import sin

from pygame import Rect

from game.content.story import Deal, Reward
from game.session.run.deals import DEARER
from game.ui.board.craft import roll
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import button, columns, declare, keycap
from game.ui.run import deal_words, pieces
from game.ui.run.between_floors import BetweenFloorsScreen
from game.ui.run.deal_words import Described
from game.ui.run.stage import Room, Stage

_ROWS = "#" * 21, *["#" + "." * 19 + "#"] * 12, "#" * 21
_SMITHY = 214  # its height
_ACROSS = 4
_FIRE = theme.PALETTE["e"]


class ForgeScreen(BetweenFloorsScreen):
    help_keys = (("1 to 8", "Buy; or click"), ("R", "New wares"), ("Space", "Leave"), ("I", "Party and relics"))

    def buy(self, ware: int) -> None:
        with self.gaining():
            self.run.buy(ware)
        self.app.speaker.play("progress")
        self.controller.save()

    def restock(self) -> None:
        self.run.restock()
        self.app.speaker.play("blast")
        self.controller.save()

    def leave(self) -> None:
        self.run.leave_forge()
        self.controller.go_on()

    def draw(self, canvas: Canvas) -> None:
        assert self.run.forge
        room, wares = self.room_on(canvas), self.run.forge.wares
        self._draw_smithy(canvas, room)
        shelves = Rect(0, 0, min(room.w - 24, 1400), min(room.h - _SMITHY - 10, 480))
        shelves.midtop = room.centerx, room.y + _SMITHY
        height = (shelves.h - 8) // 2
        rows = [Rect(shelves.x, shelves.y + (height + 8) * row, shelves.w, height) for row in range(2)]
        cells = [cell for row in rows for cell in columns(row, _ACROSS, 8)]
        for place, (ware, cell) in enumerate(zip(self._shelved(wares), cells, strict=False)):
            self._draw_ware(canvas, cell, ware, str(place + 1))
        cost, rect = self.run.restocking, Rect(shelves.right - 230, shelves.y - 48, 230, 40)
        restock = self.restock if self.run.can_afford(cost) else None
        tip = "Other relics and lessons. It costs more each time."
        button(canvas, rect, "New wares", restock, key="R", icon="swirl", tip=tip, name="restock")
        pieces.price(canvas, str(-cost.embers), (rect.right - 36, rect.centery), is_met=bool(restock))
        notice = f"Each relic makes the next {DEARER - 1:.0%} dearer."
        plaque = Rect(shelves.x, shelves.y - 38, canvas.measure(notice) + 24, 30)
        canvas.box(plaque, theme.INK, theme.STONE4)
        canvas.text(notice, plaque.center, colour=theme.BONE, anchor="center")
        main = self.draw_frame(canvas, "The Forge")
        button(canvas, main, "Leave", self.leave, key="Space", selected=True, style=theme.TITLE, name="go")

    @staticmethod
    def _shelved(wares: tuple[Deal, ...]) -> list[int]:
        """Relics and the Candle above; lessons and mending below."""

        def is_below(ware: Deal) -> bool:
            return ware.gains[0].explorer is not None if ware.gains else bool(ware.health)

        return sorted(range(len(wares)), key=lambda number: is_below(wares[number]))

    def _draw_smithy(self, canvas: Canvas, room: Rect) -> None:
        view = 10.5 - room.w / 112, -0.62, room.w / 56, room.h / 56
        stage = Stage(canvas, room, Room(_ROWS, self.act.scenery, view=view))
        canvas.shade(Rect(room.x, room.y + _SMITHY - 4, room.w + 1, room.h), 0.35)
        with canvas.clipped(room):
            stage.glow((10.3, 1.6), _FIRE, 70)
            stage.stand("furnace", (12, 0.75), 2)
            stage.stand("smith", (10.5, 1.35), 2, flipped=True)
            stage.stand("anvil", (9.5, 1.85), 2)
            for slot, member in enumerate(self.run.party):
                stage.stand(member.kind, (7.8 - 1.3 * slot, 1.65), 2, slot)
            x, y = stage.at((9.5, 1.5))
            for spark in range(12):
                age = (canvas.now * 0.7 + roll(spark) / 1009) % 1
                corner = x + (roll(spark, 1) % 120 - 60) * age, y - 170 * age + 110 * age**2
                canvas.fill(Rect(corner, (4, 4)), theme.mix(theme.PALETTE["y"], _FIRE, age))
        saying = f"“{self.act.smith}”"
        plaque = Rect(0, 0, canvas.measure(saying) + 24, 32).move_to(midleft=stage.at((12.9, 0.8)))
        plaque.clamp_ip(room)
        canvas.box(plaque, theme.INK, theme.BONE_MID)
        canvas.text(saying, plaque.center, anchor="center")

    def _described(self, deal: Deal) -> tuple[Described, theme.Colour]:
        if deal.candles:
            text = "It pays for one fall, or for one failed floor. The Alarm makes it dearer."
            return Described("candle", deal.label, text, f"You have {self.run.candles}"), theme.BONE
        if deal.health:
            wounds = self.run.mended_by(deal)
            sort = f"{wounds} health in all" if wounds else "Nobody is hurt"
            return Described(
                "salve", deal.label, f"Each explorer, and the shrine, regains up to {deal.health} health.", sort
            ), theme.GREEN
        (gain,) = deal.gains
        if gain.explorer is not None:
            return deal_words.described(gain, self.run), theme.SLOTS[gain.explorer].main
        is_rare = self.run.catalog.relics[gain.key].rarity == "rare"
        return deal_words.described(gain, self.run), theme.PALETTE["Q"] if is_rare else _FIRE

    def _draw_footnote(self, canvas: Canvas, room: Rect, reward: Reward) -> None:
        """The crown that a relic leads to, or the ability that an upgrade replaces."""
        if found := deal_words.crown_of(reward, self.run):
            crown, held, needed = found
            y, colour = room.bottom - 10, theme.GREEN if held == needed else theme.MUTED
            pieces.icon(canvas, crown.icon, (room.x + 10, y), 16)
            line = f"Wakes {crown.name}!" if held == needed else f"{held} of {needed} toward {crown.name}"
            canvas.text(line, (room.x + 26, y), theme.SMALL_STRONG, colour, width=room.w - 26)
        elif reward.explorer is not None:
            abilities = self.run.catalog.abilities
            old = abilities.get(abilities[reward.key].upgrades)
            if old and canvas.paragraph_height(f"Was: {old.text}", room.w, theme.SMALL) <= room.h + 4:
                canvas.paragraph(f"Was: {old.text}", room, theme.SMALL, theme.MUTED)

    def _tip(self, deal: Deal) -> str:
        if deal.gains and (found := deal_words.crown_of(deal.gains[0], self.run)):
            crown, _, needed = found
            return f"Any {needed} relics of this build wake {crown.name}, free. {crown.text}"
        return "Each that you buy doubles its price. The Alarm raises it, and a Lull lowers it." if deal.candles else ""

    def _draw_ware(self, canvas: Canvas, card: Rect, number: int, key: str) -> None:
        assert self.run.forge
        deal, is_sold = self.run.forge.wares[number], number in self.run.forge.sold
        ware, colour = self._described(deal)
        buy = partial(self.buy, number) if self.run.can_buy(number) else None
        # The focus must reach a ware that is too dear, or only a mouse could read its tip.
        press = buy or (None if is_sold else partial(self.app.speaker.play, "refuse"))
        lit = declare(canvas, Control(f"ware {number + 1}", card, press, key, self._tip(deal), label=ware.name))
        lit &= bool(buy)
        rim = colour if lit else theme.mix(colour, theme.INK, 0.5) if buy else theme.STONE2
        canvas.box(card, theme.INK if is_sold else theme.STONE2 if lit else theme.STONE1, rim)
        alcove, slot = Rect(card.x + 8, card.y + 8, 68, 68), next((gain.explorer for gain in deal.gains), None)
        pieces.alcove(canvas, alcove, theme.STONE4 if is_sold else colour)
        bob = 2 * sin(canvas.now * 4) if lit else 0
        pieces.icon(canvas, ware.icon, (alcove.centerx, alcove.centery + bob), 48, slot or 0, dim=is_sold)
        left, width = alcove.right + 10, card.right - alcove.right - 18
        canvas.text(
            ware.name, (left, card.y + 20), theme.HEADING, theme.STONE5 if is_sold else theme.WHITE, width=width
        )
        canvas.text(ware.sort, (left, card.y + 41), theme.SMALL, theme.STONE5 if is_sold else colour, width=width)
        if is_sold:
            canvas.text("Yours", (left, card.y + 64), theme.LABEL, theme.GREEN)
        else:
            pieces.price(canvas, str(-deal.embers), (left + 44, card.y + 64), is_met=self.run.can_afford(deal))
        if buy:
            cap = keycap(canvas, key, (card.right - 10, card.y + 64), theme.BONE)
            canvas.text("Buy", (cap.left - 6, cap.centery), theme.LABEL, theme.AMBER, "midright")
        words = Rect(card.x + 12, alcove.bottom + 6, card.w - 24, card.bottom - alcove.bottom - 12)
        style = theme.BODY if canvas.paragraph_height(ware.text, words.w) <= 64 else theme.SMALL
        top = canvas.paragraph(ware.text, words, style, theme.STONE5 if is_sold else theme.BONE) + 4
        if deal.gains and not is_sold:
            self._draw_footnote(canvas, Rect(words.x, top, words.w, words.bottom - top), deal.gains[0])
