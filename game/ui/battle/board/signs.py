"""The words on the walls: what each river comes to, each friend's harm, each nest's plaque, and the goals' names."""

from collections import Counter
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.state import State, Wave
from game.ui.battle import outcomes, waves
from game.ui.battle.board import blueprint, marks
from game.ui.battle.board.bands import dye_of
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.placing import Places
from game.ui.battle.outcomes import Label
from game.ui.battle.outlook import Outlook
from game.ui.board import craft
from game.ui.kit import text, theme
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import sprite
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, BONE, INK, WHITE, Colour, Style

_MOST_PLAQUES, _MOST_KINDS, _MOST_LABELS, _MOST_BADGES = 6, 3, 12, 30
_FULL, _NARROW, _TINY = range(3)  # a label's forms
_SIZES = (104, 48), (56, 48), (56, 24)


class Signs:
    """The first to be added get the best places."""

    def __init__(self, brush: Brush, places: Places) -> None:
        self._brush, self._places = brush, places
        self._scale = max(0.75, min(brush.zoom / 2, brush.camera.area.h / 624))
        self.placed: list[Stamp] = []
        self.leaders: list[Stamp] = []  # dotted lines, to go under the figures
        self._tails: list[Stamp] = []
        self._real: dict[Label, Rect] = {}

    @property
    def stamps(self) -> list[Stamp]:
        return self._tails + self.placed

    def _put(
        self, tile: int, forms: Sequence[Surface], colour: Colour, *, must: bool = False, outside: bool = False
    ) -> Rect | None:
        brush = self._brush
        if not brush.camera.area.collidepoint(brush.middle(tile)):
            return None
        if not (found := self._places.find(tile, [form.size for form in forms], must=must, outside=outside)):
            return None
        form, rect = found
        self.placed.append((forms[form], rect))
        tail, *dots = _pointer(rect, brush.square(tile), colour, self._scale)
        self._tails.append(tail)
        self.leaders += dots
        return rect

    def add_plaques(self, state: State) -> None:
        fog = self._brush.fog
        nests = [nest for nest in waves.nests(state) if not fog or fog.known[nest]]
        for nest in [nest for nest in nests if self._brush.view.collidepoint(state.board.point(nest))][:_MOST_PLAQUES]:
            coming = waves.coming_from(state, nest)
            heading, is_next = (
                (waves.when(state, coming[0]), coming[0].round == state.round) if coming else ("Empty", False)
            )
            counts = _counts([wave for wave in coming if wave.round == coming[0].round])
            is_next &= not (coming and waves.is_encore(state, coming[0]))
            forms = [_plaque(heading, counts, is_next, wide, self._scale) for wide in (False, True)]
            forms += [_slim_plaque(heading, counts, is_next, self._scale)] if counts else []
            self._put(nest, forms, BONE if is_next else theme.STONE6, outside=True)

    def _add_relics(self, outlook: Outlook, known: Outlook | None = None) -> None:
        """A relic's picture in the corner of each tile that it will act on, unless that is `known` already."""
        brush, crowding = self._brush, Counter[int]()
        for key, tiles in outlook.invoked.items():
            badge = _badge(outlook.state.catalog.relics[key].icon, bool(known), brush.zoom)
            for tile in filter(brush.sees, tiles[:_MOST_BADGES]):
                corner = Vector2(brush.square(tile, 1).topright) + Vector2(0, crowding[tile] * badge.height * 0.6)
                crowding[tile] += 1
                if not known or tile not in known.invoked.get(key, ()):
                    self._tails.append((badge, badge.get_rect(topright=corner)))

    def add_labels(self, outlook: Outlook) -> None:
        self._add_relics(outlook)
        for label in outcomes.labels(outlook)[:_MOST_LABELS]:
            if rect := self._add(label, is_preview=False):
                self._real[label] = rect

    def supposing(self, preview: Outlook) -> "Signs":
        """What a command would add, in the room that these leave. What would no longer happen is struck out."""
        more, would = Signs(self._brush, self._places.copy()), outcomes.labels(preview)[:_MOST_LABELS]
        more._add_relics(preview, preview.real)
        for label, rect in self._real.items():
            if not any(map(label.says_the_same, would)):
                more.placed.append((_strike(rect.size, self._scale), rect))
        for label in would:
            if not any(map(label.says_the_same, self._real)):
                more._add(label, is_preview=True)
        return more

    def _add(self, label: Label, *, is_preview: bool) -> Rect | None:
        if not self._brush.sees(label.tile):
            return None
        forms = [_label(label._replace(tile=0), form, is_preview, self._scale) for form in (_FULL, _NARROW, _TINY)]
        return self._put(label.tile, forms, BLUEPRINT_LINE if is_preview else _colours(label)[1], must=True)

    def add_goals(self, state: State) -> None:
        for entity in marks.signposted(state):
            sign = tag(state.kind(entity).name, 2 * self._scale, BONE, BONE, INK, size=13)
            self._put(state.entities.tile[entity], [sign], BONE, must=True)


