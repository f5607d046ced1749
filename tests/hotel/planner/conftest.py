import pytest


@pytest.fixture(autouse=True)
def no_embedding_model(settings):
    settings.EMBEDDING_MODEL = ""
