"""The lesson itself is in mlviz/lessons/svm."""

from mlviz.ui.page import show

show("svm")
