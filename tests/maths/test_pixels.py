"""Moving and preparing pictures, and the six classifiers, against hand cases, SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy import ndimage
from sklearn.datasets import load_digits
from sklearn.svm import SVC

from mlviz.arrays import BadInput
from mlviz.supervised import pixel_models
from mlviz.supervised.pixels import centred, neighbour_correlation, noisy, reduced, shifted

X, y = load_digits(return_X_y=True)
X = X / 16


def test_shift_by_hand():
    rows = np.array([[1.0, 2, 3, 4]] * 3)
    assert shifted(rows, np.array([1, -1, 5])).tolist() == [[0, 1, 0, 3], [2, 0, 4, 0], [0, 0, 0, 0]]
    with pytest.raises(BadInput, match="square"):
        shifted(np.ones((1, 5)), 1)


@pytest.mark.parametrize("by", [-4, 0, 1, 3])
def test_shift_agrees_with_scipy(by):
    expected = ndimage.shift(X[:20].reshape(-1, 8, 8), (0, 0, by), order=0)
    np.testing.assert_array_equal(shifted(X[:20], by), expected.reshape(20, 64))
    expected = ndimage.shift(X[:20].reshape(-1, 8, 8), (0, by, 0), order=0)
    np.testing.assert_array_equal(shifted(X[:20], by, down=True), expected.reshape(20, 64))


def test_noise_has_its_size_and_stays_ink():
    grey = np.full((200, 64), 0.5)
    assert noisy(grey, 0.1).std() == pytest.approx(0.1, rel=0.03)
    assert (noisy(grey, 2).min(), noisy(grey, 2).max()) == (0, 1)


def test_reduction_counts_ink_in_blocks():
    bitmap = np.zeros((32, 32))
    bitmap[:4, 4:7] = 1
    assert reduced(bitmap)[0].tolist() == [0, 0.75] + [0] * 62


def test_a_drawing_gets_the_training_digits_size_and_ink_wherever_it_is():
    drawing = np.zeros((48, 48))
    drawing[2:26, 2:18] = 1
    drawing[5:23, 5:15] = 0
    bitmap = centred(drawing)
    assert np.abs(centred(np.roll(drawing, (19, 25), (0, 1))) - bitmap).sum() <= 4
    assert bitmap.any(axis=1).sum() >= 30
    assert reduced(bitmap).sum() == pytest.approx(X.sum(axis=1).mean(), rel=0.15)


def test_degenerate_drawings():
    dot = np.zeros((48, 48))
    assert not centred(dot).any()
    dot[47, 0] = 1
    for drawing in (dot, np.ones((48, 48)), np.eye(48), np.ones((1, 48))):
        assert 0 < centred(drawing).sum() < 1024


@pytest.mark.parametrize("classes", [2, 10])
def test_duels_give_the_answer_of_the_rbf_svm(classes):
    train, labels = X[:500][y[:500] < classes], y[:500][y[:500] < classes]
    scores = pixel_models.fit_rbf_svm(train, labels).scores(X[500:900])
    np.testing.assert_array_equal(scores.argmax(axis=1), SVC(C=10).fit(train, labels).predict(X[500:900]))
    np.testing.assert_allclose(scores.sum(axis=1), classes / 2)


def test_softmax_weights_are_the_sum_in_the_theory():
    model = pixel_models.fit_softmax(X, y)
    np.testing.assert_allclose(model.estimator.coef_, (np.eye(10)[y] - model.scores(X)).T @ X, atol=0.1)


def test_generated_pixels_are_independent_and_real_ones_are_not():
    samples = pixel_models.generated(pixel_models.fit_bayes(X, y).estimator, y, seed=0)
    assert abs(neighbour_correlation(samples, y)) < 0.02
    assert neighbour_correlation(X, y) > 0.3
    np.testing.assert_allclose(samples[y == 0].mean(axis=0), X[y == 0].mean(axis=0), atol=0.1)
