import pytest

from services import bounds
from vectorstore.documents import load_document
from vectorstore.text_loaders import load_markdown

WRAPPED = "The annual fee is waived when your spending in the year passes"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("The fee is ~~Rs 900~~ **Rs 400**.<!-- was\n900 -->", "The fee is Rs 400."),
        ("Rs 700[^1], 5%¹, 90^2^\n[^1]: Taxed.", "Rs 700, 5%, 90\n\nTaxed."),
        ("See [the _list_](https://heron.example/a 'Heron') ![logo](a.png)", "See the list"),
        ("[Fees][f]\n\n[f]: https://heron.example\n[//]: # (draft)", "Fees"),
        ("Fees\n====\n> `Nil` &amp; free", "# Fees\n\nNil & free"),
        ("Text BLOCK <card number>; 2*3*4 is 24*", "Text BLOCK <card number>; 2*3*4 is 24*"),
        (f"{WRAPPED}\nRs 90,000.", f"{WRAPPED} Rs 90,000."),
        ("**Fee:** Rs 400\n**Points:** 2", "Fee: Rs 400\n\nPoints: 2"),
        ("---\nfee: 400\n---\nTerms", "fee: 400\n\nTerms"),
        ("1. One\n1. Two\n   * Inner", "1. One\n\n2. Two\n\n  - Inner"),
        ("Use | Fee\n--|--:\nCash | *2%*<br>Tax", "| Use | Fee |\n|---|---|\n| Cash | 2%<br>Tax |"),
        ("| Cash | 2% |\n| Fuel | 1% |", "| Cash | 2% |\n\n| Fuel | 1% |"),
    ],
)
def test_markup_is_not_quoted(markdown, text):
    assert load_markdown(markdown) == [text]


def test_form_feeds_part_pages_that_share_their_links():
    assert load_markdown("[One][a]\f\fThree\n\n[a]: /a\f") == ["One", "", "Three"]


@pytest.mark.parametrize(
    ("name", "embedding"),
    [
        ("a.md", "![card](data:image/png;base64,{})"),
        ("a.md", "![card][1]\n\n[1]: <data:image/png;base64,{}>"),
        ("a.md", "![card][1]\n\n[1]: data:image/png;base64,{}"),
        ("a.html", '<img src="data:image/jpeg;base64,{}">'),
    ],
)
@pytest.mark.parametrize("line_end", ["", "\n"])
def test_an_embedded_image_does_not_count_as_text(name, embedding, line_end):
    image = line_end.join(["iVBO+/9A" * 9] * (bounds.MARKDOWN_CHARS // 70) + ["Rw0="])
    (page,) = load_document(name, f"{embedding.format(image)}\n\nIt's free.".encode())
    assert page.text == "It's free."


def test_a_text_file_stays_as_typed():
    typed = "The fee is ~~900~~ **400**[^1].\n<!-- note -->"
    assert load_document("a.txt", typed.encode())[0].text == typed
