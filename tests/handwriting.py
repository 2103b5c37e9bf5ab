"""Digits as pen paths in the unit square, made of lines and arcs, apart from the lesson's own samples."""

import numpy as np


def arc(x, y, rx, ry, start, end):
    """Angles in degrees, anticlockwise on the screen."""
    angle = np.radians(np.linspace(start, end, 14))
    return np.c_[x + rx * np.cos(angle), y - ry * np.sin(angle)]


def line(*coordinates):
    return np.reshape(coordinates, (-1, 2)).astype(float)


HAND = [
    [arc(0.5, 0.5, 0.5, 0.5, 90, 450)],
    [line(0.5, 0, 0.5, 1)],
    [np.r_[arc(0.5, 0.27, 0.42, 0.27, 160, -35), line(0.05, 1, 1, 1)]],
    [np.r_[arc(0.45, 0.24, 0.43, 0.24, 150, -90), arc(0.45, 0.74, 0.5, 0.26, 90, -150)]],
    [line(0.3, 0, 0, 0.62, 1, 0.62), line(0.72, 0.15, 0.72, 1)],
    [np.r_[line(0.95, 0, 0.15, 0, 0.1, 0.45), arc(0.45, 0.7, 0.5, 0.3, 125, -145)]],
    [np.r_[arc(0.8, 0.7, 0.78, 0.7, 95, 180), arc(0.5, 0.74, 0.48, 0.26, 180, 530)]],
    [line(0, 0, 1, 0, 0.35, 1)],
    [arc(0.5, 0.23, 0.4, 0.23, -90, 270), arc(0.5, 0.73, 0.48, 0.27, 90, 450)],
    [arc(0.48, 0.26, 0.45, 0.26, 0, 360), line(0.93, 0.2, 0.85, 1)],
]


def varied(digit, rng):
    """At a random size, width, slant and place on the canvas, by an unsteady hand."""
    height = rng.uniform(0.35, 0.85)
    width, slant = height * rng.uniform(0.45, 0.75), rng.uniform(-0.05, 0.2)
    paths = [(path + rng.normal(0, 0.012, path.shape)) * (width, height) for path in HAND[digit]]
    paths = [np.c_[path[:, 0] - slant * path[:, 1], path[:, 1]] for path in paths]
    low, high = np.concatenate(paths).min(axis=0), np.concatenate(paths).max(axis=0)
    corner = 0.04 + rng.random(2) * (0.92 - (high - low))
    return [path - low + corner for path in paths]
