"""The flame graph's SVG."""

import json
from xml.etree import ElementTree

import pytest

from ocean_monitor import flame


def boxes(folded):
    """By title: x, y, width and label."""
    found = {}
    for group in ElementTree.fromstring(flame.svg(folded)).findall("{*}g"):
        place = (float(group.find("{*}rect").get(name)) for name in ("x", "y", "width"))
        found[group.findtext("{*}title")] = (*place, group.findtext("{*}text"))
    return found


def test_callees_divide_their_callers_width_by_their_samples():
    drawn = boxes({"main;load": 25, "main;step": 50, "main": 25})
    main = drawn["main: 100 of 100 samples, 100.0%"]
    load, step = drawn["load: 25 of 100 samples, 25.0%"], drawn["step: 50 of 100 samples, 50.0%"]
    assert load[1] == step[1] > main[1]
    assert (load[0], step[0]) == (main[0], pytest.approx(load[0] + load[2], abs=1.1))
    assert (load[2], step[2]) == pytest.approx((main[2] / 4, main[2] / 2), abs=1)
    assert (main[3], load[3], step[3]) == ("main", "load", "step")


def test_a_label_is_cut_to_its_box_and_whole_in_its_title():
    drawn = boxes({"a_rather_long_name (model.py:1)": 50, "sliver": 1, "rest": 949})
    assert drawn["a_rather_long_name (model.py:1): 50 of 1,000 samples, 5.0%"][3] == "a_rath…"
    assert drawn["sliver: 1 of 1,000 samples, 0.1%"][3] is None


def test_a_frames_name_stays_text():
    name = '</text><b x="1">학습 & \x00\ufffe'
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(flame.svg({name: 1})).iter()}
    assert tags == {"svg", "title", "rect", "text", "g"}
    assert '</text><b x="1">학습 & ??' in [box[3] for box in boxes({name: 1}).values()]


def test_a_graph_too_large_keeps_its_widest_frames():
    folded = {";".join(f"f{number}_{depth}" for depth in range(20)): 1 for number in range(1000)} | {"z;hot": 1000}
    assert len(json.dumps(flame.svg(folded))) < flame.MAX_BYTES + 1000
    assert "hot: 1,000 of 2,000 samples, 50.0%" in boxes(folded)


def test_no_samples_give_an_empty_graph():
    assert boxes({}) == {}
