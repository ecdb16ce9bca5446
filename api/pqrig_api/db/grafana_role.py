"""The role through which Grafana reads: the views of the schema `grafana`, and nothing else."""

import psycopg
from psycopg import sql
from sqlalchemy import text
from sqlalchemy.orm import Session

from pqrig.errors import RigError

ROLE = "pqrig_grafana"


def ensure_grafana_role(session: Session, password: str) -> None:
    """At every start, since roles and grants are not part of a backup."""
    connection = session.connection().connection.driver_connection
    assert isinstance(connection, psycopg.Connection)
    exists = session.scalar(text("SELECT count(*) FROM pg_roles WHERE rolname = :role"), {"role": ROLE})
    # Hashed here, so that the password reaches no server log.
    verifier = connection.pgconn.encrypt_password(password.encode(), ROLE.encode(), b"scram-sha-256").decode()
    for statement in (
        "ALTER ROLE {role} LOGIN PASSWORD {verifier}"
        if exists
        else "CREATE ROLE {role} LOGIN PASSWORD {verifier}",
        "ALTER ROLE {role} SET default_transaction_read_only = on",
        "ALTER ROLE {role} SET statement_timeout = '30s'",
        "GRANT USAGE ON SCHEMA grafana TO {role}",
        "GRANT SELECT ON ALL TABLES IN SCHEMA grafana TO {role}",
    ):
        try:
            connection.execute(
                sql.SQL(statement).format(role=sql.Identifier(ROLE), verifier=sql.Literal(verifier))
            )
        except psycopg.errors.InsufficientPrivilege as error:
            raise RigError(
                f"the database's user may not manage the role {ROLE}: "
                "give it CREATEROLE, or unset PQRIG_GRAFANA_PASSWORD"
            ) from error
