"""An upload's outcome, as the ingest route and the command both give it."""

from typing import TYPE_CHECKING, Any

from services.bounds import LISTED_REJECTIONS

if TYPE_CHECKING:
    from agents.sentinel.ingest import IngestReport


def receipt(report: "IngestReport") -> dict[str, Any]:
    listed = report.rejected[:LISTED_REJECTIONS]
    return report.model_dump(exclude={"rejected"}) | {
        "rejected": [{"row": rejected.row, "reason": rejected.reason} for rejected in listed],
        "rejected_count": len(report.rejected),
    }
