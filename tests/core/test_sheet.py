"""A sheet draws each row, in each panel, where that panel's own marks would put it."""

import base64
from xml.etree import ElementTree

import numpy as np

from mlviz.data.bundled import penguins
from mlviz.figures.marks import stroke
from mlviz.figures.palette import color
from mlviz.figures.sheet import Panel, sheet


def drawn_points(chart):
    """(colour, places in the chart's units) for each line of markers in the image."""
    image = chart.figure()["layout"]["images"][-1]
    svg = ElementTree.fromstring(base64.b64decode(image["source"].split(",")[1]))
    unit = np.array([image["sizex"], -image["sizey"]]) / np.array(svg.get("viewBox").split()[2:], float)
    named = {node.get("id"): node for node in svg.iter()}
    for use in svg.findall("{*}use"):
        line = named[use.get("href")[1:]]
        places = np.array(line.get("points").split(), float).reshape(-1, 2)
        places += [float(use.get("x")), float(use.get("y"))]
        yield named[line.get("marker-mid")[5:-1]][0].get("fill"), [image["x"], image["y"]] + places * unit


def test_points_lie_on_the_marks_of_their_panel():
    data = penguins().columns([0, 3])
    groups = [np.arange(len(data.y)) // (i + 1) % 2 for i in range(6)]
    chart = sheet(data, [Panel("", [stroke(data.X)], each) for each in groups])
    found, pixel = list(drawn_points(chart)), np.ptp(data.bounds, axis=1) / 900
    assert len(found) == 12
    for i, (tint, places) in enumerate(found):
        panel, k = divmod(i, 2)
        line = np.c_[chart.marks[panel]["x"], chart.marks[panel]["y"]]
        assert tint == color(k)
        assert (np.abs(places - line[groups[panel] == k]) < pixel).all()
        np.testing.assert_allclose(line - chart.tiling.shifts[panel], data.X)
