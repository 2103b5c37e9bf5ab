"""Home: the course map."""

from mlviz.ui.home import show_home

show_home()
