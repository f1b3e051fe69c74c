import pytest

from tests.support.hosts import Host


@pytest.fixture
def host(site, browser):
    served = Host(site)
    yield served
    for context in browser.contexts:  # first, or a page would log the loss of its server
        context.close()
    served.stop()
