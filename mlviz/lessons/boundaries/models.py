"""What the lesson says about each model."""

from dataclasses import dataclass

from mlviz.supervised.classifiers import Recipe


@dataclass(frozen=True)
class Model:
    label: str
    idea: str
    settings: tuple[str, ...]  # the first is the one that Tune varies
    generative: bool = False
    feels_units: bool = False  # its answer changes when a feature is rescaled


MODELS = {
    "naive": Model(
        "Naive Bayes", "One Gaussian per class, lined up with the axes.", ("degree", "priors"), True
    ),
    "lda": Model("LDA", "One Gaussian per class, all of one shape.", ("degree", "priors"), True),
    "qda": Model("QDA", "One Gaussian per class, each of its own shape.", ("degree", "priors"), True),
    "logistic": Model("Logistic", "Weighted sums, turned into probabilities.", ("C",), feels_units=True),
    "knn": Model("k-NN", "The nearest training points vote.", ("k",), feels_units=True),
    "tree": Model("Tree", "Questions about one feature at a time.", ("depth",)),
    "forest": Model("Random forest", "The mean of trees grown on resampled points.", ("depth", "trees")),
    "svm": Model("SVM", "The widest margin between the classes.", ("gamma", "C", "kernel"), feels_units=True),
    "network": Model(
        "Neural network", "A weighted sum of soft steps.", ("units", "decay", "steps"), feels_units=True
    ),
}


def probabilistic(recipe: Recipe) -> bool:
    return recipe.model != "svm"


def parametric(recipe: Recipe) -> bool:
    return (
        recipe.kernel == "linear" if recipe.model == "svm" else recipe.model not in ("knn", "tree", "forest")
    )


def kind(recipe: Recipe) -> str:
    words = [
        "Generative" if MODELS[recipe.model].generative else "Discriminative",
        "probabilistic" if probabilistic(recipe) else "not probabilistic",
        "parametric" if parametric(recipe) else "non-parametric",
    ]
    return ", ".join(words) + "."
