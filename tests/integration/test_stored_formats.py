"""What users stored in each format version still opens, whole. The files in tests/data are never made again."""

import shutil
from pathlib import Path

from bj_client.player.profile import Profile

VERSION_1 = Path(__file__).parents[1] / "data" / "version-1"


async def test_a_version_1_ledger_opens_with_a_version_1_token(host, tmp_path):
    db = shutil.copy(VERSION_1 / "ledger.sqlite", tmp_path)
    await host.serve({"name": "pot", "rules": "pot", "dealer_cash": 1000}, db=db)
    ann = await host.connect()
    key = Profile(VERSION_1 / "profile.json").key((await ann.do("about"))["server_id"], "ann")
    await ann.hello("ann", token=key.token)
    assert (ann.welcome["cash"], len((await ann.do("history"))["rounds"])) == (10_500, 2)
    assert (await ann.join("pot"))["table"]["dealer"]["cash"] == 99_500


def test_a_version_1_history_verifies(command):
    status, output, _ = command("bj-lab", "verify", VERSION_1 / "history.jsonl")
    assert (status, "2 lines: 2 proved" in output) == (0, True)
