"""A Phoenix server for the length of a `with` block. Its gRPC port binds every interface."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import httpx


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def wait_for(ready):
    for _ in range(300):
        try:
            if ready():
                return
        except httpx.TransportError:
            pass
        time.sleep(1)
    raise TimeoutError("Phoenix did not answer")


def wait_for_spans(url, count):
    """Gives the address that lists them."""
    spans = f"{url}/v1/projects/default/spans"
    wait_for(lambda: len(httpx.get(spans).json()["data"]) >= count)
    return spans


@contextmanager
def phoenix():
    """Gives the server's URL, once it answers."""
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        settings = {
            "PHOENIX_HOST": "127.0.0.1",
            "PHOENIX_PORT": port,
            "PHOENIX_GRPC_PORT": free_port(),
            "PHOENIX_WORKING_DIR": folder,
            "PHOENIX_TELEMETRY_ENABLED": "false",
            "PHOENIX_ALLOW_EXTERNAL_RESOURCES": "false",
        }
        server = subprocess.Popen([sys.executable, "-m", "phoenix.server.main", "serve"], env={**os.environ, **settings})
        try:
            url = f"http://127.0.0.1:{port}"
            wait_for(lambda: httpx.get(f"{url}/healthz").is_success)
            yield url
        finally:
            server.terminate()
            server.wait()
