"""Setting up a run: its party and their names, its length, its difficulty and its seed."""

import contextlib
import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content import campaign, story
from game.content.assets import catalog, mods
from game.content.generation.acts import Difficulty, difficulties
from game.content.level import DEFAULT_PARTY, recruit
from game.files import InputError
from game.rng import fresh_seed
from game.rules.state import Member
from game.session.run import save_paths
from game.session.run.active import daily
from game.session.run.history import past_runs
from game.session.run.records import Records
from game.session.run.summary import Summary, Terms, difficulty_name
from game.ui.battle.panels.cards import portrait
from game.ui.common.dialogs import Choice, Menu
from game.ui.common.footer import back_and_help
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.sprites import wear
from game.ui.kit.widgets import bars, button, choices, columns, declare, panel, text_field
from game.ui.run import pieces
from game.ui.run.kits import KitDialog
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

NAME_LENGTH = 12
_LENGTHS = {
    "Full": f"All {len(campaign.ACTS)} acts and their bosses, in 30 to 45 minutes.",
    "Quick": "The first act and its boss, in about 12 minutes.",
    "Daily": "A full run with today's seed and party. Try it as often as you like.",
}


def _allowance(peril: Difficulty) -> str:
    return f"Candles: {peril.candles}. Rewinds a floor: {peril.rewinds}. Health back after a floor: {peril.healing}."


def seed_in(text: str) -> int | None:
    """As it is typed or pasted, such as "Seed 12,345"; None for a blank."""
    digits = re.sub(r"(?i)^\s*seed:?|[\s,]", "", text)
    if digits and not re.fullmatch(r"-?\d{1,18}", digits):
        raise InputError(f"'{text}' is not a seed. A seed is a whole number of up to 18 digits, such as 4711.")
    return int(digits) if digits else None


Begin = Callable[[Terms, Sequence[Member]], Screen]


