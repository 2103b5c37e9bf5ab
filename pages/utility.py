"""The lesson itself is in mlviz/lessons/utility."""

from mlviz.ui.page import show

show("utility")
