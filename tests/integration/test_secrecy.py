"""Two rounds that differ only in hidden cards must look the same, frame for frame, until those are turned up."""

import pytest

from tests.support.host import practice

FIVE_CARD_MOVES = [(0, "split"), (0, "split"), (0, "hit"), (0, "stand"), (0, "stand"), (0, "stand"), (1, "hit")]
# Ann's pair, bob's cards, the dealer's two, ann's five draws, bob's draw, the dealer's draw.
FIVE_CARD = "10S 10H 5C 4D {hole} 7D {anns} {bobs} {dealers}"
USUAL = {"hole": "6C", "anns": "KC 2C 3C 4C 5D", "bobs": "2H", "dealers": "8S"}


def without_ids(frame):
    frame = {key: value for key, value in frame.items() if key not in ("id", "token", "server_id")}
    if frame["type"] == "state":
        table = frame["table"] | {"round_id": None, "seconds_left": None}
        frame["table"] = table | {"shoe": table["shoe"] | {"commit": None}}
        frame["you"] = frame["you"] and frame["you"] | {"decision": None}
    return frame


def turns_cards_up(frame):
    return any(event["kind"] in ("reveal", "settled") for event in frame.get("events", []))


async def frames_seen(host, rules, deck, moves):
    """Play a round, and return each viewer's frames up to the turning up, and the frame in which it happens."""
    await host.serve(practice(rules=rules, pace=0.001))
    viewers = {"watcher": await host.player("watcher", watch=True)}
    viewers["ann"], viewers["bob"] = players = await host.dealt(deck, "ann", "bob")
    for seat, move in moves:
        await players[seat].do(move, **({"take": False} if move == "insurance" else {}))
    viewers["late player"] = await host.player("cy")
    viewers["late watcher"] = await host.player("di", watch=True)
    await players[1].do("stand")
    seen = {}
    for name, wire in viewers.items():
        shown = await wire.find(turns_cards_up)
        seen[name] = [without_ids(frame) for frame in wire.frames[: wire.frames.index(shown)]]
    return seen, await players[0].finish_round()


@pytest.mark.parametrize(
    ("change", "who_may_tell"),
    [
        ({"hole": "2S", "dealers": "AS"}, set()),
        ({"hole": "9S", "dealers": "QS"}, set()),
        ({"anns": "QD 9C 2S 8H 3H"}, {"ann"}),
        ({"bobs": "AH"}, {"bob"}),
    ],
)
async def test_hidden_draws(host, change, who_may_tell):
    first, first_end = await frames_seen(host, "five-card", FIVE_CARD.format(**USUAL), FIVE_CARD_MOVES)
    second, second_end = await frames_seen(host, "five-card", FIVE_CARD.format(**USUAL | change), FIVE_CARD_MOVES)
    assert {name for name in first if first[name] != second[name]} == who_may_tell
    assert (first_end["dealer"], first_end["seats"]) != (second_end["dealer"], second_end["seats"])


@pytest.mark.parametrize(
    ("rules", "dealers", "moves"),
    [
        ("casino", ["5C AD", "9H AD"], [(0, "insurance"), (1, "insurance"), (0, "stand")]),
        ("pot", ["5C 2D", "AH KD"], [(0, "stand")]),
    ],
)
async def test_the_dealers_face_down_cards(host, rules, dealers, moves):
    (first, first_end), (second, second_end) = [
        await frames_seen(host, rules, f"10S 9S 8H 7H {dealer}", moves) for dealer in dealers
    ]
    assert first == second
    assert first_end["dealer"]["cards"][:2] != second_end["dealer"]["cards"][:2]


async def test_the_seed_is_sent_only_with_the_settlement(host):
    await host.serve()
    ann = await host.player("ann")
    seed = (await ann.play_round())["proof"]["seed"]
    assert [frame["table"]["phase"] for frame in ann.frames if seed in str(frame)] == ["settled"]
