"""The lesson itself is in mlviz/lessons/estimation."""

from mlviz.ui.page import show

show("estimation")
