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


SCHEDULE = """# Heron Bank: schedule of charges

## Contents

1. Interest rate ........ 2
2. Customer care ........ 3

## Card fees

| Card variant | Joining fee (₹) | Annual fee (₹) | Add-on card fee (₹) |
|---|---|---|---|
| Heron Wren Credit Card<br>Heron Robin Credit Card | Nil | Nil | Nil |
| Heron Egret Credit Card | 999 | 1,999 | 250 |
| Heron Osprey Credit Card | 2,999 | 4,999 | 750 |

## Interest

| Card variant | Interest rate on purchases | Overdue interest |
|---|---|---|
| Heron Osprey Credit Card | 1.5% a month | 4% a month |
| All other Heron Bank Credit Cards | 3.4% a month | 4% a month |

Interest on purchases that are converted to EMI is 14% a year.

Illustration of how interest is worked out:

| Date | Entry | Amount |
|---|---|---|
| 4 March | Grocery purchase | ₹7,000 |
| 9 March | Interest charged at 2% | ₹140 |

Hence, the total due = ₹7,140

## Late payment charges

| Amount owed | Late payment charge |
|---|---|
| Up to ₹1,000 | ₹150 |
| More than ₹1,000 | ₹600 |

## Cash advances

A fee of ₹275 is billed for each one in the next statement.

## Customer care

Call our helpline on 1800 555 0142 at any hour.
"""

CASHBACK_TERMS = """# Heron Swiggy Credit Card: terms

Cashback is given at these rates:

| Spends on | Cashback |
|---|---|
| Swiggy | 8% |
| All other spends | 1.5% |

No cashback is earned on the following:

- Fuel
- Rent payments
- Insurance premiums

For example, you spend ₹4,000 on groceries in a month. Your cashback is 1.5% of ₹4,000 = ₹60.

Cashback is credited within 10 days of the statement date.

Lounge access is described in a separate leaflet.
"""
