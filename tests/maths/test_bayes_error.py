import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from mlviz.supervised.bayes_error import bayes_rule


@pytest.mark.parametrize(("prior", "threshold", "error"), [(0.5, 1, 0.1587), (0.9, 2.099, 0.0701)])
def test_equal_widths(prior, threshold, error):
    rule = bayes_rule([0, 2], [1, 1], prior)
    assert_allclose(rule.thresholds, [threshold], atol=5e-4)
    assert rule.error == pytest.approx(error, abs=5e-5)
    assert rule.winners.tolist() == [0, 1]


def test_the_wider_class_wins_both_tails():
    rule = bayes_rule([0, 0], [1, 2], 0.5)
    assert_allclose(rule.thresholds, [-1.360, 1.360], atol=5e-4)
    assert rule.winners.tolist() == [1, 0, 1]


@pytest.mark.parametrize(("sds", "prior", "winner"), [([1, 1], 0.5, 0), ([1, 1], 0.2, 1), ([2, 1], 0.9, 0)])
def test_no_threshold(sds, prior, winner):
    rule = bayes_rule([0, 0], sds, prior)
    assert rule.winners.tolist() == [winner]
    assert rule.error == pytest.approx(min(prior, 1 - prior))


def test_nearly_equal_widths_keep_their_threshold():
    assert bayes_rule([0, 2], [1, 1 + 1e-14], 0.5).thresholds[-1] == pytest.approx(1)


def test_error_is_the_area_under_the_lower_curve():
    rng, x = np.random.default_rng(0), np.linspace(-30, 30, 30_001)
    for _ in range(30):
        means, sds, prior = rng.uniform(-3, 5, 2), rng.choice([0.3, 1, 3], 2), rng.uniform(0.01, 0.99)
        lower = np.minimum(prior * norm.pdf(x, means[0], sds[0]), (1 - prior) * norm.pdf(x, means[1], sds[1]))
        assert bayes_rule(means, sds, prior).error == pytest.approx(np.trapezoid(lower, x), rel=1e-3)


@pytest.mark.parametrize(("sds", "prior", "cause"), [([1, 0], 0.5, "positive"), ([1, 1], 1, "prior")])
def test_bad_input(sds, prior, cause):
    with pytest.raises(ValueError, match=cause):
        bayes_rule([0, 1], sds, prior)
