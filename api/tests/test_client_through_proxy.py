"""What the commands make of a proxy's certificate and of its own answers."""

import datetime
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pqrig.errors import InputError
from pqrig.remote.address import Address, find_service
from pqrig.remote.client import Client, Unreachable


def self_signed(file):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    file.write_bytes(certificate.public_bytes(pem) + secret)
    return file


class StatusOfPath(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(int(self.path.rpartition("/")[2]))
        self.send_header("Location", f"https://moved.invalid{self.path}")
        self.end_headers()


@pytest.fixture
def proxy(tmp_path, monkeypatch):
    file, context = self_signed(tmp_path / "lab.pem"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    with HTTPServer(("127.0.0.1", 0), StatusOfPath) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(address=Address(url=f"https://localhost:{server.server_port}"), context=context)
        server.shutdown()


def test_a_labs_certificate_works_and_its_lapse_is_an_outage(proxy, tmp_path):
    with Client(proxy.address) as client:
        assert client.send("GET", "/200").is_success
        proxy.context.load_cert_chain(self_signed(tmp_path / "other.pem"))
        with pytest.raises(Unreachable, match="not trusted"):
            client.send("GET", "/200")


def test_an_unknown_certificate_is_not_waited_for(proxy, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with Client(proxy.address, patience=60) as client, pytest.raises(InputError, match="SSL_CERT_FILE can"):
        client.send("GET", "/200")
    monkeypatch.setenv("SSL_CERT_FILE", "missing.pem")
    with pytest.raises(InputError, match=r"SSL_CERT_FILE, missing\.pem"):
        Client(proxy.address)


@pytest.mark.parametrize(
    ("status", "words"), [(301, "points to https://moved.invalid. Check"), (413, "Raise the limit")]
)
def test_a_proxys_refusal_says_what_to_mend(proxy, status, words):
    with Client(proxy.address) as client, pytest.raises(InputError, match=words):
        client.send("GET", f"/{status}")


def test_slips_in_the_address_are_forgiven_or_named(api, monkeypatch):
    monkeypatch.setenv("PQRIG_TOKEN", api.secrets["ci"])
    for url, words in [
        (f"{api.url}/api/v1/", "this is for admin tokens"),
        (api.url.replace("http", "https"), "does not speak TLS"),
        (f"{api.url}/api", "Check PQRIG_URL"),
        (f"{api.url}/farm", "Check PQRIG_URL"),
    ]:
        monkeypatch.setenv("PQRIG_URL", url)
        with Client(find_service()) as client, pytest.raises(InputError, match=words):
            client.send("GET", "/tokens")
