"""The lesson itself is in mlviz/lessons/clustering."""

from mlviz.ui.page import show

show("clustering")
