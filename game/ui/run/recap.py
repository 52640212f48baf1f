"""The end of a run, and any run from the history: how it ended, what it was, and its seed."""

from collections.abc import Callable

import pygame
from pygame import Rect

from game.content.assets import catalog
from game.session.run.history import past_runs
from game.session.run.records import Records
from game.session.run.replay import Difference, Moment, Replay, retrace
from game.session.run.summary import Summary
from game.ui.battle.board.view import BoardView
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.battle.panels.cards import portrait
from game.ui.common.footer import back_and_help
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.text import Span
from game.ui.kit.widgets import bars, button, columns, panel
from game.ui.run.score_card import draw_score
from game.ui.run.victory_picture import draw_victory_picture
from game.ui.run.viewer import Reel, Viewer
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_COLUMN = 420
_FULL_ENDING = (
    "The last wheel stops, and the river goes back to its bed. The party climbs into a morning so bright that nothing "
    "could tell which light is nearest."
)
_QUICK_ENDING = (
    "The Cellars are quiet, and the party climbs out with what it can carry. The Ossuary and the Clockworks wait "
    "below, in a full run."
)


def face(canvas: Canvas, rect: Rect, kind: str, slot: int) -> None:
    """From a summary, whose class this version may not have."""
    portrait(canvas, rect, kind if kind in catalog().classes else "candle", slot)


def verdict(summary: Summary) -> tuple[str, theme.Colour]:
    colours = {"won": theme.AMBER, "lost": theme.DANGER}
    return (summary.result or "unfinished").capitalize(), colours.get(summary.result or "", theme.STONE6)


