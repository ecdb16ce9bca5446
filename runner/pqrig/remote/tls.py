"""Whose certificates a client believes, and what it says of one that it does not."""

import os
import ssl

import httpx

from pqrig.errors import InputError


def trusted_authorities() -> ssl.SSLContext:
    """Those in SSL_CERT_FILE, or else the public ones and the system's, where a lab installs its own."""
    file = os.environ.get("SSL_CERT_FILE")
    try:
        context = httpx.create_ssl_context()
    except OSError as error:
        raise InputError(f"cannot read certificates from SSL_CERT_FILE, {file}: {error.strerror}") from error
    if not file:
        context.load_default_certs()
    return context


def complaint(error: BaseException | None) -> str | None:
    """What to mend, if a connection failed for a reason that waiting does not cure."""
    while error and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    if isinstance(error, ssl.SSLCertVerificationError):
        problem = error.verify_message.rstrip(".")
        return f"its certificate is not trusted ({problem}). SSL_CERT_FILE can name your own authority's"
    if isinstance(error, ssl.SSLError) and error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
        return "it does not speak TLS. Should PQRIG_URL begin with http://?"
    return None
