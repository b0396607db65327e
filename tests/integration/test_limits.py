"""Each limit refuses quickly and clearly, and nobody else is the worse for it."""

import asyncio
import json
import socket
import ssl

import pytest
import trustme
from websockets.exceptions import InvalidStatus

from bj_client import ConnectionLost, connect
from tests.support.host import table


async def stop_reading(host, name):
    """Return a watcher whose socket takes in almost nothing more."""
    tiny = socket.socket()
    tiny.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    tiny.connect(("127.0.0.1", int(host.port)))
    wire = await host.connect(sock=tiny)
    await wire.hello(name)
    await wire.join("t", watch=True)
    wire.socket.transport.pause_reading()
    return wire


async def status_of(host, **options):
    with pytest.raises(InvalidStatus) as refusal:
        await host.connect(**options)
    return refusal.value.response.status_code


async def test_a_class_of_forty_behind_one_address_meets_no_limit(host):
    await host.serve(*(table(name=f"t{n}") for n in range(8)), password="right")

    async def pupil(number):
        wire = await host.connect()
        for typo in ("rihgt", "Right"):
            assert await wire.refused("hello", name=f"p{number}", password=typo) == "wrong_password"
        await wire.hello(f"p{number}", password="right")
        await wire.do("create_table", name=f"own{number}", practice_cash=100)
        await wire.join(f"t{number % 8}")
        return await wire.do("chat", text="here")

    assert len(await asyncio.gather(*map(pupil, range(40)))) == 40


async def test_a_frame_over_the_limit_closes_the_connection(host):
    await host.serve()
    wire = await host.connect()
    await wire.socket.send(" " * 16384)
    assert (await wire.next())["code"] == "bad_message"
    await wire.socket.send(" " * 16385)
    assert await wire.close_code() == 1009


async def test_frames_of_every_size_arrive_whole(host):
    await host.serve(table(rules="pot"), no_limits=True, cash=10_000)
    ann = await host.player("ann")
    for size in range(70, 90):
        assert (await ann.do("chat", text="x" * size))["text"] == "x" * size
    for number in range(99):
        await ann.do("create_table", name=f"{number:032}")
        await host.player(f"{'𠀀' * 18}{number}", at=f"{number:032}")
    await ann.socket.send('{"type": "list_tables"}')
    assert len(await ann.socket.recv(decode=False)) > 2**16


async def test_too_many_requests_are_refused_and_a_flood_is_closed(host):
    await host.serve(limits={"requests_per_second": 1})
    wire = await host.connect()
    wire.socket.protocol.send_text(b"{}")
    for number in range(200):
        wire.socket.protocol.send_text(json.dumps({"type": "about", "id": number}).encode())
    wire.socket.send_data()
    assert await wire.close_code() == 1008
    assert any(frame.get("code") == "rate_limited" and "id" in frame for frame in wire.frames)


async def test_chat_has_a_rate_of_its_own(host):
    await host.serve(limits={"chats_per_minute": 1})
    ann = await host.player("ann")
    await ann.do("chat", text="one")
    assert await ann.refused("chat", text="two") == "rate_limited"
    await ann.do("bet", amount=100)


@pytest.mark.parametrize(("limit", "status"), [("connections_per_address", 429), ("connections", 503)])
async def test_connections(host, limit, status):
    await host.serve(limits={limit: 2})
    first, second = await host.player("ann"), await host.player("bob")
    assert await status_of(host) == status
    await first.socket.close()
    await second.event("dropped")
    await host.guest("cy")


async def test_behind_a_trusted_proxy_the_forwarded_address_counts(host):
    await host.serve(limits={"connections_per_address": 1}, trusted_proxies=["127.0.0.0/8"])
    await host.connect(additional_headers={"X-Forwarded-For": "192.0.2.1"})
    await host.connect(additional_headers={"X-Forwarded-For": "2001:db8::1"})
    assert await status_of(host, additional_headers={"X-Forwarded-For": "192.0.2.7, 192.0.2.1"}) == 429
    assert await status_of(host, additional_headers={"X-Forwarded-For": "2001:db8::2"}) == 429