class RecapScreen(Screen):
    help_text = (
        ("Seed.", "Give it to someone, with the difficulty and the party, and they get the same maps and floors."),
        ("Score.", "Each ember earned scores 10, spent or not. A boss's floor scores 50 embers at most."),
        ("Replay.", "Every run is kept in the history, and its file can be dropped on anyone's title screen."),
    )
    help_keys = (("C", "Copy the seed"), ("W", "Watch the replay"), ("S", "Play this seed again"), ("N", "New run"))

    def __init__(self, app: App, replay: Replay, set_up: Callable[[Summary | None], Screen]) -> None:
        super().__init__(app)
        self._set_up = set_up
        self.summary, traced = replay.summary, list(retrace(replay))
        self.records = Records(past.summary for past in past_runs()[0]).before(self.summary)
        self.reel = Reel(replay, [found for found in traced if isinstance(found, Moment)])
        differences = [found for found in traced if isinstance(found, Difference)]
        self.caveat = f"{differences[0]} The replay leaves out what it cannot reproduce." if differences else ""
        self._scene: tuple[BoardView, Outlook, Orders] | None = None
        if self.reel.moments and not differences and self.summary.result != "won":
            self._stage_last_moment()

    def _stage_last_moment(self) -> None:
        """The board before the last command, so that its forecast shows the blow that ended the run."""
        moments = self.reel.moments
        moment = moments[-2] if moments[-1].command and self.summary.result == "lost" else moments[-1]
        outlook, orders = Outlook(moment.state), Orders()
        orders.move_on(moment.state)
        self._scene = BoardView(outlook, self.reel.replay.floors[moment.floor].level.scenery), outlook, orders

    def viewer(self, show_summary: Action) -> Screen:
        return Viewer(self.app, self.reel, show_summary)

    def watch(self) -> None:
        self.app.push(self.viewer(self.app.pop))

    def copy_seed(self) -> None:
        try:
            pygame.scrap.put_text(str(self.summary.terms.seed))
        except pygame.error as error:
            self.app.notify(f"The clipboard would not take the seed: {error}")
        else:
            self.app.notify(f"Seed {self.summary.terms.seed} is on the clipboard.")

    def new_run(self, again: Summary | None = None) -> None:
        self.app.replace(self._set_up(again))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        summary = self.summary
        _, bottom = bars(canvas, "Recap", f"{summary.label}, begun {summary.when}", 800)
        room = Rect(16, theme.BAR + theme.GAP, canvas.rect.w - 24, bottom.y - theme.BAR - 2 * theme.GAP - 6)
        self._draw_ending(canvas, Rect(room.topleft, (room.w - _COLUMN - 12, room.h)))
        self._draw_facts(canvas, Rect(room.right - _COLUMN, room.y, _COLUMN, room.h))
        back_and_help(self, canvas, bottom)
        watch, again, new = columns(Rect(bottom.right - 690, bottom.y, 690, bottom.h), 3)
        button(
            canvas,
            watch,
            "Watch the replay",
            self.watch if self.reel.moments else None,
            key="W",
            icon="eye",
            name="watch",
        )
        button(canvas, again, "This seed again", lambda: self.new_run(summary), key="S", icon="rewind", name="again")
        button(canvas, new, "New run", self.new_run, key="N", selected=True, name="new run")

    def _story(self) -> tuple[str, list[Span]]:
        summary = self.summary
        if summary.result == "won":
            return "Daylight", [_QUICK_ENDING if summary.terms.quick else _FULL_ENDING]
        if summary.result == "lost" and summary.losses:
            return "The ruin keeps them", [(summary.fates[-1], theme.WHITE), f"\n{summary.last_words}"]
        return f"{verdict(summary)[0]} run", [f"On floor {summary.floor}, {summary.place}."]

    def _draw_ending(self, canvas: Canvas, room: Rect) -> None:
        title, spans = self._story()
        if not self.summary.sets_records:
            mods = ", ".join(self.summary.mods)
            why = f"Played with mods ({mods})" if mods else "The planner played some of it"
            spans += ["\n", (f"{why}, so it sets no record.", theme.AMBER)]
        spans += ["\n", (self.caveat, theme.AMBER)] if self.caveat else []
        words = Rect(room.x + 40, room.y + 58, room.w - 80, min(170, canvas.paragraph_height(spans, room.w - 80)))
        picture = Rect(room.x, words.bottom + 14, room.w, room.bottom - words.bottom - 14)
        if self.summary.result == "won":
            draw_victory_picture(
                canvas, picture, [one.kind for one in self.summary.party[:3] if one.kind in catalog().classes]
            )
        elif self._scene:
            view, outlook, orders = self._scene
            view.draw(canvas, picture, outlook, orders, None)
        else:
            canvas.sprite("door", picture.center, 8, look="dim")
        canvas.box(picture.inflate(4, 4), None, theme.STONE2)
        heading = theme.TITLE._replace(size=36)
        canvas.text(title, (room.centerx, room.y + 28), heading, verdict(self.summary)[1], "center")
        canvas.paragraph(spans, words, colour=theme.STONE6, centred=True)

    def _draw_facts(self, canvas: Canvas, column: Rect) -> None:
        summary = self.summary
        top = draw_score(canvas, column, summary, self.records) + 6
        room = panel(canvas, Rect(column.x, top, column.w, column.bottom - top - 46))
        for slot, explorer in enumerate(summary.party[:3]):
            row = room.y + 28 * slot
            face(canvas, Rect(room.x, row, 26, 26), explorer.kind, slot)
            end = canvas.text(
                explorer.name, (room.x + 34, row + 13), theme.STRONG, theme.SLOTS[slot].main, width=130
            ).right
            abilities = ", ".join(explorer.abilities)
            canvas.text(abilities, (end + 8, row + 14), theme.SMALL, theme.STONE6, width=room.right - end - 8)
        rest = Rect(room.x, room.y + 88, room.w, room.h - 84)
        relics = ", ".join(summary.relics) or "No relics."
        below = (
            canvas.paragraph(relics, rest.move_to(top=rest.y, height=min(rest.h, 108)), theme.SMALL, theme.AMBER) + 4
        )
        if rest.bottom - below >= 18:
            self._draw_losses(canvas, Rect(rest.x, below, rest.w, rest.bottom - below))
        seed = Rect(column.x, column.bottom - 40, column.w, 40)
        canvas.box(seed, theme.STONE1, theme.STONE2)
        line = f"Seed {summary.terms.seed}. {summary.rounds} rounds, {summary.kills} kills."
        canvas.text(line, (seed.x + 12, seed.centery), theme.SMALL, width=seed.w - 124)
        button(canvas, Rect(seed.right - 104, seed.y + 4, 100, 32), "Copy", self.copy_seed, key="C", name="copy")

    def _draw_losses(self, canvas: Canvas, room: Rect) -> None:
        """The latest, if they do not all fit."""
        losses = self.summary.fates[-12:] or ["Nobody fell."]
        while len(losses) > 1 and canvas.paragraph_height("\n".join(losses), room.w, theme.SMALL) > room.h + 4:
            losses.pop(0)
        canvas.paragraph("\n".join(losses), room, theme.SMALL, theme.STONE6)
