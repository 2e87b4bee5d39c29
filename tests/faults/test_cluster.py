"""A head and two worker nodes on loopback."""

import socket
from contextlib import closing

import pytest
from support import graph_of

from citegist import Library
from citegist.store.database import Database


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # Ray's switch for a cluster that stays on loopback. It is read when Ray is imported.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    ray = pytest.importorskip("ray")
    from ray.cluster_utils import Cluster

    assert ray.util.get_node_ip_address() == "127.0.0.1"
    small = {"object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
    started = Cluster(initialize_head=True, head_node_args={"num_cpus": 0, "include_dashboard": False, **small})
    workers = [started.add_node(num_cpus=1, **small) for _ in range(2)]
    yield started, workers
    ray.shutdown()
    started.shutdown()


def results(library):
    library.encode()
    with closing(Database(library.folder)) as database:
        return graph_of(database), list(library.summarize_all()), library.suggest("warm bedrooms", method="dense")


def test_a_cluster_gives_the_local_results_through_a_stop_and_a_lost_node(cluster, examples, tmp_path, monkeypatch):
    started, workers = cluster
    with Library(tmp_path / "local") as local:
        local.add(examples / "library")
        expected = results(local)

    def stop(task, done, total):
        if (task, done) == ("Reading PDFs", 2):
            raise KeyboardInterrupt

    def kill_a_node(task, done, total):
        if (task, done) == ("Reading PDFs", 1):
            started.remove_node(workers[0], allow_graceful=False)

    monkeypatch.setattr("citegist.ingest.writer._BATCH_WEIGHT", 1)
    monkeypatch.setattr("citegist.workers.Worker", lambda: pytest.fail("work was done locally"))
    with Library(ray=started.address, progress=stop) as library, pytest.raises(KeyboardInterrupt):
        library.add(examples / "library")
    with Library(ray=started.address, progress=kill_a_node) as library:
        report = library.add(examples / "library")
        assert (report.failures, report.unchanged, report.read) == ([], 2, 5)
        assert results(library) == expected


def test_an_address_with_no_cluster_is_refused_at_once(cli):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        outcome = cli("sync", "--ray", f"127.0.0.1:{unheard.getsockname()[1]}")
    assert (outcome.status, "No Ray cluster answers" in outcome.err) == (1, True)
