import pytest


@pytest.fixture(scope="package")
def client():
    from benchmarks.dask_cluster import local_client

    with local_client(2) as client:
        yield client
