"""Pieces of the script under the Code tab, which runs without mlviz.

A script prints lines of the form `name = value`, each named after a fact of the scene.
"""

import ast
import inspect
import json
import re
import sys
import textwrap
from functools import cache
from pprint import pformat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlviz.data.dataset import Categories, Dataset


def script(*parts: str) -> str:
    """The parts, each dedented, with all their imports gathered at the top. Each becomes a notebook cell."""
    imports, cells = {"import numpy as np"}, []
    for part in filter(None, parts):
        lines = textwrap.dedent(part).strip().split("\n")
        imports.update(line for line in lines if line.startswith(("import ", "from ")))
        cells.append("\n".join(line for line in lines if not line.startswith(("import ", "from "))).strip())
    head = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
    return "\n\n# %%\n".join([head, *filter(None, cells)]) + "\n"


def array(name: str, values: ArrayLike) -> str:
    """An assignment that rebuilds these numbers exactly."""
    text = repr(np.asarray(values).tolist())
    if len(text) > 80:
        text = f"\n{textwrap.fill(text, 100, initial_indent='    ', subsequent_indent='    ', break_on_hyphens=False)}\n"
    return f"{name} = np.array({text})"


def literal(name: str, value: object) -> str:
    """Names from the data enter a script only this way, as Python literals, so they stay text."""
    return f"{name} = {pformat(value, width=100, compact=True, sort_dicts=False)}"


def data_lines(data: Dataset, labels: bool = True) -> str:
    """Defines `features` and `X`, and with labels `classes` and `y`."""
    lines = [literal("features", list(data.features)), array("X", data.X)]
    return "\n".join(
        [*lines, literal("classes", list(data.classes)), array("y", data.y)] if labels else lines
    )


def table_lines(data: Categories) -> str:
    """Defines the DataFrame `table`."""
    columns = {str(name): column.tolist() for name, column in data.table.items()}
    return f"import pandas as pd\n{literal('columns', columns)}\ntable = pd.DataFrame(columns)"


def report(**expressions: str) -> str:
    """Print each fact, from the expression that computes it."""
    return "\n".join(f'print("{name} =", np.asarray({code}).tolist())' for name, code in expressions.items())


@cache
def _statements(module: str) -> dict[str, tuple[ast.stmt, str]]:
    """Each top-level name of a module, with the statement that binds it and that statement's source."""
    text = inspect.getsource(sys.modules[module])
    lines = text.split("\n")
    found: dict[str, tuple[ast.stmt, str]] = {}
    for node in ast.parse(text).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                one = (
                    ast.Import([alias])
                    if isinstance(node, ast.Import)
                    else ast.ImportFrom(node.module, [alias], 0)
                )
                found[alias.asname or alias.name.split(".")[0]] = (one, ast.unparse(one))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            # Caching is the server's concern.
            kept = [f"@{ast.unparse(d)}" for d in node.decorator_list if "remember" not in ast.unparse(d)]
            source = "\n".join([*kept, *lines[node.lineno - 1 : node.end_lineno]])
            found[node.name] = (ast.parse(source).body[0], source)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in ast.walk(target):
                    if isinstance(name, ast.Name):
                        found[name.id] = (node, "\n".join(lines[node.lineno - 1 : node.end_lineno]))
    return found


def source_of(*objects: Any) -> str:
    """The real source of our functions or classes, after everything of ours that they use."""
    sources: dict[str, None] = {}
    seen: set[tuple[str, str]] = set()

    def include(module: str, name: str) -> None:
        if (module, name) in seen or name not in _statements(module):
            return
        seen.add((module, name))
        node, source = _statements(module)[name]
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("mlviz"):
            if node.module == "mlviz.work":
                sources["def progress(done, doing):\n    pass  # the page draws a bar here"] = None
            else:
                include(str(node.module), name)
            return
        for used in ast.walk(node):
            if isinstance(used, ast.Name):
                include(module, used.id)
        sources[source] = None

    for each in objects:
        include(each.__module__, each.__name__)
    imports = [source for source in sources if source.startswith(("import ", "from "))]
    return "\n".join(imports) + "\n" + "\n\n\n".join(source for source in sources if source not in imports)


def abridged(text: str) -> str:
    """For reading: all of the code, and only the first lines of each long assignment of data."""

    def shortened(found: re.Match[str]) -> str:
        more = found["middle"].count("\n")
        return f"{found['head']}    # ... {more:,} more lines of data ...\n"

    return re.sub(r"(?m)(?P<head>^\w+ = .*\n(?: .*\n){3})(?P<middle>(?: .*\n){30,})(?= )", shortened, text)


def notebook(title: str, text: str) -> str:
    """A script as a Jupyter notebook."""
    cells: list[dict[str, Any]] = [{"cell_type": "markdown", "source": f"# {title}"}]
    cells += [
        {"cell_type": "code", "source": cell.strip(), "outputs": [], "execution_count": None}
        for cell in text.split("\n# %%\n")
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [cell | {"id": f"cell-{index}", "metadata": {}} for index, cell in enumerate(cells)]
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    )
