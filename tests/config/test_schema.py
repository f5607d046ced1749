import json

from django.core.management import call_command


def test_the_schema_is_valid_has_no_warning_and_gives_an_example_of_every_json_body(tmp_path):
    file = tmp_path / "openapi.json"
    call_command("spectacular", "--fail-on-warn", "--validate", "--format=openapi-json", f"--file={file}")
    bodies = {
        f"{method} {path}": body
        for path, operations in json.loads(file.read_text())["paths"].items()
        for method, operation in operations.items()
        if (body := operation.get("requestBody", {}).get("content", {}).get("application/json"))
    }
    assert "post /api/v1/invoices/" in bodies
    assert [name for name, body in bodies.items() if not body.get("examples")] == []
    assert list(json.loads(file.read_text())["components"]["securitySchemes"]) == ["staffToken", "guestToken"]
