"""The text of a PDF's pages."""

from collections.abc import Iterator

import pypdfium2


def page_texts(pdf: pypdfium2.PdfDocument) -> Iterator[str]:
    for page in pdf:
        text = page.get_textpage().get_text_bounded()
        yield text.replace("\r\n", "\n").replace("`", "₹").replace("\x02", "")
