"""The pictures that this lesson takes apart, and how numbers become pictures again."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import rotate
from sklearn.datasets import load_sample_image

from mlviz.arrays import Floats
from mlviz.data.dataset import Dataset, bounds_of

SIDE = 160  # pixels
CREDITS = {
    "temple": "Photograph by danielbuechele on Flickr (CC BY 2.0); scikit-learn's copy, cropped and in grey.",
    "flower": "Photograph by vultilion on Flickr (CC BY 2.0); scikit-learn's copy, cropped and in grey.",
    "checks": "Generated: a chequered pattern.",
    "static": "Generated: independent random pixels.",
}


@cache
def scenery(name: str) -> Floats:
    """Brightness from 0 to 1, with room around the middle to tilt it."""
    if name == "static":
        return np.random.default_rng(0).random((240, 240))
    if name == "checks":
        stripes = np.arange(240) // 20 % 2
        return np.where(stripes[:, None] == stripes, 0.9, 0.1)
    grey = load_sample_image("china.jpg" if name == "temple" else "flower.jpg").mean(axis=2) / 255
    left = 0 if name == "temple" else 100
    return np.asarray(grey[:426, left : left + 426].reshape(213, 2, 213, 2).mean(axis=(1, 3)))


def picture(name: str, tilt: float = 0) -> Floats:
    """(SIDE, SIDE), turned by `tilt` degrees."""
    whole = rotate(scenery(name), tilt, reshape=False, order=1, mode="mirror") if tilt else scenery(name)
    edge = (len(whole) - SIDE) // 2
    return np.array(whole[edge : edge + SIDE, edge : edge + SIDE])


def random_patches(image: Floats, n: int) -> Floats:
    """(n, 64): squares of 8 by 8 pixels, from anywhere."""
    rows, columns = np.random.default_rng(0).integers(0, len(image) - 7, (2, n))
    return np.asarray(sliding_window_view(image, (8, 8))[rows, columns]).reshape(n, 64)


def all_patches(image: Floats) -> Floats:
    """A square picture as its squares of 8 by 8 pixels, one per row."""
    across = len(image) // 8
    return image.reshape(across, 8, across, 8).swapaxes(1, 2).reshape(-1, 64)


def pasted(patches: Floats) -> Floats:
    """The reverse of `all_patches`, for squares of any size."""
    across, side = round(len(patches) ** 0.5), round(patches[0].size ** 0.5)
    return patches.reshape(across, across, side, side).swapaxes(1, 2).reshape(side * across, side * across)


def as_data(name: str, image: Floats) -> Dataset:
    """Rows of pixels, so that the picture's credit is shown."""
    columns, rows = tuple(f"column {j + 1}" for j in range(image.shape[1])), np.arange(len(image))
    return Dataset(image, 0 * rows, columns, ("rows",), rows, bounds_of(image), CREDITS[name])