class SetupScreen(Screen):
    help_text = (
        ("Party.", "Choose a class for the outlined place, and the next place is outlined. Click a name to change it."),
        ("Seed.", "The same seed, difficulty and party give the same maps, floors and wares on every computer."),
        ("Peril.", "Each level keeps the hardships of those before it. An idol marks a level at which you have won."),
        ("Candles.", pieces.CANDLE_RULE),
    )
    help_keys = (("Arrows Tab", "Point"), ("Enter", "Choose, or type"), ("Ctrl+V", "Paste a seed"), ("Space", "Begin"))

    def __init__(self, app: App, begin: Begin, again: Summary | None = None, *, length: str = "Full") -> None:
        """It starts from the last run's party; with `again`, from all of that run's terms."""
        super().__init__(app)
        self._begin = begin
        wear(catalog().sprites)
        summaries = [past.summary for past in past_runs()[0]]
        self.records, self.kit = Records(summaries), ""
        last = again or next((summary for summary in summaries if not summary.terms.daily), None)
        self.kinds, self.names = list(DEFAULT_PARTY), dict[str, str]()  # a name stays with its class
        self.length, self.difficulty, self.seed, self.day = length, 0, None, date.today()
        self.place = 0  # the one that the next class goes to
        if last:
            self._take_after(last)
        if again:
            self.length = "Daily" if again.terms.daily else "Quick" if again.terms.quick else "Full"
            self.seed = again.terms.seed
            with contextlib.suppress(ValueError):
                self.day = date.fromisoformat(again.terms.daily)
        self.controls.focus = "begin"

    def _take_after(self, last: Summary) -> None:
        kinds = [explorer.kind for explorer in last.party]
        if len(set(kinds) & set(catalog().classes)) == len(kinds) == len(DEFAULT_PARTY):
            self.kinds = kinds
            for explorer in last.party:
                self.rename(explorer.kind, explorer.name)
        self.difficulty = min(max(last.terms.difficulty, campaign.GENTLE), len(campaign.DIFFICULTIES) - 1)
        self.kit = last.terms.kit if last.terms.kit in story.kits() and self.records.is_open(last.terms.kit) else ""

    @property
    def is_daily(self) -> bool:
        return self.length == "Daily"

    @property
    def party(self) -> list[str]:
        return daily(self.day)[1] if self.is_daily else self.kinds

    def name_of(self, kind: str) -> str:
        return self.names.get(kind) or catalog().kinds[kind].name

    def rename(self, kind: str, name: str) -> None:
        self.names[kind] = "".join(filter(str.isprintable, name)).strip()[:NAME_LENGTH]

    def choose(self, kind: str) -> None:
        """A class that is already in the party changes places."""
        if kind in self.kinds:
            self.kinds[self.kinds.index(kind)] = self.kinds[self.place]
        self.kinds[self.place] = kind
        self.app.speaker.play("select", self.place)
        self.place = (self.place + 1) % len(self.kinds)

    def set_seed(self, text: str) -> None:
        self.seed = seed_in(text)

    def begin(self) -> None:
        if not save_paths.saves_at(save_paths.save_path()):
            self._set_off()
            return
        text = f"{save_paths.about_the_save()} A new run ends that one, and it goes into your history."
        options = [Choice("Keep the saved run"), Choice("Begin the new run", self._set_off)]
        self.app.push(Menu(self.app, "A run is under way", options, text))

    def _set_off(self) -> None:
        party = [replace(recruit(kind), name=self.name_of(kind)) for kind in self.party]
        self.app.replace(self._begin(self._terms(fresh_seed() if self.seed is None else self.seed), party))

    @property
    def _usable_kit(self) -> str:
        """None, at a Peril that leaves too few Candles to pay for the one that was chosen."""
        candles = difficulties()[self.difficulty].candles
        return self.kit if self.kit and candles + story.kits()[self.kit].deal.candles >= 0 else ""

    def _terms(self, seed: int) -> Terms:
        if self.is_daily:
            return daily(self.day)[0]
        return Terms(seed=seed, difficulty=self.difficulty, quick=self.length == "Quick", kit=self._usable_kit)

    def open_kits(self) -> None:
        candles = difficulties()[self.difficulty].candles
        self.app.push(KitDialog(self.app, self.records, self._usable_kit, candles, partial(setattr, self, "kit")))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        advice = "Today's party is the same for everyone" if self.is_daily else "Choose three explorers, and name them"
        _, bottom = bars(canvas, "New modded run" if mods().names else "New run", advice)
        begin = Rect(bottom.right - theme.COLUMN, bottom.y, theme.COLUMN, bottom.h)
        room = Rect(16, theme.BAR + theme.GAP, begin.x - 24, bottom.y - theme.BAR - 2 * theme.GAP - 6)
        for place, cell in enumerate(columns(Rect(room.topleft, (room.w, 92)), len(self.party), 8)):
            self._draw_place(canvas, cell, place)
        height = (room.h - 108) // 2
        rows = [Rect(room.x, room.y + 100 + (height + 8) * row, room.w, height) for row in range(2)]
        for kind, cell in zip(catalog().classes, (cell for row in rows for cell in columns(row, 3, 8)), strict=True):
            self._draw_class(canvas, cell, kind)
        self._draw_terms(canvas, Rect(begin.x, room.y, begin.w, room.h))
        back_and_help(self, canvas, bottom)
        best = self.records.best(self._terms(0), self.party)
        line = f"This party's best here: {best.score:,}" if best else "This party has no score here yet"
        canvas.text(line, (begin.x - 16, begin.centery), theme.STRONG, theme.AMBER if best else theme.MUTED, "midright")
        button(canvas, begin, "Begin", self.begin, key="Space", selected=True, style=theme.TITLE, name="begin")

    def _draw_place(self, canvas: Canvas, cell: Rect, place: int) -> None:
        kind, colour = self.party[place], theme.SLOTS[place].main
        is_next = place == self.place and not self.is_daily
        canvas.box(cell, theme.STONE2 if is_next else theme.STONE1, colour if is_next else theme.STONE2)
        face, aim = Rect(cell.x + 10, cell.y + 10, 72, 72), partial(setattr, self, "place", place)
        if not self.is_daily:
            declare(canvas, Control(f"place {place + 1}", face, aim, str(place + 1), "Choose this explorer's class"))
            declare(canvas, Control(f"heading {place + 1}", Rect(face.right + 2, cell.y, cell.w - 84, 42), aim))
        portrait(canvas, face, kind, place)
        canvas.glyph(place, (face.right + 18, cell.y + 24))
        label = catalog().kinds[kind].name + ": swap below" * is_next
        canvas.text(label, (face.right + 32, cell.y + 24), theme.SMALL_STRONG, colour)
        field, rename = Rect(face.right + 10, cell.y + 44, cell.w - 104, 36), partial(self.rename, kind)
        text_field(canvas, field, f"name {place + 1}", self.name_of(kind), rename, max_length=NAME_LENGTH)
        if not self.controls.draft and canvas.measure(self.name_of(kind), theme.STRONG) < field.w - 70:
            canvas.text("Rename", (field.right - 8, field.centery), theme.KEYCAP, theme.MUTED, "midright")

    def _draw_class(self, canvas: Canvas, cell: Rect, key: str) -> None:
        kind, place = catalog().kinds[key], self.party.index(key) if key in self.party else None
        third = catalog().abilities[kind.abilities[2]]
        choose = None if self.is_daily else partial(self.choose, key)
        lit = declare(canvas, Control(key, cell, choose, tip=f"Can learn {third.name}: {third.text}"))
        border = theme.STONE5 if lit else theme.STONE2 if place is None else theme.SLOTS[place].main
        canvas.box(cell, theme.STONE1, border)
        room = cell.inflate(-20, -20)
        portrait(canvas, Rect(room.topleft, (56, 56)), key, place)
        if place is not None:
            canvas.glyph(place, (room.x + 3, room.y + 3), 7)
        colour = theme.BONE if place is None else theme.SLOTS[place].main
        canvas.text(kind.name, (room.x + 66, room.y + 10), theme.HEADING, colour)
        for right, icon, figure in (room.right - 44, "heart", kind.hp), (room.right, "boot", kind.speed):
            left = canvas.text(str(figure), (right, room.y + 10), theme.STRONG, anchor="midright").left
            canvas.sprite(icon, (left - 3, room.y + 10), anchor="midright")
        canvas.paragraph(kind.text, Rect(room.x + 66, room.y + 23, room.w - 66, 54), theme.SMALL, theme.MUTED)
        top = room.y + 66 + (canvas.paragraph_height(kind.text, room.w - 66, theme.SMALL) > 40) * 14
        for ability_key in kind.abilities[:2]:
            ability, rect = catalog().abilities[ability_key], Rect(room.x, top, room.w, min(96, room.bottom - top + 6))
            note = pieces.recharge(ability)
            top = pieces.entry(canvas, rect, ability.icon, ability.name, ability.text, place or 0, note) + 4

    def _draw_terms(self, canvas: Canvas, column: Rect) -> None:
        room, names = panel(canvas, Rect(column.topleft, (column.w, 122)), "Length"), list(_LENGTHS)

        def choose_length(index: int) -> None:
            self.length = names[index]

        choices(canvas, Rect(room.topleft, (room.w, 34)), names, names.index(self.length), choose_length)
        canvas.paragraph(_LENGTHS[self.length], Rect(room.x, room.y + 42, room.w, 38), theme.SMALL, theme.STONE6)
        middle = Rect(column.x, column.y + 130, column.w, column.h - 130 - 140)
        if self.is_daily:
            self._draw_day(canvas, panel(canvas, middle, self.day.isoformat()))
        else:
            self._draw_difficulty(canvas, panel(canvas, middle, "Difficulty"))
        kit = story.kits().get(self._terms(0).kit)
        rect, label = Rect(column.x, middle.bottom + 8, column.w, 40), f"Kit: {kit.name if kit else 'none'}"
        open_kits = None if self.is_daily else self.open_kits
        button(canvas, rect, label, open_kits, key="K", icon=kit.icon if kit else "lantern", name="kit")
        room = panel(canvas, Rect(column.x, rect.bottom + 8, column.w, 84), "Seed")
        field = Rect(room.x, room.y + 2, room.w, 38)
        if self.is_daily:
            canvas.text(str(daily(self.day)[0].seed), field.midleft, theme.NUMBER)
        else:
            seed, blank = "" if self.seed is None else str(self.seed), "A new one, or type or paste one"
            text_field(canvas, field, "Seed", seed, self.set_seed, placeholder=blank)

    def _draw_difficulty(self, canvas: Canvas, room: Rect) -> None:
        won = {one.terms.difficulty for one in self.records.runs if one.result == "won" and not one.terms.quick}
        perils = range(1, len(campaign.DIFFICULTIES))
        cells = columns(Rect(room.topleft, (room.w, 34)), 2, 4)
        cells += columns(Rect(room.x + 52, room.y + 40, room.w - 52, 34), len(perils), 4)
        canvas.text("Peril", (room.x + 4, room.y + 57), theme.SMALL_STRONG)
        for level, cell in zip((campaign.GENTLE, 0, *perils), cells, strict=True):
            name, choose = difficulty_name(level), partial(setattr, self, "difficulty", level)
            label, chosen = str(level) if level > 0 else name, level == self.difficulty
            tip = "You have won a full run at this level." if level in won else ""
            button(canvas, cell, label, choose, selected=chosen, name=name, tip=tip, style=theme.SMALL_STRONG)
            if level in won:
                canvas.sprite("idol", (cell.right - 8, cell.y + 8), 1)
        peril = difficulties()[self.difficulty]
        text = f"{peril.about} {_allowance(peril)}" if self.difficulty == campaign.GENTLE else _allowance(peril)
        canvas.paragraph(text, Rect(room.x, room.y + 80, room.w, 56), theme.SMALL, theme.STONE6)
        top = room.y + 140
        for level in perils:
            colour = theme.INK if level <= self.difficulty else theme.STONE5
            canvas.box(Rect(room.x - 1, top, 18, 18), theme.AMBER if level <= self.difficulty else None)
            canvas.text(str(level), (room.x + 8, top + 9), theme.SMALL_STRONG, colour, "center")
            colour = theme.BONE if level <= self.difficulty else theme.STONE5
            line = Rect(room.x + 24, top, room.w - 24, 40)
            top = canvas.paragraph(campaign.DIFFICULTIES[level], line, theme.SMALL, colour) + 6

    def _draw_day(self, canvas: Canvas, room: Rect) -> None:
        tries = [summary for summary in self.records.runs if summary.terms.daily == self.day.isoformat()]
        text = "You have not finished this day's run yet. It is played on Normal."
        if best := max(tries, key=lambda one: one.score, default=None):
            text = f"Tries so far: {len(tries)}.\nYour best: {best.score:,}. {best.headline}."
        canvas.paragraph(text, room, colour=theme.STONE6)
