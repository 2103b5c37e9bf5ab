"""Matching pursuit against scikit-learn, and a dictionary that can be recovered."""

import numpy as np
import pytest
from sklearn.linear_model import orthogonal_mp

from mlviz.unsupervised.sparse import learn_dictionary, pursuit_steps


def unit_rows(rng, *shape):
    rows = rng.normal(size=shape)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def test_pursuit_by_hand():
    steps = pursuit_steps(np.array([[1.0, -3, 2]]), np.eye(3), 2)
    assert steps[-1].chosen.tolist() == [[1, 2]]
    assert [(step.residual**2).sum() for step in steps] == pytest.approx([14, 5, 1])


def test_each_step_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    X, atoms = rng.normal(size=(15, 12)), unit_rows(rng, 30, 12)
    for k, step in enumerate(pursuit_steps(X, atoms, 6)[1:], 1):
        np.testing.assert_allclose(step.codes, orthogonal_mp(atoms.T, X.T, n_nonzero_coefs=k).T, atol=1e-7)


def test_repeated_atoms_and_a_blank_row_are_coded():
    step = pursuit_steps(np.array([[2.0, 0], [0, 0]]), np.array([[1.0, 0], [1, 0]]), 2)[-1]
    np.testing.assert_allclose(step.residual, 0, atol=1e-8)


def test_most_planted_atoms_are_recovered():
    rng = np.random.default_rng(0)
    planted = unit_rows(rng, 20, 16)
    codes = rng.permuted(np.c_[rng.normal(size=(800, 2)), np.zeros((800, 18))], axis=1)
    atoms = learn_dictionary(codes @ planted, 20, 2, rounds=30)
    np.testing.assert_allclose(np.linalg.norm(atoms, axis=1), 1)
    assert (np.abs(planted @ atoms.T).max(axis=1) > 0.99).mean() >= 0.8


def test_more_atoms_than_rows_are_refused():
    with pytest.raises(ValueError, match="3 non-zero rows"):
        learn_dictionary(np.eye(3), 4, 1)
