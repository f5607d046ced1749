"""A stand-in that answers recall and reflect as a Hindsight server with default settings does.

Such a server consolidates what it is given into observations and mental models, which belong to no document. It
draws on them first, unless the request leaves them out.
"""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

READING = "Freight was usual until the new contract."
MADE = {"id": "made", "text": "This vendor usually bills freight.", "type": "observation", "document_id": None}


def _facts(sources, types):
    stated = [{"id": source, "text": "As retained.", "type": "world", "document_id": source} for source in sources]
    return [fact for fact in (MADE, *stated) if types is None or fact["type"] in types]


def _answer(path, request, sources):
    if path.endswith("/recall"):
        # The answer has a budget of tokens, which here holds one fact.
        return {"results": _facts(sources, request.get("types"))[:1]}
    models = [] if request.get("exclude_mental_models") else [{"id": "model", "text": "Freight is always approved."}]
    text = " ".join([READING, *(model["text"] for model in models)])
    return {"text": text, "based_on": {"memories": _facts(sources, request.get("fact_types")), "mental_models": models}}


@contextmanager
def default_server(sources):
    """Gives its address. Its bank holds these documents."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(_answer(self.path, request, sources)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()
