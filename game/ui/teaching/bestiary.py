"""The bestiary: every creature of the catalog by family, with the page of each that has been met."""

from functools import partial

from pygame import Rect

from game.content.assets import catalog
from game.content.campaign import ACTS
from game.rules.traits.bosses.common import Rages
from game.ui.battle.creatures import page
from game.ui.battle.creatures.page import Page
from game.ui.common.footer import back_and_help
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.sprites import GRIDS, wear
from game.ui.kit.widgets import bars, button, columns, declare, panel
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_ACROSS, _HEADING, _GAP = 4, 28, 6


def open_bestiary(app: App) -> Screen:
    return Bestiary(app)


def _shelves() -> dict[str, list[str]]:
    shelves: dict[str, list[str]] = {"brood": [], "hollow": [], "bosses": []}
    for key, kind in catalog().kinds.items():
        if kind.is_creature:
            shelves["bosses" if kind.boss else kind.side].append(key)
    return shelves


def _haunts(creature: str) -> str:
    kinds = catalog().kinds
    forms = {key for key in kinds for trait in kinds[key].traits if isinstance(trait, Rages) and trait.into == creature}
    acts = [f"the {act.name}" for act in ACTS if {creature, *forms} & {*act.creatures, *act.bosses}]
    listed = " and ".join(filter(None, (", ".join(acts[:-1]), *acts[-1:])))
    return f"Found in {listed}." if acts else ""


class Bestiary(Screen):
    help_text = (
        ("Pages.", "A creature gets its page when you first meet it. Each scene is played by the real rules."),
        ("Families.", "Brood and Hollow are not kin: each bites the other when it stands in the way."),
    )
    help_keys = (("Arrows", "Choose"), ("R", "Read a page that you have not earned"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        wear(catalog().sprites)
        self.shelves = _shelves()
        self.creatures = [key for library in self.shelves.values() for key in library]
        self.known = set(filter(app.profile.has_met, self.creatures))  # and those that were peeked at, until it closes
        self.page = Page(next(filter(app.profile.has_met, self.creatures), self.creatures[0]), catalog())
        self.controls.focus = self.page.creature

    def turn_to(self, creature: str) -> None:
        if creature != self.page.creature:
            self.page = Page(creature, catalog())

    @property
    def is_moving(self) -> bool:
        return self.page.player.is_moving

    def update(self, seconds: float) -> None:
        if (focus := self.controls.focus) and focus in self.creatures:
            self.turn_to(focus)
        if self.page.creature in self.known:
            self.page.player.update(seconds, self.app.settings)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        met = sum(map(self.app.profile.has_met, self.creatures))
        _, bottom = bars(canvas, "Bestiary", f"{met} of {len(self.creatures)} met")
        room = Rect(0, 0, 1248, 600).move_to(center=canvas.rect.center)
        sheet = Rect(room.right - page.WIDTH - 56, room.y, page.WIDTH + 56, room.h)
        self._draw_shelves(canvas, Rect(room.topleft, (sheet.x - room.x - 20, room.h)))
        self._draw_page(canvas, panel(canvas, sheet).inflate(-32, -36))
        back_and_help(self, canvas, bottom)

    def _draw_shelves(self, canvas: Canvas, room: Rect) -> None:
        rows = sum(-(-len(library) // _ACROSS) for library in self.shelves.values())
        pitch, y = (room.h + _GAP - _HEADING * len(self.shelves)) // rows, room.y
        for family, library in self.shelves.items():
            canvas.text(family, (room.x + 2, y + 13), theme.LABEL, page.FAMILY_COLOURS.get(family, theme.DANGER))
            y += _HEADING
            for first in range(0, len(library), _ACROSS):
                cells = columns(Rect(room.x, y, room.w, pitch - _GAP), _ACROSS, _GAP)
                for creature, cell in zip(library[first:], cells, strict=False):
                    self._draw_tile(canvas, cell, creature)
                y += pitch

    def _draw_tile(self, canvas: Canvas, cell: Rect, creature: str) -> None:
        lit = declare(canvas, Control(creature, cell, partial(self.turn_to, creature)))
        known, chosen = creature in self.known, creature == self.page.creature
        border = theme.AMBER if chosen else theme.STONE5 if lit else theme.STONE2
        canvas.box(cell, theme.STONE2 if chosen else theme.STONE1, border)
        zoom = max(1, (cell.h - 30) // (len(GRIDS[creature]) + 1))
        canvas.sprite(creature, (cell.centerx, cell.centery - 11), zoom, look="plain" if known else "dim")
        name, colour = (catalog().kinds[creature].name, theme.BONE) if known else ("Not met", theme.STONE5)
        canvas.text(name, (cell.centerx, cell.bottom - 15), theme.SMALL_STRONG, colour, "center", width=cell.w - 8)

    def _draw_page(self, canvas: Canvas, room: Rect) -> None:
        creature = self.page.creature
        if creature in self.known:
            self.page.draw(canvas, Rect(room.topleft, (room.w, room.h - 24)))
            canvas.text(_haunts(creature), (room.x, room.bottom - 8), colour=theme.MUTED)
            return
        x, y = room.center
        canvas.sprite(creature, (x, y - 90), 8, look="dim")
        canvas.text("Not met yet", (x, y + 24), theme.TITLE, anchor="center")
        canvas.text(_haunts(creature), (x, y + 56), colour=theme.MUTED, anchor="center")
        button(canvas, Rect(x - 90, y + 90, 180, 40), "Read it anyway", partial(self.known.add, creature), key="R")
