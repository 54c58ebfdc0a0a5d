import pytest

from tests.browser import scenery
from tests.support.browser import chromium, visit
from tests.support.servers import Server


@pytest.fixture(scope="package")
def browser():
    """Playwright holds the thread's event loop, so it must not outlive these tests."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def scene(tmp_path_factory):
    """A server with the scenery in it. A test that changes it leaves it as it was."""
    with Server(tmp_path_factory.mktemp("scene")) as server:
        scene = scenery.build(server)
        scene.server = server
        yield scene


@pytest.fixture
def page(browser, scene):
    """Signed in as the admin."""
    permissions = ["clipboard-read", "clipboard-write"]
    with visit(browser, scene.server.url, scene.server.token, permissions=permissions) as page:
        yield page
