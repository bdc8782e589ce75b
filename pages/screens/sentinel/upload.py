"""Takes a file or the sample, asks what the reader could not tell, and reports the import."""

from collections.abc import Mapping
from http import HTTPStatus
from io import BytesIO
from uuid import uuid4

import streamlit as st

from agents.sentinel.ingest import FIELDS, IngestReport, TransactionStore
from agents.sentinel.sample import SAMPLE_NAME, sample_csv
from pages.screens.sentinel.work import POLL_SECONDS, start
from pages.widgets.caller import Caller
from pages.widgets.markup import html, plain
from services import bounds
from services.errors import DamagedFileError, PayanError
from services.tables import AmbiguousDatesError, DateOrder, MissingColumnsError

_REJECTED_SHOWN = 10
_IMPORT = "transactions_import"
_SAMPLES = "samples_taken"
_DATE_ORDERS: dict[DateOrder, str] = {
    "dmy": "Day first: 03/04 is in April",
    "mdy": "Month first: 03/04 is in March",
}


class Import:
    """One file on its way in, with the answers given about it so far."""

    def __init__(self, store: TransactionStore, caller: Caller, name: str, content: bytes) -> None:
        self.id = uuid4().hex
        self.name = name
        self.mapping: Mapping[str, str] | None = None
        self.date_order: DateOrder | None = None
        self._store = store
        self._caller = caller
        self._content = content
        self.attempt()

    def attempt(self) -> None:
        self.progress = 0.0
        self.work = start("An import", self._ingest)

    def _ingest(self) -> IngestReport:
        report = self._store.ingest(
            BytesIO(self._content),
            self.name,
            mapping=self.mapping,
            date_order=self.date_order,
            progress=self._note,
            org=self._caller.org(),
        )
        self._content = b""
        return report

    def _note(self, progress: float) -> None:
        self.progress = progress


def upload(store: TransactionStore, caller: Caller) -> str | None:
    """The job id of this visit's latest import, once it has succeeded."""
    _sources(store, caller)
    current: Import | None = st.session_state.get(_IMPORT)
    if current is None:
        return None
    with st.container():
        match current.work.result():
            case None:
                _progress(current)
            case MissingColumnsError() as error if error.headings:
                _ask_columns(current, error)
            case AmbiguousDatesError():
                _ask_date_order(current)
            case DamagedFileError() as error:
                st.error(plain(error.text))
            case PayanError() as error:
                st.error(plain(error.text))
                if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                    st.button("Try again", on_click=current.attempt)
            case report:
                _counts(store, caller, current.name, report)
                return report.ingest_job_id
    return None


def take_sample(store: TransactionStore, caller: Caller) -> None:
    st.session_state[_SAMPLES] = st.session_state.get(_SAMPLES, 0) + 1
    st.session_state[_IMPORT] = Import(store, caller, SAMPLE_NAME, sample_csv())


def _sources(store: TransactionStore, caller: Caller) -> None:
    # A new key empties the uploader, so that it never names a file other than the one in use.
    key = f"transactions_file_{st.session_state.get(_SAMPLES, 0)}"

    def take_file() -> None:
        file = st.session_state[key]
        st.session_state[_IMPORT] = file and Import(store, caller, file.name, file.getvalue())

    st.file_uploader(
        "CSV (also gzipped) or Excel, with each payment's time, amount, currency and two accounts",
        key=key,
        on_change=take_file,
        max_upload_size=bounds.TRANSACTIONS_UPLOAD_BYTES // bounds.MB,
    )
    st.caption(
        "Imported payments are stored. A card number given as an account or a customer is stored "
        "as its last four digits and a keyed hash."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Use the fictional sample", on_click=take_sample, args=(store, caller))
        st.download_button(
            "Download it", sample_csv, SAMPLE_NAME, "text/csv", on_click="ignore", type="tertiary"
        )


@st.fragment(run_every=POLL_SECONDS)
def _progress(current: Import) -> None:
    if current.work.result() is not None:
        st.rerun()
    st.progress(min(current.progress, 1.0), f"Importing {plain(current.name)}…")


def _ask_columns(current: Import, error: MissingColumnsError) -> None:
    headings = [heading for heading in dict.fromkeys(error.headings) if heading]
    fields = (*FIELDS.required, *FIELDS.optional)

    def choose(field: str, placeholder: str) -> None:
        st.selectbox(
            _words(field).capitalize(),
            headings,
            index=None,
            placeholder=placeholder,
            key=f"column_{current.id}_{field}",
            persist_state="session",
        )

    def take_columns() -> None:
        chosen = {field: st.session_state[f"column_{current.id}_{field}"] for field in fields}
        current.mapping = {field: heading for field, heading in chosen.items() if heading}
        current.attempt()

    st.warning(f"No column was recognised for: {', '.join(map(_words, error.missing))}.")
    with st.form(f"columns_{current.id}"):
        for field in error.missing:
            choose(field, "Choose a column")
        with st.expander("Other columns, which let more rules run"):
            for field in fields:
                if field not in error.missing:
                    choose(field, "Recognise it by its heading")
        st.form_submit_button("Import with these columns", type="primary", on_click=take_columns)


def _words(field: str) -> str:
    return field.replace("_", " ")


def _ask_date_order(current: Import) -> None:
    current.date_order = st.radio(
        "The dates in this file can be read in two ways. Which is meant?",
        list(_DATE_ORDERS),
        index=None,
        format_func=_DATE_ORDERS.__getitem__,
        key=f"date_order_{current.id}",
    )
    # An import cannot be undone, so a stray click on an option must not start one.
    st.button("Import", type="primary", disabled=not current.date_order, on_click=current.attempt)


def _counts(store: TransactionStore, caller: Caller, name: str, report: IngestReport) -> None:
    html("sentinel_import", name=name, report=report, most=_REJECTED_SHOWN)
    if report.rejected:
        st.download_button(
            "Download the rejected rows",
            lambda: store.rejected_csv(report.ingest_job_id, org=caller.org()),
            "payan-rejected.csv",
            "text/csv",
            on_click="ignore",
        )
