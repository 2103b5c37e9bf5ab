"""The lesson itself is in mlviz/lessons/bayes."""

from mlviz.ui.page import show

show("bayes")
