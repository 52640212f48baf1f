"""The choice of one reward from three."""

from functools import partial
from math import sin

from pygame import Rect

from game.content import campaign
from game.session.run.rewards import Reward
from game.ui.battle.panels.cards import portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.text import Span
from game.ui.kit.widgets import columns, declare, keycap
from game.ui.run import pieces
from game.ui.run.between_floors import BetweenFloorsScreen


class RewardScreen(BetweenFloorsScreen):
    """Nothing has the focus at first, so that a second press of the Enter that led here takes nothing."""

    def take(self, offer: int) -> None:
        self.run.take(offer)
        self.app.speaker.play("progress")
        self.controller.go_on()

    def draw(self, canvas: Canvas) -> None:
        run = self.run
        rested = "is back to full health" if campaign.is_boss(run.depth) else f"has regained up to {run.healing} health"
        line = f"The party {rested}. What you take lasts for the rest of the run."
        room = self.draw_frame(canvas, campaign.act_of(run.depth).name, "Take one reward", line)
        room = room.inflate(0, min(0, 470 - room.h))
        for offer, (reward, card) in enumerate(zip(run.offers, columns(room, len(run.offers), 16), strict=True)):
            self._draw_offer(canvas, card, reward, offer)

    def _draw_offer(self, canvas: Canvas, card: Rect, reward: Reward, offer: int) -> None:
        sprite, name, text, sort = pieces.described(reward, self.run)
        key, slot = str(offer + 1), theme.SLOTS[3 if reward.explorer is None else reward.explorer]
        lit = declare(canvas, Control(f"reward {key}", card, partial(self.take, offer), key))
        canvas.box(card, theme.STONE1, slot.main if lit else theme.STONE2)
        alcove = Rect(card.x + 4, card.y + 4, card.w - 8, 190)
        canvas.fill(alcove, theme.INK)
        with canvas.clipped(alcove):
            for band, colour in enumerate(slot.floor_ramp[: 6 if lit else 5]):
                canvas.circle(alcove.center, 150 - 19 * band, colour)
        bob = 3 * sin(canvas.now * 2 + offer) * lit
        pieces.icon(canvas, sprite, (alcove.centerx, alcove.centery + bob), 84, reward.explorer or 0)
        if reward.explorer is not None:
            corner = Rect(alcove.x + 6, alcove.bottom - 46, 40, 40)
            portrait(canvas, corner, self.run.party[reward.explorer].kind, reward.explorer)
        room = Rect(card.x + 18, alcove.bottom + 12, card.w - 36, card.bottom - alcove.bottom - 64)
        canvas.text(sort, (room.centerx, room.y + 10), theme.SMALL_STRONG, slot.main, "center", width=room.w)
        canvas.text(name, (room.centerx, room.y + 40), theme.TITLE, theme.WHITE, "center", width=room.w)
        below = canvas.paragraph(text, Rect(room.x, room.y + 62, room.w, 110), centred=True) + 12
        footnote = Rect(room.x, below, room.w, room.bottom - below)
        canvas.paragraph(self._footnote(reward), footnote, theme.SMALL, theme.MUTED, centred=True)
        foot = Rect(room.x, card.bottom - 50, room.w, 36)
        canvas.box(foot, theme.STONE3 if lit else theme.STONE2, theme.STONE5 if lit else theme.STONE4)
        canvas.text("Take", foot.center, theme.STRONG, anchor="center")
        keycap(canvas, key, (foot.right - 8, foot.centery))

    def _footnote(self, reward: Reward) -> list[Span]:
        """What it replaces, or what it goes with."""
        known = self.run.catalog
        if reward.explorer is None:
            held = [known.relics[key] for key in self.run.relics]
            kindred = ", ".join(relic.name for relic in held if relic.build == known.relics[reward.key].build)
            return ["Goes with your ", (kindred, theme.AMBER), "."] if kindred else []
        ready = f"Ready {pieces.recharge(known.abilities[reward.key]) or 'every round'}."
        if old := known.abilities.get(known.abilities[reward.key].upgrades):
            return [ready, " Replaces ", (old.name, theme.STONE6), f": {old.text}"]
        return [ready]
