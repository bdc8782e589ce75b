"""Countries as exports write them: "GB", "GBR", "UK", "United Kingdom"."""

from functools import cache

import pycountry
from anyascii import anyascii
from babel import Locale

from services.tables import heading_key

_INFORMAL = {
    "AE": ("UAE",),
    "CD": ("DRC", "DR Congo", "Democratic Republic of the Congo"),
    "CI": ("Ivory Coast",),
    "CZ": ("Czech Republic",),
    "GB": ("UK", "Great Britain", "Britain", "England", "Scotland", "Wales"),
    "KP": ("DPRK",),
    "KR": ("Republic of Korea",),
    "MM": ("Burma",),
    "MO": ("Macau",),
    "NL": ("Holland", "The Netherlands"),
    "SA": ("KSA",),
    "TR": ("Turkey",),
    "VG": ("BVI",),
    "XK": ("XK", "XKX", "Kosovo"),
}


def country_code(written: str) -> str | None:
    return _codes().get(_key(written))


def _key(name: str) -> str:
    return heading_key(anyascii(name).replace("&", "and"))


@cache
def _codes() -> dict[str, str]:
    everyday = Locale("en").territories
    codes = {_key(name): code for code, names in _INFORMAL.items() for name in names}
    for country in pycountry.countries:
        code = country.alpha_2
        forms = ("alpha_2", "alpha_3", "numeric", "name", "official_name", "common_name")
        names = [everyday.get(code, code), *(getattr(country, form, code) for form in forms)]
        codes |= dict.fromkeys(map(_key, names), code)
    return codes
