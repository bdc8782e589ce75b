"""Questions about an uploaded guide, over HTTP."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from starlette.formparsers import MultiPartParser

from agents.document_qa.document import Upload
from agents.document_qa.report import Report
from api.dependencies import CurrentHub, while_connected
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
) -> Response:
    """Answers each `question` from one `file`, which is forgotten when the reply is sent."""
    if len(file) > 1:
        raise InvalidRequestError(_("Send one file at a time."))
    upload = Upload(file[0].filename or "", await file[0].read())
    reading = await while_connected(
        request,
        lambda awaited: hub.guides.read(upload, question, language=language, awaited=awaited),
    )
    status = reading.error.status if reading.error else 200
    reply = reading.report.model_dump_json(exclude={"coverage"})
    return Response(reply, status, media_type="application/json")
