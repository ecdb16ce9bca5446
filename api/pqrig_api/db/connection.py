"""Connecting to PostgreSQL, and bringing its schema up to date."""

from pathlib import Path
from typing import Any

import psycopg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from psycopg import errors
from sqlalchemy import Engine, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from pqrig.errors import RigError
from pqrig_api.db.urls import libpq_url

_MIGRATION_LOCK = 0x7071_0001


def open_engine(url: str) -> Engine:
    address = libpq_url(url)
    users_own = psycopg.conninfo.conninfo_to_dict(address).get("options", "")
    # Filters differ too much in selectivity for prepared plans, and no query is long enough to repay JIT.
    # The indexes fit in memory, where reading them out of order costs little more.
    options: dict[str, Any] = {
        "connect_timeout": 5,
        "options": f"-c jit=off -c random_page_cost=1.1 {users_own} -c timezone=UTC",
        "client_encoding": "utf8",
    }
    return create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(
            psycopg.conninfo.make_conninfo(address, **options), prepare_threshold=None
        ),
        pool_pre_ping=True,
        pool_size=10,
        max_overflow=40,
    )


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def migrate(engine: Engine, revision: str = "head") -> None:
    """All or nothing, and safe when several servers start at once."""
    config = alembic_config()
    try:
        with engine.begin() as connection:
            encoding = connection.scalar(select(func.current_setting("server_encoding")))
            if encoding not in ("UTF8", "SQL_ASCII"):  # the latter stores whatever bytes it is given
                raise RigError(f"the database's encoding is {encoding}; create one with ENCODING 'UTF8'")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
    except DBAPIError as error:
        raise _unusable(error.orig) from error
    except CommandError as error:
        raise RigError(
            f"a newer pqrig, or another program, has used this database ({error}). "
            "Upgrade this pqrig, or give it a database of its own"
        ) from error


def _unusable(error: BaseException | None) -> RigError:
    """The server's own sentence, without the statement that it was about."""
    cause = (isinstance(error, psycopg.Error) and error.diag.message_primary) or error
    unfit = (
        errors.InsufficientPrivilege,
        errors.DuplicateTable,
        errors.DuplicateObject,
        errors.DuplicateSchema,
    )
    advice = ". Give pqrig an empty database that its user owns" if isinstance(error, unfit) else ""
    return RigError(f"cannot use the database: {cause}{advice}")
