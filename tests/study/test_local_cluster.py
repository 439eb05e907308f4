"""The cluster that a study starts for itself serves that study alone."""

import asyncio
import http.client

import pytest
from distributed import Security, rpc

from pinchpoint.study.cluster import connect


@pytest.fixture(scope="module")
def client():
    with connect(None, {"desktop"}, 1) as client:
        yield client


@pytest.fixture(params=["scheduler", "worker"])
def node(request, client):
    return client.cluster.scheduler if request.param == "scheduler" else client.cluster.workers[0]


def identity_of(address, patience_s=1, **connection):
    """Dask answers a refusal by trying again until its patience ends."""

    async def ask():
        async with rpc(address, connection_args=connection, timeout=patience_s) as remote:
            return await remote.identity()

    return asyncio.run(ask())


def test_it_answers_the_holder_of_its_key(client, node):
    ours = client.security.get_connection_args("client")
    assert identity_of(node.address, patience_s=60, **ours)["id"] == node.id
    assert client.submit(abs, -1).result() == 1


def test_it_refuses_a_plain_connection(node):
    with pytest.raises(OSError):
        identity_of(node.address.replace("tls://", "tcp://"))


def test_it_refuses_whoever_trusts_it_but_has_another_key(client, node):
    other = Security.temporary()
    other.tls_ca_file = client.security.tls_ca_file
    with pytest.raises(OSError):
        identity_of(node.address, **other.get_connection_args("client"))


def test_its_web_port_serves_nothing(node):
    web = http.client.HTTPConnection(node.http_server.address, node.http_server.port, timeout=60)
    web.request("GET", "/health")
    assert (web.host, web.getresponse().status) == ("127.0.0.1", 404)
    web.close()
