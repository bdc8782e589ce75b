import pytest

from vectorstore.document_errors import TooMuchTextError
from vectorstore.html_text import html_text
from vectorstore.pipe_tables import cells_of, is_divider


def rows_of(markup):
    return [cells_of(line) for line in html_text(markup).splitlines() if not is_divider(line)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Cover is Rs 7,000<sup>2</sup> a trip.", "Cover is Rs 7,000 a trip."),
        ("Cover<sup>1,2</sup>is Rs 70<sup>[3]</sup>.", "Cover is Rs 70."),
        ("Earn 5%<sup>*#</sup> or 500<sup>$</sup> points", "Earn 5% or 500 points"),
        ('Rs 700<a href="#n4">4</a> a year', "Rs 700 a year"),
        ('Rs 700 <a href="#n4">[4]</a>.', "Rs 700."),
        ('Rs 700<span class="footnote-ref">4</span>', "Rs 700"),
        ('Rs 700<span style="vertical-align: super">4</span>', "Rs 700"),
        ("Rs 700¹² a year, lounges³,⁴ too", "Rs 700 a year, lounges too"),
        ("<sup>1</sup>Valid in India.", "Valid in India."),
        ("Rs 700<sup>plus tax</sup>", "Rs 700 plus tax"),
        ("On the 1<sup>st</sup> or 2ⁿᵈ day", "On the 1st or 2nd day"),
        ("<sup>$</sup>49<sup>99</sup> or 3<sup>%</sup>", "$49.99 or 3%"),
        ("1¹⁄₂ points", "1 1⁄₂ points"),
        ('See clause <a href="#c4">4</a>.', "See clause 4."),
        ("# Taxes apply", "#Taxes apply"),
    ],
)
def test_a_footnotes_mark_joins_nothing(markup, text):
    assert html_text(markup) == text


@pytest.mark.parametrize(
    "markup",
    [
        "Fee <del>Rs 900</del> Rs 400",
        "Fee Rs<s>900</s>400",
        "Fee <strike><b>Rs 900</b></strike> Rs 400",
        'Fee <span style="TEXT-DECORATION: red line-through">Rs 900</span> Rs 400',
        "<style>.was, p > i { text-decoration-line: line-through }</style>"
        "Fee <span class=was>Rs 900</span> Rs 400",
        "<p hidden>Rs 900</p>Fee Rs 400",
        "Fee Rs 4<span style='display : none !important'>9</span>00",
        "<p style='visibility:hidden'>Rs 900 <b style='visibility:visible'>Fee Rs 400</b></p>",
        "<p style='font-size:0'>Rs 900 <b style='font-size:0.9rem'>Fee Rs 400</b></p>",
        "<p style='height:0;overflow:hidden'>Rs 900</p><p style='height:0.5em'>Fee Rs 400</p>",
        "<p style='position:absolute;left:-9999px'>Rs 900</p>Fee Rs 400",
        "<style>/* { */ #new { display: block } p, a:nonsense( { display: none }</style>"
        "<p>Rs 900</p><p id=new>Fee Rs 400</p>",
        "<style>p { display: none } @media (min-width: 40em) { .wide { display: block } }"
        "@media print { .wide { display: none } }</style><p>Rs 900<p class=wide>Fee Rs 400",
        "<style>body, b::after { display: none }</style><b>Fee Rs 400</b>",
        "<div class=accordion-body>Fee Rs 400<p style='display:none'>Rs 900</p></div>",
        "<div class='table-old' hidden>Rs 900</div>Fee Rs 400",
    ],
)
def test_struck_and_hidden_text_is_left_out(markup):
    assert html_text(markup) == "Fee Rs 400"


@pytest.mark.parametrize(
    "markup",
    [
        "<details><summary>Fees</summary>{}</details>",
        "<button aria-controls=p1>Fees</button><hr><div id=p1 hidden>{}</div>",
        "<a href='#p1'>Fees</a><hr><div id=p1 style='display:none'>{}</div>",
        "<div role=tabpanel hidden>{}</div>",
        "<style>.tab-pane {{ display: none }}</style><div class=tab-pane>{}</div>",
        "<h3>Is there a fee?</h3><div style='max-height:0;overflow:hidden'>{}</div>",
        "<h3><button aria-expanded=false>Fees</button></h3><div hidden>{}</div>",
        "<button class=accordion>Fees</button> <div style='visibility:hidden'>{}</div>",
        "<style>p {{ display: none }} input:checked ~ p {{ display: block }}</style><input><p>{}",
        "<style>.a p {{ display: none }} .a.open p {{ display: block }}</style><div class=a><p>{}",
        "<div hidden=until-found>{}</div>",
    ],
)
def test_what_a_visitor_can_open_is_read(markup):
    assert html_text(markup.format("The fee is Rs 400.")).endswith("The fee is Rs 400.")


