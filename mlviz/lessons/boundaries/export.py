"""The part of every script that defines `fit(X, y)`, which returns a function from points to beliefs."""

from mlviz.arrays import Bools
from mlviz.data.dataset import Dataset
from mlviz.lessons.core.script import array, data_lines, source_of
from mlviz.supervised.classifiers import COVARIANCE, Recipe
from mlviz.supervised.gaussian import fit_gaussian_classes
from mlviz.supervised.neighbours import fit_neighbours

SKLEARN = {
    "logistic": ("linear_model", 'LogisticRegression(C={C}, solver="newton-cholesky", tol=1e-8)'),
    "tree": ("tree", "DecisionTreeClassifier(max_depth={depth}, random_state=0)"),
    "forest": ("ensemble", "RandomForestClassifier({trees}, max_depth={depth}, random_state=0)"),
    "svm": ("svm", 'SVC(C={C}, kernel="{kernel}", gamma={gamma}, tol=1e-7)'),
    "network": (
        "neural_network",
        'MLPClassifier(({units},), "tanh", solver="lbfgs", alpha={decay}, max_iter={steps}, random_state=0)',
    ),
}
LOGS = dict.fromkeys(COVARIANCE, "model.log_posterior({Z})") | {
    "logistic": "model.decision_function({Z}).reshape(len(X), -1)",
    "network": "np.tanh({Z} @ model.coefs_[0] + model.intercepts_[0]) @ model.coefs_[1] + model.intercepts_[1]",
}


def rows_lines(data: Dataset, test: Bools) -> str:
    """Defines X, y, and the masks `train` and `test`."""
    return f"{data_lines(data)}\n{array('test', test.astype(int))} == 1\ntrain = ~test"


def sources(models: list[str]) -> str:
    """Ours, where scikit-learn divides by n or breaks ties in another way."""
    ours = [fit_gaussian_classes] * bool(COVARIANCE.keys() & models)
    return source_of(*ours, *[fit_neighbours] * ("knn" in models))


def fit_lines(recipe: Recipe, name: str = "fit", free: str = "", logs: bool = False) -> str:
    """A function that fits the recipe. The setting `free` becomes its third argument. `logs` skips the softmax."""
    values = vars(recipe) | ({free: free} if free else {})
    imports = ["from sklearn.pipeline import make_pipeline"]
    steps = {"FunctionTransformer": f"lambda X: X * [1, {recipe.stretch}]"} if recipe.stretch != 1 else {}
    steps |= {"StandardScaler": ""} if recipe.scale else {}
    steps |= (
        {"PolynomialFeatures": f"{values['degree']}, include_bias=False"} if values["degree"] != 1 else {}
    )
    imports += [f"from sklearn.preprocessing import {step}" for step in steps]
    pipeline = ", ".join(f"{step}({arguments})" for step, arguments in steps.items())
    body = [f"prepare = make_pipeline({pipeline}).fit(X).transform"] if steps else []
    Z = "prepare(X)" if steps else "X"
    beliefs = f"model.predict_proba({Z})"
    if recipe.model in COVARIANCE:
        equal = ", priors=np.ones(len(set(y))) / len(set(y))" * (recipe.priors == "equal")
        body.append(f'model = fit_gaussian_classes({Z}, y, "{COVARIANCE[recipe.model]}"{equal})')
        beliefs = f"model.posterior({Z})"
    elif recipe.model == "knn":
        body.append(f"model = fit_neighbours({Z}, y, k={values['k']})")
        beliefs = f"model.shares({Z})"
    else:
        module, call = SKLEARN[recipe.model]
        imports.append(f"from sklearn.{module} import {call.split('(')[0]}")
        if recipe.model == "svm":
            body.append(f"machines = [{call.format(**values)}.fit({Z}, y == k) for k in np.unique(y)]")
            beliefs = f"np.transpose([machine.decision_function({Z}) for machine in machines])"
        else:
            body.append(f"model = {call.format(**values)}.fit({Z}, y)")
    gives = f"{'scores' if recipe.model == 'svm' else 'probabilities'}, one column per class"
    if logs:
        beliefs, gives = LOGS[recipe.model].format(Z=Z), "the scores that the softmax takes"
    body = [f'"""Returns a function that gives {gives}."""', *body]
    lines = [f"def {name}(X, y{', ' * bool(free)}{free}):", *body, f"return lambda X: {beliefs}"]
    return "\n".join([*imports[0 if steps else 1 :], "\n    ".join(lines)])
