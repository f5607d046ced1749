import pytest

from tests.config.running import Install


@pytest.fixture
def install(tmp_path):
    install = Install(tmp_path)
    yield install
    install.close()
