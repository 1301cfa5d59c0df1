"""The colours of every view, from the colour-blind-safe schemes of Okabe and Ito and of Tol."""

EDGES = {"proximity": "#0072B2", "dependency": "#D55E00", "constituency": "#009E73"}
THEMES = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#332288",
    "#999933",
    "#882255",
    "#44AA99",
)
"""For themes, largest first, and for any other series."""
INK = "#1F2933"
"""Text."""
GREY = "#8A949E"
"""Whatever has no colour of its own."""


def theme_colour(index: int) -> str:
    """The colour of a theme, counted from 0. Those past the last colour are grey."""
    return THEMES[index] if 0 <= index < len(THEMES) else GREY


def rgb(colour: str) -> tuple[int, int, int]:
    """The channels of `#RRGGBB`."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def tint(colour: str, share: float) -> str:
    """A share of a colour mixed with white, as a ground for text."""
    return "#" + bytes(round(255 - (255 - channel) * share) for channel in rgb(colour)).hex()