def _counts(coming: Sequence[Wave]) -> tuple[tuple[str, int], ...]:
    return tuple(Counter(key for wave in coming for key in wave.creatures).most_common())


def _pointer(sign: Rect, square: Rect, colour: Colour, scale: float) -> list[Stamp]:
    """A tail that aims at the tile and, if that is not next door, a dotted line on to it."""
    target = Vector2(square.center)
    root = Vector2(Rect(target, (0, 0)).clamp(sign.inflate(-12 * scale, -12 * scale)).topleft)
    way = (target - root).normalize() if target != root else Vector2(0, 1)
    foot = root + way * 6 * scale / max(abs(way.x), abs(way.y))
    tail, dot = _tail(colour, round(way.angle_to((0, 1))), scale), _dot(colour, scale)
    dots = range(round(14 * scale), round(foot.distance_to(target) - square.w * 0.35), round(8 * scale))
    return [
        (tail, tail.get_rect(center=foot + way * 2 * scale)),
        *((dot, dot.get_rect(center=foot + way * at)) for at in dots),
    ]


@picture_cache(0.25)
def _tail(colour: Colour, angle: int, scale: float) -> Surface:
    image = craft.blank(round(20 * scale), round(14 * scale))
    for paint, inset in (INK, 0), (colour, 3 * scale):
        corners = (inset, 0), (image.width - 1 - inset, 0), ((image.width - 1) / 2, image.height - 1 - inset)
        pygame.draw.polygon(image, paint, corners)
    return pygame.transform.rotate(image, angle)


@picture_cache(0.1)
def _dot(colour: Colour, scale: float) -> Surface:
    image = craft.blank(round(3 * scale), round(3 * scale))
    image.fill(colour)
    return craft.outlined(image)


@picture_cache(0.25)
def _badge(icon: str, is_preview: bool, zoom: float) -> Surface:
    image = _frame((26, 26), INK, None if is_preview else theme.AMBER, zoom / 2)
    _line(image, image.height / 2, sprite(icon, zoom * 0.75))
    return image


def _frame(size: tuple[float, float], fill: Colour, border: Colour | None, scale: float) -> Surface:
    """With no border, a blueprint's."""
    image, edge = craft.blank(int(size[0] * scale), int(size[1] * scale)), max(1, round(2 * scale))
    pygame.draw.rect(image, INK, image.get_rect(), border_radius=2 * edge)
    inside = image.get_rect().inflate(-edge, -edge)
    if border:
        pygame.draw.rect(image, border, inside, border_radius=edge)
        image.fill(fill, inside.inflate(-2 * edge, -2 * edge))
    else:
        blueprint.dashed(image, inside, edge)
    return image


def _line(image: Surface, y: float, *parts: Surface) -> None:
    """Side by side, in the middle."""
    x = (image.width - sum(part.width for part in parts)) // 2
    for part in parts:
        image.blit(part, part.get_rect(midleft=(x, y)))
        x += part.width


def _fitted(words: str, size: int, width: float, colour: Colour, scale: float) -> Surface:
    styles = [Style(smaller, 700) for smaller in range(size, 9, -1)]
    style = next((style for style in styles if text.measure(words, style, scale) <= width), styles[-1])
    return text.render(text.shorten(words, style, scale, width), style, colour, scale)


