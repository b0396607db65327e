import asyncio

import pytest

from bj_client.screen.key_guard import REPEAT_SECONDS, KeyGuard


async def answers(presses):
    """Press keys at the given times after a question, each answer bringing a new one, and return those let through."""
    now, accepted = 100.0, []
    guard = KeyGuard(lambda: now)
    guard.new_question()
    for place, (at, key) in enumerate(presses):
        now = 100 + at
        guard.see(key)
        guard.let_through(lambda at=at: (accepted.append(at), guard.new_question()))
        if place + 1 == len(presses) or presses[place + 1][0] - at > REPEAT_SECONDS:
            await timers_set_so_far()
    return accepted


async def timers_set_so_far():
    done = asyncio.Event()
    asyncio.get_running_loop().call_later(REPEAT_SECONDS + 0.02, done.set)
    await done.wait()


@pytest.mark.parametrize(
    ("presses", "accepted"),
    [
        pytest.param([(1, "h"), (1.03, "h")], [1], id="bounced"),
        pytest.param([(1, "h"), *[(1.5 + n / 30, "h") for n in range(60)]], [1], id="held"),
        pytest.param([(0.1, "s")], [], id="late for the last question"),
        pytest.param([(1, "h"), (1.5, "h"), (1.9, "s")], [1, 1.5, 1.9], id="quick but meant"),
    ],
)
async def test_only_fresh_presses_answer(presses, accepted):
    assert await answers(presses) == accepted
