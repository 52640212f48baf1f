"""What the relics of each build do. Importing this package makes every one of them known."""

from game.rules.charms import chains, feuds, flare, masonry, ridges, shrine

__all__ = ["chains", "feuds", "flare", "masonry", "ridges", "shrine"]
