"""The address of a database."""

import psycopg

from pqrig.errors import InputError

_SHAPE = (
    "PQRIG_DATABASE_URL should look like postgresql://user:password@host/name. "
    "In a password, write @ as %40, / as %2F and % as %25"
)


def libpq_url(url: str) -> str:
    """Accepts SQLAlchemy's spelling too."""
    url = url.replace("postgresql+psycopg://", "postgresql://", 1)
    try:
        parts = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        raise InputError(_SHAPE) from None
    # The rest of an unescaped password lands in these, and libpq would repeat it in its error.
    host, port, name = (str(parts.get(part, "")) for part in ("host", "port", "dbname"))
    if ("@" in host and not host.startswith(("/", "@"))) or "@" in name or port.strip("0123456789,"):
        raise InputError(_SHAPE)
    return url
