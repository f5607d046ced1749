from tests.llm.fixtures import groq  # noqa: F401
