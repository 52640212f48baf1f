"""A scene and its choices. An act's entrance and a floor's spoils are scenes too."""

from functools import partial

from pygame import Rect

from game.content import campaign
from game.content.story import Deal
from game.ui.battle.panels.cards import portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.text import Span
from game.ui.kit.widgets import button, declare, keycap
from game.ui.run import deal_words, pieces
from game.ui.run.between_floors import BetweenFloorsScreen
from game.ui.run.controller import RunController
from game.ui.run.stage import Room, Stage

_ROWS = "#######", "#.....#", "#.....#", "#.....#", "#.....#", "##...##", "#######"
_PLACES = (2.1, 3.0), (1.5, 2.1), (1.4, 3.9)
_SUBJECT = 4.1, 2.7
_PAGE = 600
_PROSE = theme.BODY._replace(size=19)


class SceneScreen(BetweenFloorsScreen):
    """Nothing has the focus where there is a choice, so that a second press of the Enter that led here makes none."""

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        assert self.run.scene
        self.scene = self.run.scene
        self.chosen: Deal | None = None  # while its outcome is being told
        self._terms = {deal: self._terms_of(deal) for deal in self.scene.deals}
        self._gains = {deal: [deal_words.described(gain, self.run) for gain in deal.gains] for deal in self.scene.deals}
        ahead = self.run.chart.beyond(None) if self.scene.is_entrance else ()
        self._unmade = [stop for stop in ahead if stop.kind in campaign.FIGHTS]
        self.controls.focus = "go" if self.scene.is_entrance else None

    def update(self, seconds: float) -> None:
        """While an entrance is read, make its map's floors, one a frame. Together they take half a second."""
        super().update(seconds)
        if self._unmade:
            campaign.level_at(self._unmade.pop(), self.run.terms.difficulty)

    def _terms_of(self, deal: Deal) -> list[Span]:
        return deal_words.terms(deal, self.run.catalog.relics[deal.loses].name if deal.loses else "")

    def choose(self, number: int) -> None:
        deal = self.scene.deals[number]
        with self.gaining():
            self.run.choose(number)
        self.app.speaker.play("progress" if deal.gains else "bell")
        if deal.after:
            self.controller.save()
            self.chosen, self.controls.focus = deal, "go"
            self.hold_off()
        else:
            self.controller.go_on()

    def draw(self, canvas: Canvas) -> None:
        room = self.room_on(canvas)
        page = Rect(room.right - _PAGE, room.y, _PAGE + 1, room.h)
        self._draw_picture(canvas, Rect(room.topleft, (page.x, room.h)))
        canvas.fill(page, theme.INK)
        canvas.box(page.inflate(-16, -16), theme.STONE1, theme.STONE2)
        self._draw_page(canvas, page.inflate(-64, -48))
        main = self.draw_frame(canvas, self.act.name)
        if self.chosen or self.scene.is_entrance:
            label, go = ("Go on", self.controller.go_on) if self.chosen else ("Go down", partial(self.choose, 0))
            button(canvas, main, label, go, key="Space", selected=True, style=theme.TITLE, name="go")

    def _draw_picture(self, canvas: Canvas, rect: Rect) -> None:
        stage = Stage(canvas, rect, Room(_ROWS, self.act.scenery, view=(-0.3, -0.7, 7.6, 7.2)))
        with canvas.clipped(rect):
            canvas.shade(rect, 0.3)
            for slot, place in enumerate(_PLACES):
                stage.glow(place, theme.SLOTS[slot].main, 26)
            stage.glow(_SUBJECT, theme.BONE if self.scene.is_entrance else theme.AMBER, 36)
            stage.stand(self.scene.sprite, _SUBJECT, 2, 4, flipped=True)
            for slot, member in enumerate(self.run.party):
                stage.stand(member.kind, _PLACES[slot], 4 / 3, slot)

    def _draw_page(self, canvas: Canvas, page: Rect) -> None:
        canvas.text(self.scene.title, (page.x, page.y + 20), theme.TITLE._replace(size=30), theme.AMBER, width=page.w)
        top = canvas.paragraph(self.scene.text, Rect(page.x, page.y + 50, page.w, 220), _PROSE) + 18
        if self.scene.is_entrance:
            self._draw_voices(canvas, Rect(page.x, top + 6, page.w, page.bottom - top))
        elif self.chosen:
            top = self._draw_deal(canvas, page.move_to(top=top), self.chosen, None) + 12
            canvas.paragraph(self.chosen.after, Rect(page.x, top, page.w, page.bottom - top), _PROSE, theme.WHITE)
        else:
            for number, deal in enumerate(self.scene.deals):
                top = self._draw_deal(canvas, page.move_to(top=top), deal, number)

    def _draw_voices(self, canvas: Canvas, room: Rect) -> None:
        for slot, member in enumerate(self.run.party):
            if line := self.act.voices.get(member.kind):
                row = Rect(room.x, room.y + 76 * slot, room.w, 68)
                canvas.box(row, theme.INK, theme.SLOTS[slot].floor_ramp[3])
                portrait(canvas, Rect(row.x + 6, row.y + 6, 56, 56), member.kind, slot)
                canvas.text(member.name, (row.x + 74, row.y + 20), theme.HEADING, theme.SLOTS[slot].main)
                canvas.text(f"“{line}”", (row.x + 74, row.y + 46), width=row.w - 80)

    def _draw_deal(self, canvas: Canvas, room: Rect, deal: Deal, number: int | None) -> int:
        """With no number, it is the one that was chosen. Returns the y below it."""
        terms, gains, width = self._terms[deal], self._gains[deal], room.w - 28
        heights = [26 + canvas.paragraph_height(gain.text, width - 40, theme.SMALL) for gain in gains]
        terms_height = canvas.paragraph_height(terms, width, theme.SMALL) + 2 if terms else 0
        card = Rect(room.x, room.y, room.w, 42 + terms_height + sum(heights))
        lacks, lit = "" if number is None else self.run.lacks(deal), False
        if number is not None:
            choose = None if lacks else partial(self.choose, number)
            lit = declare(canvas, Control(f"deal {number + 1}", card, choose, str(number + 1), label=deal.label))
        is_live = number is not None and not lacks
        fill = theme.STONE3 if lit else theme.STONE2 if is_live else theme.INK
        canvas.box(card, fill, theme.STONE5 if lit else theme.STONE4 if is_live else theme.STONE2)
        label = theme.STRONG._replace(size=18)
        canvas.text(
            deal.label, (card.x + 14, card.y + 20), label, theme.STONE5 if lacks else theme.WHITE, width=width - 130
        )
        if lacks:
            canvas.text(f"Not enough {lacks}", (card.right - 14, card.y + 20), theme.SMALL, theme.MUTED, "midright")
        elif number is not None:
            keycap(canvas, str(number + 1), (card.right - 12, card.y + 20), theme.BONE)
        top = card.y + 34
        canvas.paragraph(terms, Rect(card.x + 14, top, width, terms_height), theme.SMALL, theme.MUTED)
        top += terms_height
        for gain, reward, height in zip(gains, deal.gains, heights, strict=True):
            place = Rect(card.x + 14, top + 2, width, height)
            pieces.entry(canvas, place, gain.icon, gain.name, gain.text, reward.explorer or 0, gain.sort)
            top += height
        return card.bottom + 8
