import pytest
from support.files import furnish, stick  # noqa: F401


@pytest.fixture(autouse=True)
def furnished(home):
    furnish(home)
