"""Fuzz the API of a throw-away demo, as an administrator and as a guest. Any 5xx fails.

No worker runs, and the database is deleted afterwards, so the webhook addresses that are invented are never contacted.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from config.postgres.server import Server
from config.processes import python
from tests.config.running import Install, wait_for
from tests.fuzz import target
from tests.fuzz.edges import Edges


@contextmanager
def serving(install, log):
    try:
        with Server(install.home / "postgres", settings={"fsync": "off"}).running(), log.open("w") as file:
            os.environ["FUZZ_ORIGIN"] = f"http://127.0.0.1:{install.port}"
            os.environ["FUZZ_TOKEN"] = install.token("fuzzer", "admin", "--demo")
            command = python("config.cli", "serve", "--demo", f"--port={install.port}")
            with subprocess.Popen(command, env=install.env, stdout=file, stderr=file) as server:
                try:
                    wait_for(lambda: install.get("health/")[0])
                    yield
                finally:
                    server.terminate()
    finally:
        shutil.rmtree(install.home)


def extremes(schema, paths):
    edges = Edges(schema)
    edges.run(sorted(paths, key=lambda path: (path.count("/"), path)))
    edges.read_back(paths)
    print(f"Extreme values: {edges.statuses.total()} requests, answered {dict(sorted(edges.statuses.items()))}")
    for operation, requests in edges.faults.items():
        print(f"{operation} failed {len(requests)} times, as with", *requests[:3], sep="\n  ")
    sys.stdout.flush()
    return not edges.faults and not edges.statuses[401]


def schemathesis(install, paths, options):
    command = python("schemathesis.cli", "run", f"{install.api}schema/", f"--url={os.environ['FUZZ_ORIGIN']}")
    command += ["--checks=not_a_server_error", "--phases=examples,coverage,fuzzing", "--continue-on-failure"]
    command += [f"--max-examples={options.examples}", f"--seed={options.seed}", "--no-shrink", "--max-redirects=0"]
    command += ["--suppress-health-check=all", "--warnings=off", "--request-timeout=120"]
    command += [f"--include-path={path}" for path in paths]
    env = install.env | {name: os.environ[name] for name in ("FUZZ_ORIGIN", "FUZZ_TOKEN")}
    env |= {"SCHEMATHESIS_HOOKS": "tests.fuzz.hooks", "NO_PROXY": "*", "no_proxy": "*"}
    return subprocess.run(command, env=env, cwd=install.folder).returncode == 0


def exceptions_in(log):
    entries = (json.loads(line) for line in log.read_text().split("\n") if line.startswith("{"))
    return Counter(entry["exception"].splitlines()[-1][:200] for entry in entries if "exception" in entry)


def fuzz(install, options):
    schema = target.admin().get("/api/v1/schema/", headers={"Accept": "application/json"}).json()
    target.furnish(schema)
    # Health rightly answers 503, with no worker.
    paths = [path for path in schema["paths"] if re.search(options.only, path) and not path.endswith("/health/")]
    # The guest goes first: the administrator will end and erase every stay.
    passed = True
    for group in ([path for path in paths if "/chat/" in path], [path for path in paths if "/chat/" not in path]):
        if group and options.skip != "extremes":
            passed &= extremes(schema, group)
        if group and options.skip != "schemathesis":
            passed &= schemathesis(install, group, options)
    target.admin().get("/api/v1/tokens/").raise_for_status()  # or it has been trying a locked door
    return passed


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("--examples", type=int, default=25, help="Schemathesis's cases for each operation.")
    parser.add_argument("--skip", choices=["extremes", "schemathesis"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="A regular expression that paths must match.")
    options = parser.parse_args()
    install = Install(Path(tempfile.mkdtemp(prefix="backdesk-fuzz-")))
    log = install.folder / "web.log"
    print(f"The server's log is {log}, which is kept if anything fails", flush=True)
    with serving(install, log):
        passed = fuzz(install, options)
    for exception, count in exceptions_in(log).most_common():
        print(f"{count} × {exception}")
    if not passed:
        return 1
    shutil.rmtree(install.folder)
    print("No request was answered with a server error.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
