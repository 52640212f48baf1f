"""The window itself: its loop, its stack of screens, its input and its sound."""
