import copy

import pytest

from tests.simulation.auditor import Auditor
from tests.simulation.crowd import simulate
from tests.support.host import table


@pytest.mark.parametrize("seed", [1, 2])
async def test_an_unruly_crowd_loses_no_chip_sees_no_secret_and_stops_no_table(host, tmp_path, seed):
    auditor = await simulate(tmp_path / "l.db", seed, clients=12, rounds=40)
    assert {"dropped", "returned", "timeout", "left"} <= set(auditor.seen)


@pytest.mark.parametrize(
    "spoil",
    [lambda table: table["dealer"]["cards"].__setitem__(0, "AS"), lambda table: table.update(pot=table["pot"] + 1)],
)
async def test_the_auditor_notices_a_leak_or_a_stray_chip(host, spoil):
    await host.serve(table(rules="pot"))
    ann = await host.player("ann")
    state = await ann.do("bet", amount=100)
    rules = {"t": ann.frames[1]["settings"]["rules"]}
    Auditor(rules).follow(copy.deepcopy(state))
    spoil(state["table"])
    with pytest.raises(AssertionError):
        Auditor(rules).follow(state)
