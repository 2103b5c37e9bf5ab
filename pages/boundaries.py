"""The lesson itself is in mlviz/lessons/boundaries."""

from mlviz.ui.page import show

show("boundaries")
