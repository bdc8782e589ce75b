from streamlit.testing.v1 import AppTest

from agents.document_qa.document import Document
from agents.sentinel.sanctions import Screener
from tests.support.sanctions import saved
from vectorstore.documents import load_with_notices

NAME = "François Lefèvre"
NOTICE = "read as Windows-1252"


def showing(template, **values):
    def page(template, values):
        from pages.widgets.markup import html

        html(template, **values)

    app = AppTest.from_function(page, args=(template, values), default_timeout=60).run()
    return app.get("html")[0].proto.body


def test_the_catalogue_page_names_a_code_page():
    app = AppTest.from_string("from pages.catalogue import show; show()", default_timeout=60).run()
    content = f"title,description,tiers\nDinner,Dine with {NAME}.,Gold\n".encode("cp1252")
    app.file_uploader[0].upload("offers.csv", content).run()
    assert NOTICE in app.info[0].value.replace("\\", "")


def test_an_open_guide_names_its_code_page():
    notices = load_with_notices("a.txt", f"Dine with {NAME}.".encode("cp1252")).notices
    assert NOTICE in showing(
        "guide_file", name="a.txt", guide=Document(None, None, 1, (), 9, notices)
    )


def test_a_sanctions_list_names_its_code_page(tmp_path):
    row = f'7,"{NAME}",-0- ,"TEST"' + ",-0- " * 8
    lists = Screener.load(saved(tmp_path, row.encode("cp1252"))).lists
    assert NOTICE in showing("sentinel_lists", lists=lists)
