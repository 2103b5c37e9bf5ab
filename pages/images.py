"""The lesson itself is in mlviz/lessons/images."""

from mlviz.ui.page import show

show("images")
