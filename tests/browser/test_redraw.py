"""A chart that was moved the short way shows what a fresh one does."""

import random

import pytest

from benchmarks.cases import cases
from mlviz.lessons.course import COURSE
from scripts.drive import settle, visit

DRAWN = """() => [...document.querySelectorAll('.mlviz .plot :is(.scatterlayer :is(path, text), .imagelayer image)')]
    .map(node => [node, getComputedStyle(node)])
    .map(([node, style]) => [node, style, parseFloat(style.strokeWidth) ? style.stroke : 'none'])
    .filter(([node, style, stroke]) => node.getAttribute('d') !== 'M0,0Z' && (style.fill !== 'none' || stroke !== 'none'))
    .map(([node, style, stroke]) => [
        node.getAttribute('d') ?? node.href?.baseVal ?? node.textContent + node.getAttribute('x'),
        node.getAttribute('transform'), style.fill, stroke, style.opacity].join())"""
AFRESH = "() => { const i = document.querySelector('.mlviz').instrument; i.stage.close(); i.readout.close(); i.draw(); }"


@pytest.mark.parametrize("name", COURSE)
def test_moved_equals_redrawn(name, app, page):
    visit(page, f"{app}/{name}")
    for case in cases([name]):
        page.evaluate(
            "view => document.querySelector('.mlviz').instrument.post(['set', {view}])", case.settings.view
        )
        settle(page)
        for operations in list(case.live(random.Random(0), 1).values())[-2:]:
            page.evaluate("each => document.querySelector('.mlviz').instrument.post(each)", operations[0])
            settle(page)
        moved = page.evaluate(DRAWN)
        page.evaluate(AFRESH)
        settle(page)
        assert moved == page.evaluate(DRAWN), case.name


def test_a_label_returns_after_it_was_blank(app, page):
    visit(page, f"{app}/boundaries?view=evaluate&threshold=1")
    page.evaluate("document.querySelector('.mlviz').instrument.post(['set', {threshold: 0.5}])")
    settle(page)
    assert page.locator(".scatterlayer text").all_text_contents() == ["FN", "TP", "TN", "FP"]
