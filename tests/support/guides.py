"""A fictional card's guide, as text and as a real PDF."""

from fpdf import FPDF
from PIL import Image

from vectorstore import text_loaders
from vectorstore.documents import decode_document

SPECIMEN = "4111 1111 1111 1111"
LOUNGE = "Cardholders are guaranteed 4 complimentary airport lounge visits in each quarter."
FUEL = "The fuel surcharge of 1% is waived on purchases of up to Rs. 4,000."
SECTIONS = {
    "Welcome": f"Your Heron card shows a number such as {SPECIMEN} on its front. Sign it today.",
    "Airport lounge access": f"Show your card at the desk. {LOUNGE} Guests pay at the door.",
    "Fuel surcharge waiver": f"{FUEL} The waiver appears on your next statement.",
}
MARKDOWN = "\f".join(f"# {heading}\n\n{text}\n" for heading, text in SECTIONS.items()).encode()


def guide_pdf(password=None):
    """A page a section."""
    pdf = FPDF()
    for heading, text in SECTIONS.items():
        pdf.add_page()
        pdf.set_font("Helvetica", "B", 16)
        pdf.cell(h=14, text=heading, new_x="LMARGIN", new_y="NEXT")
        pdf.set_font("Helvetica", size=11)
        pdf.multi_cell(0, 6, text, align="L")
    if password is not None:
        pdf.set_encryption(owner_password="bank", user_password=password)
    return bytes(pdf.output())


def wordless_pdf(pages=1, scanned=False):
    pdf = FPDF()
    for _ in range(pages):
        pdf.add_page()
        if scanned:
            pdf.image(Image.new("L", (60, 80), 200), w=190)
    return bytes(pdf.output())


def load_text(content):
    """As an upload is read, but in this process."""
    return text_loaders.load_text(decode_document(content, is_html=False).text)


def load_html(content):
    return text_loaders.load_html(decode_document(content, is_html=True).text)
