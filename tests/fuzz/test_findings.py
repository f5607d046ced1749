"""Each kind of request that once got a 500."""

import pytest


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("rooms/", "[" * 5000, "nested too deeply"),
        ("invoices/", "[" * 5000, "JSON"),
        ("colleagues/", '{"username": "ap1", "roles": ["\\ud800"]}', "not a valid choice"),
    ],
    ids=["deep", "deep invoice", "half a character"],
)
def test_an_odd_body_is_refused_with_its_cause(staff, api_as, route, body, cause):
    answer = api_as(staff()).post(f"/api/v1/{route}", body, content_type="application/json")
    assert answer.status_code == 400
    assert cause in answer.json()["error"]["message"]
