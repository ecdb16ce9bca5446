"""Tokens, of which only digests are kept, and what each may see."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, or_, select, true
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from pqrig.remote.messages import Role
from pqrig_api.db.tables import Cohort, Result, Submission, Token, now
from pqrig_api.problems import Conflict, NotFound, Unauthenticated
from pqrig_api.token_secrets import digest_secret


def authenticate(session: Session, secret: str) -> Token:
    return _valid(session, digest_secret(secret))


def confirm(session: Session, token: Token | None) -> None:
    """For a request that lasts: its token may have been revoked since it began."""
    if token:
        _valid(session, token.digest)


def _valid(session: Session, digest: str) -> Token:
    token = session.scalar(select(Token).where(Token.digest == digest, Token.revoked_at.is_(None)))
    if token is None:
        raise Unauthenticated("the token is unknown or revoked")
    return token


def create(session: Session, name: str, role: Role, secret: str) -> Token:
    statement = (
        insert(Token).values(name=name, role=role, digest=digest_secret(secret)).on_conflict_do_nothing()
    )
    token: Token | None = session.scalar(statement.returning(Token))
    if token is None:
        raise Conflict(f"a token named {name} exists; choose another name, or rotate that one")
    return token


def ensure(session: Session, name: str, role: Role, secret: str) -> None:
    """Installs a token that the settings give."""
    values = {"role": role, "digest": digest_secret(secret), "revoked_at": None}
    statement = insert(Token).values(name=name, **values)
    session.execute(statement.on_conflict_do_update(index_elements=[Token.name], set_=values))


def listed(session: Session) -> Sequence[Token]:
    return session.scalars(select(Token).order_by(Token.created_at)).all()


def find(session: Session, token_id: str) -> Token:
    if token := session.get(Token, token_id):
        return token
    raise NotFound("there is no such token")


def revoke(token: Token) -> None:
    token.revoked_at = token.revoked_at or now()


def rotate(token: Token, secret: str) -> None:
    token.digest, token.revoked_at = digest_secret(secret), None


def visible(table: type[Result | Cohort | Submission], viewer: Token | None) -> ColumnElement[bool]:
    """The one rule of privacy. Every query that reaches a caller includes it."""
    if viewer is None:
        return ~table.private
    return true() if viewer.role == "admin" else or_(~table.private, table.token_id == viewer.id)