async def test_a_stranger_cannot_claim_another_address(host):
    await host.serve(limits={"connections_per_address": 1})
    await host.connect()
    assert await status_of(host, additional_headers={"X-Forwarded-For": "192.0.2.1"}) == 429


@pytest.mark.parametrize("limit", ["new_accounts_per_hour", "accounts"])
async def test_new_accounts(host, limit):
    await host.serve(limits={limit: 1})
    ann = await host.guest("ann")
    assert await (await host.connect()).refused("hello", name="bob") == "limit_reached"
    await host.return_of(ann)


async def test_guessing_passwords_is_stopped_across_connections(host):
    await host.serve(limits={"wrong_passwords_per_hour": 2}, password="right")
    codes = [await (await host.connect()).refused("hello", name="a", password=guess) for guess in ("1", "2", "right")]
    assert codes == ["wrong_password", "wrong_password", "rate_limited"]


async def test_a_connection_that_never_says_hello_is_closed(host):
    await host.serve(limits={"hello_seconds": 1})
    assert await (await host.connect()).close_code() == 1008


@pytest.mark.parametrize(
    ("limits", "allowed"), [({"tables": 3}, 2), ({"tables_per_player": 1}, 1), ({"tables_per_player": 0}, 0)]
)
async def test_tables(host, limits, allowed):
    await host.serve(limits=limits)
    ann = await host.guest("ann")
    for number in range(allowed):
        await ann.do("create_table", name=f"t{number}", practice_cash=100)
    assert await ann.refused("create_table", name="more", practice_cash=100) == "limit_reached"


async def test_watchers(host):
    await host.serve(limits={"watchers_per_table": 1})
    await host.player("ann", watch=True)
    bob = await host.guest("bob")
    assert await bob.refused("join", table="t", watch=True) == "limit_reached"
    await bob.join("t")


@pytest.mark.parametrize("own_process", [False, True], ids=["asyncio", "uvloop"])
async def test_a_reader_that_stops_is_dropped_even_with_no_limits_and_the_others_play_on(host, tmp_path, own_process):
    if own_process:
        (tmp_path / "bj.toml").write_text('tables = [{name = "t", pace = 0}]\nlimits = {write_buffer_bytes = 16384}')
        await host.start_server("--config", tmp_path / "bj.toml", "--no-limits")
    else:
        await host.serve(limits={"write_buffer_bytes": 16384}, no_limits=True)
    await stop_reading(host, "sleeper")
    ann = await host.player("ann")
    while (await ann.do("list_tables"))["tables"][0]["watchers"]:
        for _ in range(50):
            await ann.do("chat", text="😴" * 300)
    assert (await ann.play_round())["phase"] == "settled"


async def test_shutdown_does_not_wait_for_a_reader_that_has_stopped(host):
    await host.serve(limits={"write_buffer_bytes": 10**9}, no_limits=True)
    await stop_reading(host, "sleeper")
    ann = await host.player("ann")
    for _ in range(4000):
        await ann.do("chat", text="😴" * 300)
    await asyncio.wait_for(host.stop(), 30)
    assert await ann.close_code() == 1001


async def test_web_pages_are_refused_unless_listed(host):
    await host.serve(origins=["https://friend.example"])
    assert await status_of(host, origin="https://stranger.example") == 403
    assert (await (await host.connect(origin="https://friend.example")).do("about"))["version"] == 1


async def test_healthz(host):
    await host.serve()
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


async def test_tls_with_a_private_certificate(host, tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    await host.serve(tls_cert=tmp_path / "cert.pem", tls_key=tmp_path / "key.pem")
    with pytest.raises(ConnectionLost, match=r"not trusted.*--trust") as lost:
        await connect(host.url).__aenter__()
    assert not lost.value.may_retry
    wire = await host.connect(ssl=ssl.create_default_context(cafile=tmp_path / "ca.pem"))
    assert (await wire.do("about"))["version"] == 1
    status, output, _ = await host.run("bj-client", host.url, "--name", "a", "--trust", tmp_path / "ca.pem")
    assert (status, output.splitlines()[-1]) == (0, "You leave with $100.")
