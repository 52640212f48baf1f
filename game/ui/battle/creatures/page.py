"""One creature's page, which its card and the bestiary share: its numbers, its twist, a scene, and advice."""

from pygame import Rect

from game.rules.catalog import Catalog
from game.rules.traits.bosses.attacks import Lashes
from game.rules.traits.bosses.centipede import Scuttles
from game.session.scripts import scene_for
from game.ui.battle.creatures.scene_player import ScenePlayer
from game.ui.battle.panels.cards import portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import stressed

WIDTH, HEIGHT = 528, 456
FAMILY_COLOURS = {"brood": theme.GREEN, "hollow": theme.BONE_MID}


class Page:
    def __init__(self, creature: str, known: Catalog) -> None:
        self.creature, self.kind = creature, known.kinds[creature]
        bodies = (trait for trait in self.kind.traits if isinstance(trait, Scuttles))
        self.health = self.kind.hp + sum(body.length * known.kinds[body.part].hp for body in bodies)
        self.player = ScenePlayer(scene_for(creature, known))

    def draw(self, canvas: Canvas, room: Rect) -> None:
        kind, left = self.kind, room.x + 104
        portrait(canvas, Rect(room.topleft, (90, 90)), self.creature)
        title = theme.TITLE._replace(size=30 if len(kind.name) < 14 else 22)
        canvas.text(kind.name, (left, room.y + 22), title, theme.WHITE, width=room.w - 220)
        family = f"{kind.side} boss" if kind.boss else kind.side
        canvas.text(family, (room.right, room.y + 24), theme.LABEL, FAMILY_COLOURS[kind.side], "midright")
        y = room.y + 66
        for icon, value, name in (
            ("heart", self.health, "Health"),
            ("boot", kind.speed, "Speed"),
            ("fang", max([kind.bite, *(one.damage for one in kind.traits if isinstance(one, Lashes))]), "Bite"),
        ):
            left = canvas.sprite(icon, (left, y), anchor="midleft").right + 4
            left = canvas.text(str(value), (left, y), theme.NUMBER, theme.WHITE).right + 6
            left = canvas.text(name, (left, y + 1), colour=theme.MUTED).right + 22
        canvas.paragraph(kind.text, Rect(room.x, room.y + 104, room.w, 48), theme.Style(17, 600), theme.WHITE)
        picture = Rect(room.x, room.y + 156, room.w, room.w * 5 // 11)
        self.player.draw(canvas, picture)
        canvas.box(picture.inflate(4, 4), None, theme.STONE3)
        advice = Rect(room.x, picture.bottom + 14, room.w, room.bottom - picture.bottom - 14)
        canvas.paragraph(stressed(self.player.scene.advice), advice)
