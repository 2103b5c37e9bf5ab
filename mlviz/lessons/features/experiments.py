"""Misconceptions about what a few numbers keep."""

from mlviz.figures.words import num, pct
from mlviz.lessons.core.lesson import Challenge, Experiment
from mlviz.lessons.core.settings import LAST
from mlviz.lessons.features.settings import Settings

EXPERIMENTS: list[Experiment[Settings] | Challenge[Settings]] = [
    Challenge(
        "separate",
        "Beat PCA at telling classes apart",
        {"view": "line", "data": "stretched", "n": 100, "noise": 0.4, "angle": 45},
        "Turn the line until the shadows of the two classes no longer overlap. Is that the line PCA would choose?",
        claim=lambda s, facts: (
            (s.data, s.n, s.noise, s.edits) == ("stretched", 100, 0.4, ())
            and facts["apart"]
            and facts["share"] < facts["best"] / 2
        ),
        explain=lambda s, facts: (
            f"This line separates the classes with only {pct(facts['share'], 0)} of the variance, where PCA's keeps "
            f"{pct(facts['best'], 0)}. PCA never sees the labels, so it can discard just what a classifier needs."
        ),
        solution={"angle": 139},
    ),
    Experiment(
        "units",
        "PCA and units",
        {"view": "pca", "data": "wine", "standardize": True},
        "These 13 measurements of wine are standardised. In their own units, how much of the variance will PC 1 keep?",
        ["About the same", "Much less", "Nearly all"],
        2,
        explain=lambda s, facts: (
            f"PC 1 keeps {pct(facts['first'])}, but it is just proline (loading {num(facts['loading'], 4)}), whose "
            "values run into the hundreds. Variance depends on units, so a large share need not mean a good summary."
        ),
        claim=lambda s, facts: s.data == "wine" and not s.standardize and facts["first"] > 0.99,
        then={"standardize": False},
    ),
    Experiment(
        "tilt",
        "Is a simple picture of low rank?",
        {"view": "svd", "picture": "checks", "rank": 2},
        "Two layers rebuild this chequerboard exactly. Tilt it by 20°: how well will two layers do?",
        ["Still exactly", "A little blurred", "Badly"],
        2,
        explain=lambda s, facts: (
            f"The error is {pct(facts['error'], 0)}, and the rank has gone from 2 to {facts['rank']}. A layer is a "
            "column times a row, so low rank means that rows resemble each other, not that a picture looks simple."
        ),
        claim=lambda s, facts: s.picture == "checks" and s.rank == 2 and facts["error"] > 0.3,
        then={"tilt": 20},
    ),
    Experiment(
        "sizes",
        "t-SNE and cluster sizes",
        {"view": "tsne", "data": "sizes", "step": 0},
        "One cluster is about ten times as wide as the other, as PCA shows. How will they compare on t-SNE's map?",
        ["Still about ten to one", "About equal", "The tight one is wider by far"],
        1,
        explain=lambda s, facts: (
            f"The ratio of widths is {num(facts['true'][0], 2)} in the data and {num(facts['shown'][0], 2)} on the map. "
            "Each point scales its own neighbourhood to reach the perplexity, which evens out density."
        ),
        claim=lambda s, facts: (
            s.data == "sizes" and facts["done"] and facts["true"][0] > 7 and facts["shown"][0] < 1.5
        ),
        then={"step": LAST},
    ),
    Experiment(
        "gaps",
        "t-SNE and the gaps between clusters",
        {"view": "tsne", "data": "gaps", "perplexity": 10, "step": 0},
        "A and B are close, and C is far from both, as PCA shows. Will t-SNE's map show that C is the odd one out?",
        ["Yes, as clearly", "No, the gaps will be much alike"],
        1,
        explain=lambda s, facts: (
            f"The longest gap is {num(facts['true'][1], 2)} times the shortest in the data, but "
            f"{num(facts['shown'][1], 2)} times on the map. No point has a neighbour in another cluster, so nothing "
            "records how far away it is. Now raise the perplexity to 100."
        ),
        claim=lambda s, facts: (
            (s.data, s.edits) == ("gaps", ())
            and s.perplexity < 45
            and facts["done"]
            and facts["true"][1] > 5
            and facts["shown"][1] < 2
        ),
        then={"step": LAST},
    ),
    Experiment(
        "linear",
        "Can a linear network beat PCA?",
        {"view": "autoencoder", "network": "linear", "step": 0},
        "A network with no nonlinearity learns to squeeze digits through two numbers. Where will its training end?",
        ["On a better plane than PCA's", "On PCA's plane", "On a plane that depends on the start"],
        1,
        explain=lambda s, facts: (
            f"Its subspace is within {facts['angle']:.1f}° of PCA's, with a test error of {num(facts['loss'])} against "
            f"{num(facts['pca_loss'])}. Only the axes within it depend on the start. To do better it must bend: try Plain."
        ),
        claim=lambda s, facts: (
            s.network == "linear" and s.size == 2 and not s.test_noise and facts["angle"] < 3
        ),
        then={"step": LAST},
    ),
]
