"""Sorts results into cohorts, so that any filter on their facets is one test of one indexed number."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from pqrig_api.db.tables import Cohort

FACETS = tuple(name for name in Cohort.__table__.columns.keys() if name != "id")  # noqa: SIM118


def id_for(session: Session, result: Mapping[str, Any]) -> int:
    """Of the cohort that shares a result's facets, made if it is the first."""
    facets = {name: result.get(name) for name in FACETS}
    if (known := session.scalar(select(Cohort.id).filter_by(**facets))) is not None:
        return known
    cohort = Cohort(**facets)
    session.add(cohort)
    session.flush()
    return cohort.id
