"""The lesson itself is in mlviz/lessons/kmeans."""

from mlviz.ui.page import show

show("kmeans")
