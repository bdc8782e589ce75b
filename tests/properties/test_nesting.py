import io
import json
from xml.etree.ElementTree import Element, SubElement, tostring

from hypothesis import given
from hypothesis import strategies as st

from services.bounds import NESTING
from services.safety.nesting import TooDeepError, check_json, check_xml

MISLEADING = st.text('[]{}"\\<>/a', max_size=40)
LEVELS = st.integers(NESTING - 2, NESTING + 2)


def is_refused(check, given):
    try:
        check(given)
    except TooDeepError:
        return True
    return False


@given(LEVELS, MISLEADING, st.randoms())
def test_only_brackets_outside_strings_count(levels, text, random):
    value = text
    for _ in range(levels):
        value = random.choice([[text, value], {text: value}])
    assert is_refused(check_json, json.dumps(value) * 2) == (levels > NESTING)


@given(LEVELS, MISLEADING, st.sampled_from(["utf-8", "utf-16"]))
def test_only_open_elements_count(levels, text, encoding):
    root = last = Element("a")
    for _ in range(levels - 1):
        SubElement(last, "closed").text = text
        last = SubElement(last, "open", note=text)
    assert is_refused(check_xml, io.BytesIO(tostring(root, encoding))) == (levels > NESTING)