def test_merged_cells_are_repeated_and_stacked_headings_joined():
    assert rows_of("""<table>
        <tr><th rowspan=2>Card<th colspan=2>Fee
        <tr><th>Joining<th>Annual
        <tr><th>Heron<td rowspan=2>Nil<td>Rs 400<br>Waived | once
        <tr><th>Egret<td><ul><li>Rs 900<li>Tax</ul>
        <tr><th>Stork<td colspan=2>Free</table>""") == [
        ("Card", "Fee: Joining", "Fee: Annual"),
        ("Heron", "Nil", "Rs 400\nWaived | once"),
        ("Egret", "Nil", "- Rs 900\n- Tax"),
        ("Stork", "Free", "Free"),
    ]


@pytest.mark.parametrize(
    ("first", "headings"),
    [
        ("<td><b>Card</b><td><strong>A year</strong>", ("Card", "A year")),
        ("<td>Service<td>Charges", ("Service", "Charges")),
        ("<td>Joining fee<td>Nil", ("", "")),
        ("<th>Joining fee<td>Nil", ("", "")),
        ("<td><th>Heron", ("", "Heron")),
    ],
)
def test_a_first_row_is_headings_only_if_it_reads_so(first, headings):
    assert rows_of(f"<table><tr>{first}<tr><td>Cash<td>2%</table>")[0] == headings


def test_fresh_headings_start_another_table_but_a_section_title_does_not():
    assert rows_of("""<table><tr><th>Use<th>Fee<tr><td>Cash<td>2%<tr><th colspan=2>Abroad
        <tr><td>Cash<td>3%<tr><th>Use<th>Points<tr><td>Fuel<td>1</table>""") == [
        *[("Use", "Fee"), ("Cash", "2%"), ("Abroad", "Abroad"), ("Cash", "3%")],
        *[("",), ("Use", "Points"), ("Fuel", "1")],
    ]


def test_a_struck_cell_keeps_its_column_and_an_inner_table_stays_in_its_cell():
    assert rows_of("""<table><tr><th>Use<th>Was<th>Now<tr><td>Cash<td><s>3%</s><td>2%
        <tr><td>Late<td>Nil<td><table><tr><td>To 500<td>Nil<tr><td>Above<td>90</table></table>""")[
        1:
    ] == [("Cash", "", "2%"), ("Late", "Nil", "To 500: Nil\nAbove: 90")]


def test_a_table_of_divs_is_known_by_its_roles():
    row = "<div role=row><div role={0}>{1}</div><div role={0}>{2}</div></div>".format
    markup = f"<div role=table>{row('columnheader', 'Use', 'Fee')}{row('cell', 'Cash', '2%')}</div>"
    assert rows_of(markup) == [("Use", "Fee"), ("Cash", "2%")]


@pytest.mark.parametrize("span", ["colspan=999999999", "rowspan=0 colspan=100", "colspan='2;'"])
def test_an_absurd_span_covers_only_the_table(span):
    markup = f"<table><tr><td>Cash<td rowspan=65000>2%<tr><td>Fuel<tbody><tr><td {span}>Tax</table>"
    assert rows_of(markup)[1:] == [("Cash", "2%"), ("Fuel", "2%"), ("Tax", "Tax")]


def test_merged_cells_cannot_multiply_past_the_text_limit():
    with pytest.raises(TooMuchTextError):
        html_text(f"<table><tr><th rowspan=0>{'word ' * 2000}{'<td>1<tr>' * 2000}</table>")


@pytest.mark.parametrize(
    "markup",
    [
        "<table><tr><td>Fees<tr><td>Cash 2%</table>",
        "<table role=presentation><tr><td>Fees<td><tr><td>Cash<td>2%</table>",
    ],
)
def test_a_table_for_layout_is_read_as_paragraphs(markup):
    assert html_text(markup) == "Fees\n\nCash 2%"


def test_lists_keep_their_numbers_and_nesting():
    text = html_text("""<ol start=3><li>No points on:<ol type=a><li>fuel<ul><li>gas</ul><li>rent
        </ol><li><p>Points lapse.<p>We warn you.<li value=9>Last</ol>
        <ol style="list-style-type: lower-roman" start=4><li>Four</ol><ul><li>b) Typed<li></ul>""")
    assert text.split("\n\n") == [
        *["3. No points on:", "  a. fuel", "    - gas", "  b. rent"],
        *["4. Points lapse.", "  We warn you.", "9. Last", "iv. Four", "b) Typed"],
    ]


def test_a_term_stays_with_its_definitions():
    text = html_text("""<dl><div><dt>Annual fee:</dt> <dd>Rs 400</dd></div>
        <dt>Not covered<dd>Cash<dd>Jewels<dt>Is it free?<dd>No.</dl>""")
    assert text.split("\n\n") == [
        *["Annual fee: Rs 400", "Not covered:", "- Cash", "- Jewels", "Is it free?", "No."]
    ]


def test_a_line_break_parts_facts_but_not_a_sentence():
    assert html_text("Fee: 400<br>Points lapse<br>after a year<br>a) Fuel").split("\n\n") == [
        *["Fee: 400", "Points lapse after a year", "a) Fuel"]
    ]
