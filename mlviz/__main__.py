"""python -m mlviz"""

from mlviz.ui.serve import main

main()
