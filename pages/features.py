"""The lesson itself is in mlviz/lessons/features."""

from mlviz.ui.page import show

show("features")