def _colours(label: Label) -> tuple[Colour, Colour, Colour]:
    """Its fill, border and figure."""
    if label.tone == "harm":
        return theme.DANGER_DARK, WHITE, WHITE
    return INK, dye_of(label.slot).main, theme.EMBER if label.icon == "ember" else WHITE


@picture_cache(1.5)
def _label(label: Label, form: int, is_preview: bool, scale: float) -> Surface:
    (fill, border, ink), (width, height) = _colours(label), _SIZES[form]
    image, room, is_harm = (
        _frame((width, height), fill, None if is_preview else border, scale),
        width - 10,
        label.tone == "harm",
    )
    ink = theme.mix(theme.DANGER, WHITE, 0.35) if is_preview and is_harm else ink
    figure = [_fitted(label.figure, 15 if form == _TINY else 18, room, ink, scale)]
    if label.icon and (form == _FULL or len(label.figure) < 4):
        is_on_red = is_harm and not is_preview and label.icon == "heart"
        zoom = 1.5 if form == _TINY or label.icon == "skull" else 2
        figure[:0] = (
            sprite(label.icon, zoom * scale, look="flash" if is_on_red else "plain"),
            craft.blank(round(2 * scale), 1),
        )
    _line(image, image.height * (0.5 if form == _TINY else 0.68), *figure)
    if form == _FULL:
        _line(
            image,
            image.height * 0.29,
            _fitted(f"If: {label.title}" if is_preview else label.title, 14, room, WHITE, scale),
        )
    elif form == _NARROW:
        _line(image, image.height * 0.29, _fitted(label.short_title, 14, room, WHITE, scale))
    return image


@picture_cache(0.5)
def _strike(size: tuple[int, int], scale: float) -> Surface:
    image, inset = craft.blank(*size), 4 * scale
    pygame.draw.rect(image, (*BLUEPRINT, 110), image.get_rect(), border_radius=round(inset))
    for colour, width in (BLUEPRINT, 7), (BLUEPRINT_LINE, 3):
        pygame.draw.line(
            image, colour, (inset, size[1] - 2 * inset), (size[0] - inset, 2 * inset), round(width * scale)
        )
    return image


@picture_cache(1)
def _plaque(heading: str, counts: tuple[tuple[str, int], ...], is_next: bool, wide: bool, scale: float) -> Surface:
    """A `wide` one lies along a wall one tile thick."""
    shown, rest = counts[:_MOST_KINDS], sum(count for _, count in counts[_MOST_KINDS:])
    size = (max(96, 52 * len(shown) + 8), 56 if shown else 24) if wide else (96, 24 + 32 * len(shown) + 4 * bool(shown))
    image = _frame(size, theme.STONE1, BONE if is_next else theme.STONE4, scale)
    if is_next:
        image.fill(BONE, Rect(2 * scale, 2 * scale, image.width - 4 * scale, 19 * scale))
    title = heading.upper() + (f" +{rest}" if rest else "")
    _line(image, 12 * scale, _fitted(title, 12, size[0] - 10, INK if is_next else theme.STONE6, scale))
    for place, (key, count) in enumerate(shown):
        icon = sprite(key, (1.5 if wide else 2) * scale)
        number = text.render(f"×{count}", Style(14 if wide else 17, 700), WHITE, scale)
        x, y = (size[0] / 2 + 52 * (place - len(shown) / 2), 38) if wide else (14, 39 + 32 * place)
        end = image.blit(icon, icon.get_rect(midleft=(x * scale, y * scale))).right
        image.blit(number, number.get_rect(midleft=(end + 2 * scale * (not wide), y * scale)))
    return image


@picture_cache(0.25)
def _slim_plaque(heading: str, counts: tuple[tuple[str, int], ...], is_next: bool, scale: float) -> Surface:
    """One line, for a board whose tiles are small."""
    words = f"×{sum(count for _, count in counts)} {heading.lower().removesuffix(' rounds')}"
    parts = sprite(counts[0][0], scale), text.render(words, Style(14, 700), WHITE if is_next else theme.STONE6, scale)
    image = _frame(
        (sum(part.width for part in parts) / scale + 12, 24), theme.STONE1, BONE if is_next else theme.STONE4, scale
    )
    _line(image, image.height / 2, *parts)
    return image
