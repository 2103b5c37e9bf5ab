import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier

from mlviz.arrays import BadInput
from mlviz.supervised.classifiers import FITS, Recipe, fit_classifier
from mlviz.supervised.evaluation import confusion, folds_of, held_out, rank_in_class, roc
from mlviz.supervised.neighbours import fit_neighbours

X, Y = load_wine(return_X_y=True)
X = X[:, [0, 6, 12]]
NEW = X + np.random.default_rng(0).normal(size=X.shape) * X.std(axis=0) / 3


def test_neighbours_by_hand():
    model = fit_neighbours([[0], [1], [3], [10]], ["a", "b", "b", "a"], 3)
    assert model.shares([[0.4]]).tolist() == [[1 / 3, 2 / 3]]
    assert set(model.nearest([[9]])[0]) == {3, 2, 1}


@pytest.mark.parametrize("k", [3, 30], ids=["by the tree", "by every distance"])
def test_neighbours_agree_with_scikit_learn(k):
    rng = np.random.default_rng(0)
    X, y, points = rng.normal(size=(90, 2)), rng.integers(0, 3, 90), rng.normal(size=(600, 2))
    theirs = KNeighborsClassifier(k).fit(X, y).predict_proba(points)
    np.testing.assert_allclose(fit_neighbours(X, y, k).shares(points), theirs)


@pytest.mark.parametrize(
    ("recipe", "oracle"),
    [
        (Recipe("knn", k=5), KNeighborsClassifier(5)),
        (Recipe("forest", trees=9), RandomForestClassifier(9, max_depth=4, random_state=0)),
    ],
)
def test_votes_match_scikit_learn(recipe, oracle):
    np.testing.assert_allclose(fit_classifier(X, Y, recipe).scores(NEW), oracle.fit(X, Y).predict_proba(NEW))


@pytest.mark.parametrize("name", [name for name in FITS if name != "svm"])
def test_probabilities_sum_to_one_far_from_the_data(name):
    model = fit_classifier(X, Y, Recipe(name, scale=True))
    beliefs = model.beliefs(model.scores(np.r_[NEW, 1e6 * NEW, -1e6 * NEW]))
    np.testing.assert_allclose(beliefs.sum(axis=1), 1)


@pytest.mark.parametrize("name", FITS)
def test_standardising_removes_units(name):
    plain, stretched = (fit_classifier(X, Y, Recipe(name, by, scale=True)) for by in (1, 64))
    assert (plain.predict(NEW) == stretched.predict(NEW)).all()


@pytest.mark.parametrize(
    ("y", "recipe", "cause"),
    [
        (0 * Y, Recipe("tree"), "one class"),
        (Y, Recipe("knn", k=500), "k must"),
        (Y, Recipe("oak"), "model must"),
    ],
)
def test_bad_input_names_its_cause(y, recipe, cause):
    with pytest.raises(BadInput, match=cause):
        fit_classifier(X, y, recipe)


def test_split_and_folds_are_stratified():
    y = np.random.default_rng(0).permutation(np.repeat([0, 1, 2], [50, 30, 20]))
    assert np.bincount(y[held_out(rank_in_class(y), 0.3)]).tolist() == [15, 9, 6]
    assert all(np.bincount(y[folds_of(y, 5) == j]).tolist() == [10, 6, 4] for j in range(5))


def test_roc_by_hand():
    found = roc(np.array([True, False, True, False]), np.array([0.9, 0.5, 0.5, 0.1]))
    assert found.recall.tolist() == [0, 0.5, 1, 1]
    assert found.false_positive_rate.tolist() == [0, 0, 0.5, 1]
    assert found.area == 3.5 / 4


@pytest.mark.parametrize("seed", range(5))
def test_metrics_match_scikit_learn(seed):
    truth, guess = np.random.default_rng(seed).integers(0, 4, (2, 50))
    assert (confusion(truth, guess, 4) == metrics.confusion_matrix(truth, guess)).all()
    assert roc(truth == 0, guess / 4).area == pytest.approx(metrics.roc_auc_score(truth == 0, guess))
