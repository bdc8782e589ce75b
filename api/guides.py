"""Questions about an uploaded guide, and the card facts drafted from it, over HTTP."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic.main import IncEx
from starlette.formparsers import MultiPartParser

from agents.document_qa.document import Upload
from agents.document_qa.reader import Reading
from agents.document_qa.report import Report
from api.dependencies import CurrentHub, while_connected
from services import bounds
from services.errors import InvalidRequestError
from services.language import Language, _

# Starlette would move an upload over 1 MB to a temporary file, for Streamlit's uploader as for this
# route, and has no setting but this one. Zero means never; both cap a body as it arrives.
MultiPartParser.spool_max_size = 0

router = APIRouter()


@router.post("/api/guides/ask", response_model=Report)
async def ask_guide(
    file: list[UploadFile],
    question: Annotated[list[str], Form()],
    request: Request,
    hub: CurrentHub,
    language: Annotated[Language, Form()] = Language.ENGLISH,
    password: Annotated[str | None, Form()] = None,
) -> Response:
    """Answers each `question` from one `file`, which is forgotten when the reply is sent."""
    upload = await _upload(file, password)
    reading = await while_connected(
        request,
        lambda awaited: hub.guides.read(upload, question, language=language, awaited=awaited),
    )
    return _reply(reading, without={"coverage", "subject", "facts"})


@router.post("/api/guides/extract", response_model=Report)
async def extract_facts(
    file: list[UploadFile],
    request: Request,
    hub: CurrentHub,
    card: Annotated[str | None, Form(max_length=bounds.NAME_CHARS)] = None,
    language: Annotated[Language, Form()] = Language.ENGLISH,
    password: Annotated[str | None, Form()] = None,
) -> Response:
    """Drafts a card's facts from one `file`, each with its quote and page."""
    upload = await _upload(file, password)
    reading = await while_connected(
        request,
        lambda awaited: hub.guides.read(upload, card=card, language=language, for_questions=False),
    )
    return _reply(reading, without={"answers": True, "facts": {"__all__": {"fact", "limit"}}})


async def _upload(files: list[UploadFile], password: str | None) -> Upload:
    if len(files) > 1:
        raise InvalidRequestError(_("Send one file at a time."))
    return Upload(files[0].filename or "", await files[0].read(), password)


def _reply(reading: Reading, without: IncEx) -> Response:
    status = reading.error.status if reading.error else 200
    reply = reading.report.model_dump_json(exclude=without)
    return Response(reply, status, media_type="application/json")
