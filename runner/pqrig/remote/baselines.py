"""Baselines for `pqrig check`, from the service."""

from pqrig.remote.client import Client
from pqrig.remote.messages import options_of
from pqrig.report import Report, Value


class _Row(Value):
    id: str


class _Page(Value):
    items: list[_Row]


def latest_on_branch(report: Report, branch: str) -> Report | None:
    """The last submission on `branch` that passed with the same name, platform and options."""
    query = {
        "scheme": report.scheme,
        "implementation": report.implementation,
        "platform": report.platform,
        "cycles_source": report.cycles_source,
        "options": options_of(report),
        "branch": branch,
        "status": "passed",
        "sort": "-submitted_at",
        "limit": 1,
    }
    with Client() as client:
        rows = client.ask(_Page, "GET", "/results", params=query).items
        return client.report(rows[0].id) if rows else None
