"""Figures, drawn with Matplotlib's objects and so with no display and no global state."""
