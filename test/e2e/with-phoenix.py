"""Usage: with-phoenix.py FOLDER SPANS COMMAND...

Runs the command beside a Phoenix server, waits for that many spans, and saves Phoenix's exports in the folder.
Phoenix's gRPC port binds every interface, so run this in a network namespace of its own.
"""

import os
import subprocess
import sys
from pathlib import Path

import httpx
from phoenix.client import Client
from phoenix_server import phoenix, wait_for_spans

folder, expected, command = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]

with phoenix() as url:
    subprocess.run(command, env={**os.environ, "KYA_OTLP_EXPORT_ENDPOINT": url}, check=True)
    (folder / "rest.json").write_bytes(httpx.get(wait_for_spans(url, expected)).content)
    Client(base_url=url).spans.get_spans_dataframe(project_identifier="default").to_parquet(folder / "frame.parquet")
