"""The words on the walls: what each river comes to, each friend's harm, each nest's plaque, and the goals' names."""

from collections import Counter
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.state import State, Wave
from game.rules.strength import strength
from game.ui.battle import outcomes, waves
from game.ui.battle.board import blueprint, marks
from game.ui.battle.board.bands import dye_of
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.board.placing import Places
from game.ui.battle.outcomes import Label
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import is_busy
from game.ui.board import craft
from game.ui.kit import text, theme
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import sprite
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, BONE, INK, WHITE, Colour, Style

_MOST_PLAQUES, _MOST_KINDS, _MOST_LABELS = 6, 3, 12
_FEW_LABELS = 3  # more are all cut down to pills, and only harm to friends goes past this many
_FULL, _PILL, _TINY = range(3)  # a label's forms


class Signs:
    """The first to be added get the best places."""

    def __init__(self, brush: Brush, places: Places) -> None:
        self._brush, self._places = brush, places
        self._scale = max(0.75, min(brush.zoom / 2, brush.camera.area.h / 624))
        self.placed: list[Stamp] = []
        self.leaders: list[Stamp] = []  # dotted lines, to go under the figures
        self._tails: list[Stamp] = []
        self._real: dict[Label, Rect] = {}
        self._abridged: dict[int, Label] = {}  # by tile: those that are cut down or left out
        self._in_full: dict[int, list[Stamp]] = {}

    @property
    def stamps(self) -> list[Stamp]:
        return self._tails + self.placed

    def _put(self, tile: int, forms: Sequence[Surface], colour: Colour, found: tuple[int, Rect] | None) -> Rect | None:
        if not found:
            return None
        form, rect = found
        self.placed.append((forms[form], rect))
        tail, *dots = _pointer(rect, self._brush.square(tile), colour, self._scale)
        self._tails.append(tail)
        self.leaders += dots
        return rect

    def add_plaques(self, state: State, *, slim: bool) -> None:
        fog = self._brush.fog
        nests = [nest for nest in waves.nests(state) if not fog or fog.known[nest]]
        for nest in [nest for nest in nests if self._brush.view.collidepoint(state.board.point(nest))][:_MOST_PLAQUES]:
            if not (coming := waves.coming_from(state, nest)):
                continue
            heading = waves.when(state, coming[0])
            counts = _counts([wave for wave in coming if wave.round == coming[0].round])
            is_next = coming[0].round == state.round and not waves.is_encore(state, coming[0])
            forms = [] if slim else [_plaque(heading, counts, is_next, wide, self._scale) for wide in (False, True)]
            forms += [_slim_plaque(heading, counts, is_next, tall, self._scale) for tall in (False, True)]
            self._put(nest, forms, BONE if is_next else theme.STONE6, self._places.outside(nest, forms))

    def add_labels(self, outlook: Outlook) -> None:
        labels = outcomes.labels(outlook)
        forms = _forms(outlook)
        self._abridged = {label.tile: label for label in reversed(labels)}
        for label in _foremost(labels):
            if rect := self._add(label, forms, is_preview=False):
                self._real[label] = rect
                if rect.h > 36 * self._scale or (label.tone == "harm" and rect.w > 60 * self._scale):
                    self._abridged.pop(label.tile, None)

    def in_full(self, tile: int) -> list[Stamp]:
        """For the tile under the cursor: its label, if that was cut down or left out."""
        if tile in self._abridged and tile not in self._in_full:
            more = Signs(self._brush, self._places.copy())
            more._add(self._abridged[tile], [_FULL], is_preview=False)
            self._in_full[tile] = more.leaders + more.stamps
        return self._in_full.get(tile, [])

    def supposing(self, preview: Outlook) -> "Signs":
        """What a command would add, in the room that these leave. What would change is covered or struck out."""
        more, would = Signs(self._brush, self._places.copy()), outcomes.labels(preview)
        gone = {label: rect for label, rect in self._real.items() if not any(map(label.says_the_same, would))}
        known = outcomes.labels(preview.real)
        for label in _foremost([label for label in would if not any(map(label.says_the_same, known))]):
            if old := next((old for old in gone if (old.tile, old.tone) == (label.tile, label.tone)), None):
                more._cover(gone.pop(old), label)
            else:
                more._add(label, _forms(preview.real), is_preview=True)
        more.placed += [(_strike(rect.size, self._scale), rect) for rect in gone.values()]
        return more

    def _cover(self, old: Rect, label: Label) -> None:
        form = _FULL if old.h > 36 * self._scale else _PILL if old.w > 60 * self._scale else _TINY
        image = _label(label._replace(tile=0), form, True, self._scale)
        backing = _frame((old.w / self._scale, old.h / self._scale), INK, None, self._scale)
        self.placed += [(backing, old), (image, image.get_rect(center=old.center))]

    def _add(self, label: Label, forms: Sequence[int], *, is_preview: bool) -> Rect | None:
        if not self._brush.sees(label.tile):
            return None
        images = [_label(label._replace(tile=0), form, is_preview, self._scale) for form in forms]
        colour = BLUEPRINT_LINE if is_preview else _colours(label)[1]
        rect = self._put(
            label.tile, images, colour, self._places.beside(label.tile, images, touching=label.tone != "gain")
        )
        if not rect and label.tone == "harm":  # further off, it would be taken for someone else's
            image, square = (
                _label(label._replace(tile=0), _TINY, is_preview, self._scale),
                self._brush.square(label.tile),
            )
            rect = image.get_rect(midbottom=(square.centerx, square.top + square.h // 5))
            self._places.take(rect)
            self.placed.append((image, rect))
        return rect

    def add_goals(self, state: State) -> None:
        for entity in marks.signposted(state):
            sign = tag(state.kind(entity).name, 2 * self._scale, BONE, BONE, INK, size=13)
            tile = state.entities.tile[entity]
            self._put(tile, [sign], BONE, self._places.beside(tile, [sign]))


def _forms(outlook: Outlook) -> list[int]:
    is_calm = not is_busy(outlook) and len(outcomes.labels(outlook)) <= _FEW_LABELS
    return [_FULL, _PILL, _TINY] if is_calm and not strength(outlook.state) else [_PILL, _TINY]


def _foremost(labels: Sequence[Label]) -> list[Label]:
    """Every harm to a friend, and the best kill whatever else there is."""
    harms = sum(label.tone == "harm" for label in labels)
    has_kill = any(label.tone == "gain" for label in labels)
    return list(labels[: min(_MOST_LABELS, max(_FEW_LABELS, harms + has_kill))])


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


def _frame(size: tuple[float, float], fill: Colour, border: Colour | None, scale: float, rounding: int = 4) -> Surface:
    """With no border, a blueprint's."""
    image, edge = craft.blank(int(size[0] * scale), int(size[1] * scale)), max(1, round(2 * scale))
    radius = round(rounding * scale) if border else 2 * edge
    pygame.draw.rect(image, INK, image.get_rect(), border_radius=radius)
    inside = image.get_rect().inflate(-edge, -edge)
    if border:
        pygame.draw.rect(image, border, inside, border_radius=radius)
        pygame.draw.rect(image, fill, inside.inflate(-2 * edge, -2 * edge), border_radius=max(0, radius - 2 * edge))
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
    if label.has_nerve:
        return theme.EMBER, WHITE, INK
    return INK, dye_of(label.slot).main, theme.EMBER if label.icon == "ember" else WHITE


@picture_cache(1.5)
def _label(label: Label, form: int, is_preview: bool, scale: float) -> Surface:
    """The small forms are round at the ends, so that none is taken for a tile."""
    (fill, border, ink), is_harm = _colours(label), label.tone == "harm"
    if is_preview:
        ink = theme.mix(theme.DANGER, WHITE, 0.35) if is_harm else theme.AMBER if label.has_nerve else ink
    is_bright = label.has_nerve and not is_preview
    is_full, gap = form == _FULL, craft.blank(round(2 * scale), 1)
    words = label.title if form == _PILL and label.tone == "gain" else label.figure
    words = f"{label.figure} with nerve" if label.has_nerve and form != _TINY else words
    parts = [_fitted(words, 18 if is_full else 15, 44 if form == _TINY else 94, ink, scale)]
    if label.icon and not label.has_nerve and (is_full or len(words) < 4):
        is_on_red = is_harm and not is_preview and label.icon == "heart"
        zoom = 2 if is_full and label.icon != "skull" else 1.5
        parts[:0] = sprite(label.icon, zoom * scale, look="flash" if is_on_red else "plain"), gap
    size = (104, 48) if is_full else (min(104, sum(part.width for part in parts) / scale + 14), 24)
    image = _frame(size, fill, None if is_preview else border, scale, 6 if is_full else 12)
    _line(image, image.height * (0.68 if is_full else 0.5), *parts)
    if is_full:
        _line(
            image,
            image.height * 0.29,
            _fitted(f"If: {label.title}" if is_preview else label.title, 14, 94, INK if is_bright else WHITE, scale),
        )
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


@picture_cache(0.5)
def _slim_plaque(heading: str, counts: tuple[tuple[str, int], ...], is_next: bool, tall: bool, scale: float) -> Surface:
    """One line, for a busy board or one whose tiles are small. A `tall` one has two, and fits a wall one tile wide."""
    total, when = f"×{sum(count for _, count in counts)}", heading.lower().removesuffix(" rounds")
    icons = [sprite(key, scale) for key, _ in counts[: 2 if tall else _MOST_KINDS]]
    ink, border = (WHITE, BONE) if is_next else (theme.STONE6, theme.STONE4)
    parts = *icons, text.render(total if tall else f"{total} {when}", Style(14, 700), ink, scale)
    size = (56, 42) if tall else (sum(part.width for part in parts) / scale + 12, 24)
    image = _frame(size, theme.STONE1, border, scale)
    _line(image, 12 * scale, *parts)
    if tall:
        _line(image, 30 * scale, _fitted(when, 14, 50, ink, scale))
    return image
