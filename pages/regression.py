"""The lesson itself is in mlviz/lessons/regression."""

from mlviz.ui.page import show

show("regression")
