"""Home: the course map."""

from mlviz.ui.frame import frame

frame("mlviz")
