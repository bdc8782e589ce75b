"""Takes an upload's bytes away from Streamlit, which would hold them until the session ends."""

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile


def take_bytes(file: UploadedFile) -> bytes:
    """Streamlit has no public way to drop a file, so its test guards this against upgrades."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return file.getvalue()
