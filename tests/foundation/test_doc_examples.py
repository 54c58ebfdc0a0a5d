import re
import subprocess
from pathlib import Path

from tests.support.programs import require_program
from tests.support.runs import get, history

DOCS = Path(__file__).parents[2] / "docs"


def test_the_curl_lines_of_the_manual_work(server):
    require_program("curl")
    text = (DOCS / "api.md").read_text() + (DOCS / "data.md").read_text()
    blocks = re.findall(r"```sh\n(curl .*?)```", text, re.DOTALL)
    script = "".join(blocks).replace("curl ", "curl --fail --noproxy '*' ")

    done = subprocess.run(
        ["sh", "-ec", script], env=server.client_environment(), capture_output=True
    )

    assert done.returncode == 0, done.stderr
    assert history(server, branch="main")["commits"] == ["9f2c1e7"]
    assert get(server, "/projects")["items"][0]["main_branch"] == "trunk"
