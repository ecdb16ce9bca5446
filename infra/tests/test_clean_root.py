"""The images' steps and the services' commands, each with only its own user and volumes. Needs root."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import httpx
import psycopg
import pytest
from clean_root import build_stages
from rig_helpers import TOY, json_lines, pqrig
from service_helpers import eventually
from test_compose import SERVICES, under_the_profile

from pqrig_api.local.postgres import program


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


@pytest.mark.slow
def test_the_compose_services_measure_a_submission(tmp_path):
    stages, api_port, database_port = build_stages(tmp_path), free_port(), free_port()
    url = f"http://127.0.0.1:{api_port}"
    (tmp_path / "hosts").write_text("127.0.0.1 localhost database api\n")

    def words(name, command=None):
        service = SERVICES[name]
        stage, mounts = stages[service["build"]["target"]], ["--ro-bind", tmp_path / "hosts", "/etc/hosts"]
        for volume, place, *mode in (entry.split(":") for entry in service["volumes"] if entry[0] != "/"):
            if not (tmp_path / volume).exists():  # Docker fills a new volume from the image, owner included
                subprocess.run(["cp", "-a", stage.root / place.lstrip("/"), tmp_path / volume], check=True)
            mounts += ["--ro-bind" if mode else "--bind", tmp_path / volume, place]
        variables = service.get("environment", {}) | {
            "PQRIG_URL": url,
            "PGPORT": database_port,
            "PQRIG_QUEUE_BUNDLED": "false",
        }
        command = [
            word.replace("8400", api_port).replace("0.0.0.0", "127.0.0.1")
            for word in command or service.get("command") or stage.command
        ]
        return stage.words(command, *mounts, environment=variables)

    def healthy(name):
        return subprocess.run(words(name, stages[name].healthcheck), capture_output=True).returncode == 0

    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)

        subprocess.run(words("secrets"), check=True)
        # This machine's PostgreSQL stands in for the image, with the same user, password and authentication.
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # only root may enter tmp_path
        shutil.copy(tmp_path / "database-secrets/password", data)
        shutil.chown(data, "nobody")
        as_nobody = {"user": "nobody", "cwd": data}
        subprocess.run(
            [program("initdb"), "-D", "d", "-U", "pqrig", "--pwfile=password", "-A", "scram-sha-256", "-N"],
            check=True,
            **as_nobody,
        )
        subprocess.run(
            [program("postgres"), "--single", "-D", "d", "postgres"],
            input=b"CREATE DATABASE pqrig",
            check=True,
            **as_nobody,
        )
        start(
            [program("postgres"), "-D", "d", "-p", database_port, "-h", "127.0.0.1", "-k", data], **as_nobody
        )
        eventually(
            lambda: (
                subprocess.run([program("pg_isready"), "-qh", "127.0.0.1", "-p", database_port]).returncode
                == 0
            )
        )

        start(words("api"))
        eventually(lambda: healthy("api"), pause=1)
        assert '<div id="dashboard"' in httpx.get(url, trust_env=False).text, (
            "the image must hold the dashboard"
        )
        assert not healthy("runner")
        start(words("runner"), preexec_fn=under_the_profile())
        eventually(lambda: healthy("runner"), pause=1)

        token = (tmp_path / "api-secrets/admin-token").read_text()
        done = pqrig(
            "submit", TOY, "--wait", "--json", env=os.environ | {"PQRIG_URL": url, "PQRIG_TOKEN": token}
        )
        assert json_lines(done)[0]["status"] == "passed"

        password = (tmp_path / "grafana-secrets/database-password").read_text()
        with psycopg.connect(
            f"postgresql://pqrig_grafana:{password}@127.0.0.1:{database_port}/pqrig"
        ) as grafana:
            assert grafana.execute("SELECT build FROM grafana.results").fetchall() == [("tests/toy",)]
        subprocess.run(words("api", ["pqrig", "backup", "/tmp/pqrig.backup"]), check=True)
        boards = subprocess.run(words("board-runner"), capture_output=True, text=True, timeout=120)
        assert boards.returncode == 2 and "knows no board" in boards.stderr
