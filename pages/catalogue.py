"""For a bank or a presenter: check a catalogue file, and try it for one visit."""

from dataclasses import dataclass, field
from typing import Literal

import streamlit as st
from streamlit.typing import UploadedFile

from agents.catalogue.catalogue_file import catalogue_template, flags, open_catalogue, read_records
from agents.catalogue.record import Record
from agents.hub import shared_hub
from pages.widgets import links
from pages.widgets.language import relabelled, shown, t
from pages.widgets.markup import html, plain, title
from pages.widgets.visit_catalogue import try_catalogue, visit_catalogue_notice
from services import bounds
from services.errors import PayanError
from services.language import Text
from services.safety.card_numbers import hide_card_numbers
from services.tables import AmbiguousDatesError, RowFault, TableError, write_csv

DateOrder = Literal["dmy", "mdy"]

ROWS_SHOWN = 50

_READINGS = "catalogue_readings"


@dataclass(frozen=True)
class Reading:
    records: list[Record] = field(default_factory=list)
    faults: list[RowFault] = field(default_factory=list)
    notices: list[Text] = field(default_factory=list)
    error: TableError | None = None


def show() -> None:
    title(
        t("Load a catalogue"),
        t("Check your own list of offers, then try it. No other visitor sees it."),
    )
    visit_catalogue_notice()
    st.download_button(
        t("Download the template"),
        catalogue_template(),
        "payan-catalogue.csv",
        "text/csv",
        on_click="ignore",
    )
    file = st.file_uploader(
        t("Your catalogue: CSV, TSV, Excel or JSON"),
        key="catalogue_file",
        max_upload_size=bounds.CATALOGUE_BYTES // bounds.MB,
        on_change=lambda: st.session_state.pop(_READINGS, None),
    )
    if file is None:
        st.session_state.pop(_READINGS, None)
        return
    reading = _read(file, None)
    if isinstance(reading.error, AmbiguousDatesError):
        if (order := _ask_date_order(file)) is None:
            return
        reading = _read(file, order)
    if reading.error:
        st.error(plain(reading.error.text))
    else:
        _preview(reading)


def _read(file: UploadedFile, order: DateOrder | None) -> Reading:
    """Read once, however often the page is drawn again."""
    readings: dict[DateOrder | None, Reading] = st.session_state.setdefault(_READINGS, {})
    if order not in readings:
        with st.spinner(t("Checking the rows…")):
            try:
                table = open_catalogue(file.getvalue())
                readings[order] = Reading(*read_records(table, order), table.notices)
            except TableError as error:
                readings[order] = Reading(error=error)
    return readings[order]


def _ask_date_order(file: UploadedFile) -> DateOrder | None:
    orders: dict[DateOrder, str] = {
        "dmy": t("Day first: 03/04 is in April"),
        "mdy": t("Month first: 03/04 is in March"),
    }
    return st.radio(
        t("The dates in this file can be read in two ways. Which is meant?"),
        list(orders),
        index=None,
        format_func=orders.__getitem__,
        key=relabelled(f"date_order_{file.file_id}"),
    )


def _preview(reading: Reading) -> None:
    today = shared_hub().finder.today()
    records = [(record, flags(record, today)) for record in reading.records]
    records.sort(key=lambda entry: not entry[1])
    counts = t(
        "Usable rows: {usable}. Faulty rows: {faulty}. To look at again: {flagged}.",
        usable=len(records),
        faulty=len({fault.row for fault in reading.faults}),
        flagged=sum(bool(found) for _record, found in records),
    )
    (st.success if records and not reading.faults else st.warning)(counts)
    for notice in reading.notices:
        st.info(plain(notice))
    _offer_trial(reading)

    faults = [(f.row, _safe(f.column or ""), _safe(f.cause)) for f in reading.faults]
    header = [t("Row"), t("Column"), t("What is wrong")]
    html("catalogue_faults", header=header, faults=faults, most=ROWS_SHOWN)
    if faults:
        report = write_csv(header, faults)
        label = t("Download all the faults")
        st.download_button(label, report, "payan-faults.csv", "text/csv", on_click="ignore")
    html("catalogue_records", records=records, most=ROWS_SHOWN, today=today, safe=_safe)


def _safe(text: object) -> str:
    return hide_card_numbers(shown(text))


def _offer_trial(reading: Reading) -> None:
    if not reading.records:
        st.error(t("The file has no usable row."))
    elif len(reading.records) > bounds.VISIT_CATALOGUE_ROWS:
        st.info(
            t(
                "Up to {count} records can be tried here. For more, set PAYAN_CATALOGUE.",
                count=bounds.VISIT_CATALOGUE_ROWS,
            )
        )
    elif st.button(t("Try it for this visit"), type="primary"):
        label = t("Preparing the search…")
        bar = st.progress(0.0, label)

        def note(done: int, total: int) -> None:
            bar.progress(done / total, label)

        try:
            try_catalogue(reading.records, reading.faults, note)
        except PayanError as error:
            bar.error(plain(error.text))
        else:
            st.switch_page(links.page_at(links.FINDER))
