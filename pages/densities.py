"""The lesson itself is in mlviz/lessons/densities."""

from mlviz.ui.page import show

show("densities")
