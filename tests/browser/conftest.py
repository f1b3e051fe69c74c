import pytest

from tests.support.hosts import Host


@pytest.fixture
def host(site):
    served = Host(site)
    yield served
    served.stop()
