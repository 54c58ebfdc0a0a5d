"""A server in a scratch folder, with a recording played into it."""

import os
import sys
import tempfile
import threading
import time
import webbrowser
from pathlib import Path

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import local_address
from kernelwatch_app.access import admin_token, sign_in_link
from kernelwatch_app.foundation.settings import Settings, load_settings
from kernelwatch_cli.demo.recording import Recording
from kernelwatch_cli.demo.replay import replay
from kernelwatch_cli.server_process import serve_until_stopped


def show(recording: Recording, *, port: int, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="kernelwatch-demo-") as scratch:
        # The user's own settings could lead the recording into a real database.
        for name in [name for name in os.environ if name.upper().startswith("KERNELWATCH_")]:
            del os.environ[name]
        os.environ["KERNELWATCH_DATA"] = os.environ["KERNELWATCH_LOCK_DIR"] = scratch
        settings = load_settings(
            data=Path(scratch), port=port, banner=recording.label, log_level="warning"
        )
        player = threading.Thread(
            target=_play, args=(recording, settings, open_browser), daemon=True
        )
        player.start()
        serve_until_stopped(settings, [["--cpu"]])


def _play(recording: Recording, settings: Settings, open_browser: bool) -> None:
    while (address := local_address()) is None:
        time.sleep(0.05)
    token = admin_token(settings)
    try:
        with Client(address, token) as client:
            replay(client, recording)
    except KernelwatchError as error:
        print(f"error: the replay stopped: {error}", file=sys.stderr)
        return
    print(f"The demo is ready. {recording.label}", flush=True)
    if open_browser:
        webbrowser.open(sign_in_link(token, address))
