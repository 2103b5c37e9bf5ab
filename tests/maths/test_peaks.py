import numpy as np
import pytest

from mlviz import density_peaks

LINE = [[0], [1], [2], [10], [11], [12], [20]]


def test_by_hand():
    fit = density_peaks(LINE, 2, 1.5)
    assert fit.rho.tolist() == [1, 2, 1, 1, 2, 1, 0]
    assert fit.delta.tolist() == [1, 19, 1, 1, 10, 1, 8]
    assert fit.peaks.tolist() == [1, 4]
    assert fit.labels.tolist() == [0, 0, 0, 1, 1, 1, 1]


def test_the_cutoff_itself_is_outside():
    assert not density_peaks(LINE, 1, 1).rho.any()


def test_gaussian_density():
    np.testing.assert_allclose(density_peaks([[0], [2]], 1, 2, "gaussian").rho, np.exp(-1))


@pytest.mark.parametrize("kernel", ["count", "gaussian"])
@pytest.mark.parametrize("seed", range(6))
def test_every_point_follows_a_denser_one_despite_ties(seed, kernel):
    X, k = np.random.default_rng(seed).integers(0, 1 + seed, (30, 3)), 1 + seed % 4
    fit = density_peaks(X, k, 1.5, kernel)
    followers = np.setdiff1d(np.arange(30), fit.peaks)
    assert set(fit.labels) == set(range(k))
    assert (fit.rho[fit.parent] >= fit.rho).all()
    np.testing.assert_array_equal(fit.labels[followers], fit.labels[fit.parent[followers]])


@pytest.mark.parametrize(
    ("k", "cutoff", "cause"),
    [
        (0, 1, "n_clusters"),
        (1.5, 1, "n_clusters"),
        (8, 1, "at least 8"),
        (2, 0, "cutoff"),
        (2, None, "cutoff"),
    ],
)
def test_refuses(k, cutoff, cause):
    with pytest.raises(ValueError, match=cause):
        density_peaks(LINE, k, cutoff)
