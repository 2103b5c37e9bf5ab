"""Sparse coding: orthogonal matching pursuit, and a dictionary learned by approximate K-SVD."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlviz.arrays import BadInput, Floats, Ints, as_matrix
from mlviz.work import progress


@dataclass(frozen=True, eq=False)
class Step:
    """Each row as a sum of k atoms."""

    chosen: Ints  # (n, k) in the order of choice
    codes: Floats  # (n, atoms): a weight for each chosen atom, and 0 elsewhere
    residual: Floats  # (n, d) what is still missing


def pursuit_steps(X: Floats, atoms: Floats, most: int) -> tuple[Step, ...]:
    """Every row of X with 0, 1, ..., `most` of the atoms, which are rows of unit length."""
    if not 0 <= most <= len(atoms):
        raise BadInput(f"A code can use from 0 to {len(atoms)} atoms of this dictionary, not {most}.")
    rows = np.arange(len(X))[:, None]
    overlaps, matches = atoms @ atoms.T, X @ atoms.T
    steps = [Step(np.zeros((len(X), 0), dtype=np.intp), np.zeros(matches.shape), X)]
    for k in range(1, most + 1):
        # Choose the unused atom that is most like what is missing.
        likeness = np.abs(steps[-1].residual @ atoms.T)
        likeness[rows, steps[-1].chosen] = -1
        chosen = np.column_stack([steps[-1].chosen, likeness.argmax(axis=1)])
        # Refit all k weights by least squares. The tiny ridge allows for dependent atoms.
        normal = overlaps[chosen[:, :, None], chosen[:, None, :]] + 1e-10 * np.eye(k)
        codes = np.zeros(matches.shape)
        codes[rows, chosen] = np.linalg.solve(normal, matches[rows, chosen][..., None])[..., 0]
        steps.append(Step(chosen, codes, X - codes @ atoms))
    return tuple(steps)


def learn_dictionary(X: ArrayLike, size: int, sparsity: int, rounds: int = 15, seed: int = 0) -> Floats:
    """`size` atoms, the most used first, such that `sparsity` of them rebuild each row well."""
    X = as_matrix(X)
    X = X[np.linalg.norm(X, axis=1) > 0]
    if not 1 <= sparsity <= size <= len(X):
        raise BadInput(
            f"Sparsity must be from 1 to the number of atoms, and that at most the {len(X)} non-zero rows."
        )
    atoms: Floats = X[np.random.default_rng(seed).choice(len(X), size, replace=False)]
    atoms /= np.linalg.norm(atoms, axis=1, keepdims=True)
    for done in range(rounds):
        progress(done / rounds, "Learning the dictionary")
        step = pursuit_steps(X, atoms, sparsity)[-1]
        residual = step.residual.copy()
        for j in range(size):
            users = np.flatnonzero(step.codes[:, j])
            weights = step.codes[users, j]
            # What its users would miss without atom j. One power iteration refits that with rank one.
            missing = residual[users] + np.outer(weights, atoms[j])
            direction = weights @ missing
            if length := np.linalg.norm(direction):
                atoms[j] = direction / length
                residual[users] = missing - np.outer(missing @ atoms[j], atoms[j])
    uses = np.count_nonzero(pursuit_steps(X, atoms, sparsity)[-1].codes, axis=0)
    return atoms[np.argsort(-uses, kind="stable")]
