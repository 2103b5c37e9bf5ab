"""The lecture being built."""

from mlviz.ui.lecture import show_lecture

show_lecture()
