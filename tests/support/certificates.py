"""A self-signed certificate, for servers that the tests start."""

import subprocess

from tests.support.programs import require_program


def make_certificate(folder, name="IP:127.0.0.1"):
    """The paths of the certificate and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = [require_program("openssl"), "req", "-x509", "-nodes", "-subj", "/CN=test"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    command += ["-addext", f"subjectAltName={name}", "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
