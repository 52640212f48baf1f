"""The widget kit that every screen is drawn with: a scaled canvas, the theme, sprites and immediate-mode controls."""
