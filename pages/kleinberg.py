"""The lesson itself is in mlviz/lessons/kleinberg."""

from mlviz.ui.page import show

show("kleinberg")
