"""One colour and one marker per class, everywhere: Okabe and Ito's palette, extended to ten."""

import numpy as np

COLORS = (
    "#1580C4",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#56B4E9",
    "#8C6BD1",
    "#B5A800",
    "#A0714F",
    "#7F8A99",
)
SYMBOLS = (
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
    "x",
    "star",
    "pentagon",
    "hexagram",
)
GREY = 9  # the colour that suggests no class
RGB = np.array([list(bytes.fromhex(color[1:])) for color in COLORS], dtype=np.uint8)

# The browser resolves these to the current theme, which Python cannot know reliably.
INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
PAPER = "var(--paper)"
ALERT = "var(--alert)"


def color(k: int, alpha: float = 1.0) -> str:
    if alpha == 1:
        return COLORS[k % len(COLORS)]
    red, green, blue = RGB[k % len(COLORS)]
    return f"rgba({red},{green},{blue},{alpha:.3g})"


def symbol(k: int) -> str:
    return SYMBOLS[k % len(SYMBOLS)]
