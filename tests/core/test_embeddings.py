from threading import Event

import pytest

from core import embeddings
from core.embeddings import State


def test_a_download_never_holds_up_a_caller_and_its_failure_is_reported(settings, tmp_path, monkeypatch):
    settings.EMBEDDING_FOLDER, settings.EMBEDDING_DOWNLOAD = tmp_path / "empty", True
    may_fail, settled = Event(), Event()
    settle = embeddings._Loader._settle
    monkeypatch.setattr(embeddings._Loader, "_open", lambda *_, download: may_fail.wait(10) and None)
    monkeypatch.setattr(embeddings._Loader, "_settle", lambda loader: (settle(loader), settled.set()))
    assert embeddings.status().state is State.IDLE
    assert (embeddings.embed(["towels"]), embeddings.status().state) == (None, State.FETCHING)
    may_fail.set()
    assert settled.wait(10)
    assert (embeddings.embed(["towels"]), embeddings.status().state) == (None, State.UNAVAILABLE)


@pytest.mark.parametrize(("query", "best"), [("delivries", 0), ("送货时间", 1)])
def test_ngrams_forgive_slips_and_read_any_script(query, best):
    scores = embeddings.ngram_scores(query, ["They deliver on Mondays.", "他们周一送货。", "The gate code is 12."])
    assert (scores.index(max(scores)), scores[2]) == (best, 0)
