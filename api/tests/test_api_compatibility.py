"""What a release has promised keeps holding: its routes and fields, and the data that it stored.

The files in released/ are records. Add to them at a release, and never take from them. Run as a script, with
runner/tests on PYTHONPATH, this prints the current contract.
"""

from pathlib import Path

import psycopg
from service_helpers import ScriptedRunner, http_client, ok, running_api

from pqrig_api.app import openapi_schema
from pqrig_api.db.connection import migrate, open_engine

RELEASED = Path(__file__).with_name("released")


def contract():
    """One line for each route with its parameters, and one for each model with its fields."""
    schema = openapi_schema()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            names = [parameter["name"] for parameter in operation.get("parameters", ())]
            yield f"{method.upper()} {path} {operation['operationId']}: {' '.join(names)}".rstrip()
    for name, model in schema["components"]["schemas"].items():
        plain = name.removesuffix("-Input").removesuffix("-Output")
        yield f"{plain}: {' '.join(model.get('properties', ()))}"


def promises(lines):
    return {
        (owner, name)
        for owner, _, names in (line.partition(":") for line in lines)
        for name in ("", *names.split())
    }


def test_no_released_route_parameter_or_field_is_gone():
    assert promises((RELEASED / "api-v1.txt").read_text().splitlines()) - promises(contract()) == set()


def test_data_stored_at_revision_0002_opens_and_its_queue_goes_on(new_database):
    url = new_database()
    engine = open_engine(url)
    migrate(engine, "0002")
    engine.dispose()
    with psycopg.connect(url) as connection:
        connection.execute((RELEASED / "database-0002.sql").read_bytes())
    with running_api(url) as api:
        (row,) = ok(api.anyone.get("/results?scheme=stored"))["items"]
        assert (row["sign_cycles"], row["commit"]) == (12_345, "abc")
        assert ok(api.anyone.get("/results?submitter=ci&status=passed"))["items"] == [row]
        assert ok(api.anyone.get(f"/results/{row['id']}"))["report"]["status"] == "passed"
        assert ok(api.anyone.get(f"/results/{row['id']}/profile"))["symbols"][0]["name"] == "crypto_sign"
        runner = ScriptedRunner(http_client(api.url, "the runner of revision 0002"))
        assert runner.claim()["label"] == "stored/ref -DN=2"
        assert runner.source().files == {"api.h": b"#define N_MAX 2\n"}
        runner.finish()
        assert [row["knob_value"] for row in ok(api.anyone.get("/results?scheme=stored"))["items"]] == [2, 1]


if __name__ == "__main__":
    print(*sorted(set(contract())), sep="\n")
