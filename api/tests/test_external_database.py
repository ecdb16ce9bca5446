"""A database that somebody else runs, where pqrig's user is no superuser."""

import secrets

import psycopg
import pytest
from service_helpers import ok, run_pqrig, running_api, user_environment

from pqrig.errors import InputError, RigError
from pqrig_api.db.urls import libpq_url
from pqrig_api.service import Service
from pqrig_api.settings import ServiceSettings
from pqrig_api.token_secrets import new_secret


@pytest.fixture(scope="module")
def rented(new_database):
    """Call it for the URL of a new database, as the role `tenant`."""
    with psycopg.connect(admin := new_database(), autocommit=True) as connection:
        connection.execute("DROP ROLE IF EXISTS tenant; CREATE ROLE tenant LOGIN")

    def database(create="OWNER tenant", sql=None, **address):
        name = f"rented_{secrets.token_hex(4)}"
        with psycopg.connect(admin, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {create}")
        url = psycopg.conninfo.make_conninfo(admin, user="tenant", dbname=name, **address)
        if sql:
            with psycopg.connect(url) as connection:
                connection.execute(sql)
        return url

    return database


def test_an_owner_serves_backs_up_and_restores_in_the_schema_of_its_url(rented, tmp_path):
    first = rented(sql="CREATE SCHEMA ours", options="-c search_path=ours")
    second = rented(options="-c search_path=ours")
    with running_api(first) as api:
        api.reset()
        row = api.result()
        assert api.sql("SELECT count(*) FROM ours.results") == [(1,)]
    for command, url in (("backup", first), ("restore", second)):
        done = run_pqrig(user_environment(tmp_path, PQRIG_DATABASE_URL=url), command, tmp_path / "backup")
        assert done.returncode == 0, done.stderr
    with running_api(second) as api:
        assert ok(api.anyone.get(f"/results/{row['id']}"))["row"] == row


@pytest.mark.parametrize(
    ("database", "settings", "words"),
    [
        ({"create": ""}, {}, "permission denied for schema public. Give pqrig an empty database"),
        ({"sql": "CREATE TABLE tokens (a int)"}, {}, '"tokens" already exists. Give pqrig an empty database'),
        ({"create": "OWNER tenant ENCODING 'LATIN1' TEMPLATE template0"}, {}, "encoding is LATIN1"),
        ({"options": "-c default_transaction_read_only=on"}, {}, "read-only transaction"),
        ({}, {"grafana_password": new_secret()}, "give it CREATEROLE"),
    ],
)
def test_an_unfit_database_is_explained_in_a_line(rented, database, settings, words):
    service = Service(ServiceSettings(database_url=rented(**database), **settings))
    with pytest.raises(RigError, match=words) as refusal:
        service.prepare()
    service.engine.dispose()
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("password", ["se@cret", "se/cret", "se%cret", "se@cr/et"])
def test_an_unescaped_password_is_explained_and_not_repeated(password):
    with pytest.raises(InputError, match="write @ as %40") as refusal:
        libpq_url(f"postgresql://tenant:{password}@db.invalid/pqrig")
    assert "cret" not in str(refusal.value)
