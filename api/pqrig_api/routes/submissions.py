"""Submissions and their jobs."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, File, Form, Header, Query, UploadFile
from pydantic import Field, ValidationError
from sqlalchemy.orm import Session

from pqrig.errors import InputError
from pqrig.remote.messages import (
    JobStatus,
    JobView,
    Line,
    LogLine,
    Step,
    SubmissionOptions,
    SubmissionRequest,
    SubmissionView,
)
from pqrig.source.model import Source
from pqrig.source.targets import from_archive, from_files
from pqrig.typed_files import describe_invalid
from pqrig_api.db import notifications
from pqrig_api.dependencies import (
    Admin,
    Limit,
    Offset,
    Settings,
    Submitter,
    TheService,
    Transaction,
    Viewer,
)
from pqrig_api.routes.guard import GuardedRoute
from pqrig_api.routes.streaming import KEEP_ALIVE, POLL_SECONDS, EventStream, documented, event
from pqrig_api.scheduling import background, farm, matrix, submissions
from pqrig_api.schemas import Page
from pqrig_api.store import tokens

router = APIRouter(tags=["submissions"], route_class=GuardedRoute)

After = Annotated[Step, Query(description="The number of the last line seen.")]


class UploadOptions(SubmissionOptions):
    name: Line | None = Field(None, description="scheme/implementation, if the paths do not say.")
    only: list[Line] = Field([], description="Globs that choose among the implementations.")


@router.post("/submissions", status_code=201)
def create_submission(
    request: SubmissionRequest, token: Submitter, session: Transaction, settings: Settings
) -> SubmissionView:
    """Queues sources, whose files are base64, or bundled names."""
    sources = [*request.sources, *matrix.bundled_sources(request.bundled)]
    submission = submissions.submit(session, settings, token, sources, request)
    return submissions.view(submission, farm.online_by_platform(session, settings))


@router.post("/submissions/upload", status_code=201)
def upload_submission(
    token: Submitter,
    session: Transaction,
    settings: Settings,
    files: Annotated[list[UploadFile], File(description="One archive, or files named by their paths.")],
    options: Annotated[
        str, Form(description="JSON: the options of create_submission, `name` and `only`.")
    ] = "{}",
) -> SubmissionView:
    """Queues what a zip or tar archive holds, or a folder sent file by file."""
    try:
        chosen = UploadOptions.model_validate_json(options)
    except ValidationError as error:
        raise InputError(f"options: {describe_invalid(error, UploadOptions)}") from error
    submission = submissions.submit(session, settings, token, _uploaded(files, chosen), chosen)
    return submissions.view(submission, farm.online_by_platform(session, settings))


def _uploaded(files: list[UploadFile], options: UploadOptions) -> list[Source]:
    contents = {file.filename or "upload": file.file.read() for file in files}
    if len(contents) < len(files):
        raise InputError("two uploaded files have the same name; name each by its path within the folder")
    name = next(iter(contents))
    if len(contents) == 1 and not name.endswith((".h", ".c")):
        return from_archive(contents[name], name, only=options.only, name=options.name)
    return from_files(contents, "upload", only=options.only, name=options.name)


@router.post("/submissions/bundled")
def queue_bundled(_: Admin, session: Transaction, settings: Settings) -> SubmissionView | None:
    """Queues, in the background, every bundled set and curve that has no result. Null if there is none."""
    submission = background.queue_bundled(session, settings, everything=True)
    return submissions.view(submission, farm.online_by_platform(session, settings)) if submission else None


@router.get("/submissions")
def list_submissions(
    viewer: Viewer, session: Transaction, settings: Settings, limit: Limit = 20, offset: Offset = 0
) -> Page[SubmissionView]:
    """Newest first."""
    return submissions.page(session, viewer, farm.online_by_platform(session, settings), limit, offset)


@router.get("/submissions/{submission_id}")
def get_submission(
    submission_id: str, viewer: Viewer, session: Transaction, settings: Settings
) -> SubmissionView:
    return submissions.view(
        submissions.find(session, viewer, submission_id), farm.online_by_platform(session, settings)
    )


@router.post("/submissions/{submission_id}/cancel")
def cancel_submission(submission_id: str, token: Submitter, session: Transaction) -> SubmissionView:
    """Finished jobs keep their results."""
    return submissions.view(submissions.cancel_submission(session, token, submission_id), {})


@router.get("/submissions/{submission_id}/log")
def get_log(submission_id: str, viewer: Viewer, session: Transaction, after: After = 0) -> list[LogLine]:
    """Up to 1,000 lines, for clients that would rather poll than follow events."""
    return submissions.log_after(session, submissions.find(session, viewer, submission_id).id, after)[0]


@router.get(
    "/submissions/{submission_id}/events",
    **documented("`log` events with a LogLine each, then `end` with the SubmissionView."),
)
async def follow_submission(
    submission_id: str,
    viewer: Viewer,
    service: TheService,
    after: After = 0,
    last_event_id: Annotated[Step, Header()] = 0,
) -> EventStream:
    """Status and log as server-sent events, from the start or from where a client broke off."""
    await service.transact(lambda session: submissions.find(session, viewer, submission_id))
    number = max(after, last_event_id)

    def news(session: Session) -> tuple[list[LogLine], SubmissionView | None]:
        tokens.confirm(session, viewer)
        lines, last = submissions.log_after(session, submission_id, number)
        return lines, submissions.view(submissions.find(session, viewer, submission_id), {}) if last else None

    async def events() -> AsyncIterator[bytes]:
        nonlocal number
        with service.notifications.subscribe(notifications.log_topic(submission_id)) as subscription:
            while not service.notifications.closing:
                lines, finished = await service.transact(news)
                yield b"".join(event("log", line, str(line.number)) for line in lines) or KEEP_ALIVE
                if finished:
                    yield event("end", finished)
                    return
                if lines:
                    number = lines[-1].number
                else:
                    await subscription.wait(POLL_SECONDS)

    return EventStream(events())


@router.get("/jobs")
def list_jobs(
    viewer: Viewer,
    session: Transaction,
    status: Annotated[list[JobStatus] | None, Query()] = None,
    platform: Annotated[list[str] | None, Query()] = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> Page[JobView]:
    """Running jobs, then queued ones in their order, then finished ones, newest first."""
    return submissions.job_page(session, viewer, status or [], platform or [], limit, offset)


@router.post("/jobs/{job_id}/cancel")
def cancel_job(job_id: str, token: Submitter, session: Transaction) -> JobView:
    return farm.job_view(submissions.cancel_job(session, token, job_id))
