"""Where thumbnails were, until their last callers have moved."""

from game.ui.common.thumbnail import level_picture

__all__ = ["level_picture"]
