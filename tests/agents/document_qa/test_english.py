import pytest

from agents.document_qa.english import english_part
from vectorstore.chunks import Page
from vectorstore.document_errors import NotEnglishError

ENGLISH = "The annual fee is Rs. 400, and it is waived in the first year."
HINDI = "इस कार्ड का वार्षिक शुल्क Rs. 400 है और पहले साल माफ़ है।"


def read(text):
    (page,), notices = english_part([Page(1, text)])
    return page.text, notices


@pytest.mark.parametrize(
    "text",
    [
        HINDI,
        "ஆண்டுக் கட்டணம் ₹400",
        "# Heron Bank\nஉங்கள் Credit Card ஆண்டுக் கட்டணம் ₹400 ஆகும்.\n| கட்டணம் | GST 18% |",
        "\n".join([*[HINDI] * 20, ENGLISH]),
        "信用卡的年费为四百元，第一年免收。",
        "La cuota anual de la tarjeta es de 400 pesos y no se cobra a los socios.",
        "Die Jahresgebühr für die Karte beträgt 40 Euro und wird im ersten Jahr erlassen.",
        "Opłata roczna za kartę wynosi 40 zł i nie jest pobierana w pierwszym roku umowy.",
        "Biaya tahunan kartu ini adalah Rp 400.000 dan dibebaskan pada tahun pertama.",
        "bl dkMZ dk okf\"kZd 'kqYd 400 #i;s gS vkSj igys lky ekQ gSA",
        "7KHDQQXDOIHHLVZDLYHGLQWKHILUVWHDURIPHPEHUVKLS",
        "Mz;Lf; fl;lzk; &gha; 400 MFk;",
        "¬ñÎì ¸ð¼½õ åÀ¡ö 400 ¬Ìõ ÁüÚõ ÅÃ¢",
        "7KH DQQXDO IHH LV ZDLYHG LQ WKH ILUVW \\HDU RI PHPEHUVKLS",
        "\ufffd\ufffd\ufffd \ufffd\ufffd 400 \ufffd\ufffd\ufffd",
    ],
)
def test_another_language_or_garbled_text_is_refused(text):
    with pytest.raises(NotEnglishError, match="English version") as refused:
        read(text)
    assert refused.value.status == 422


@pytest.mark.parametrize(
    "text",
    [
        "Fee: Nil",
        "Forex markup 2%",
        "MCC 5411, 5541, 6513",
        "swiggy, zomato, uber, ola, myntra, nykaa, ajio, jio",
        "Lounges\n" + "| BLR | Kempegowda T2 | Café Müller | PPL DXB LHR JFK CDG |\n" * 50,
        "HDFC SBI PNB HSBC RBL DBS BPCL HPCL IRCTC NCMC",
        "Chhatrapati Shivaji Maharaj Terminal, Thiruvananthapuram, São Paulo, Rio de Janeiro",
        "Write to grievance.cell@heron.example or https://heron.example/xyz/qrs",
        "Minimum due equals principal plus tax plus overdue instalments.",
        "Lost baggage reimbursement requires a written claim.",
        "Crew functions in a life threatening emergency.",
        "Enjoy VIP seating at a special table at a premium restaurant near home.",
        "dining 5x, movies 2x, fuel nil, rent nil",
        "\n".join([*[ENGLISH] * 10, "हिंदी | தமிழ்"]),
    ],
)
def test_english_is_read_whole_however_short_or_full_of_names(text):
    assert read(text) == (text, [])


def test_only_the_english_of_a_bilingual_guide_is_kept():
    row = "| Late fee | विलंब शुल्क | 90 |"
    text, (notice,) = read(f"{HINDI} {ENGLISH}\n{HINDI}\n{row}\n| नकद शुल्क | 2% |")
    assert text.splitlines() == [ENGLISH, "", row]
    assert "Only its English is searched" in str(notice)
