"""Three parametric families: the density, the maximum-likelihood estimate, and the slope of ℓ(θ)."""

import numpy as np
from scipy.special import xlog1py, xlogy

from mlviz.arrays import BadInput, Floats


class Gaussian:
    """θ = (μ, σ)."""

    def log_density(self, x: Floats, theta: Floats) -> Floats:
        mu, sigma = theta
        return np.asarray(-(((x - mu) / sigma) ** 2) / 2 - np.log(np.sqrt(2 * np.pi) * sigma))

    def gradient(self, x: Floats, theta: Floats) -> Floats:
        mu, sigma = theta
        z = (x - mu) / sigma
        return np.array([z.sum() / sigma, (z**2 - 1).sum() / sigma])

    def mle(self, x: Floats) -> Floats:
        if np.ptp(x) == 0:
            raise BadInput("All values are equal, so the likelihood grows without limit as σ shrinks to 0.")
        return np.array([x.mean(), x.std()])


class Exponential:
    """θ = (λ,), the rate."""

    def log_density(self, x: Floats, theta: Floats) -> Floats:
        return np.where(x >= 0, np.log(theta[0]) - theta[0] * x, -np.inf)

    def gradient(self, x: Floats, theta: Floats) -> Floats:
        return np.array([len(x) / theta[0] - x.sum()])

    def mle(self, x: Floats) -> Floats:
        if x.mean() <= 0:
            raise BadInput("An exponential distribution needs values with a positive mean.")
        return np.array([1 / x.mean()])


class Bernoulli:
    """θ = (P(x = 1),)."""

    def log_density(self, x: Floats, theta: Floats) -> Floats:
        return np.asarray(xlogy(x, theta[0]) + xlog1py(1 - x, -theta[0]))

    def gradient(self, x: Floats, theta: Floats) -> Floats:
        """A side that never came up adds nothing, even where its probability is 0."""
        ones, zeros = x.sum(), (1 - x).sum()
        return np.array([(ones and ones / theta[0]) - (zeros and zeros / (1 - theta[0]))])

    def mle(self, x: Floats) -> Floats:
        return np.array([x.mean()])


FAMILIES: dict[str, Gaussian | Exponential | Bernoulli] = {
    "gaussian": Gaussian(),
    "exponential": Exponential(),
    "bernoulli": Bernoulli(),
}
