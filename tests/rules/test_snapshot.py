import msgspec
import pytest

from game.bots.match import bot_named, play
from game.content import campaign
from game.content.assets import catalog
from game.content.level import recruit, start_battle
from game.rules.snapshot import Snapshot, digest, restore, snapshot

PARTIES = ("warden", "sapper", "piper"), ("mason", "harpooner", "shade")


@pytest.mark.parametrize("depth", range(9))
@pytest.mark.parametrize("bot", ["random", "novice"])
def test_a_restored_state_is_the_same_in_every_column(depth, bot):
    """Digests cannot show this, since they would miss whatever a snapshot misses."""
    party = [recruit(key, veteran=True) for key in PARTIES[depth % 2]]
    for level in dict.fromkeys(
        campaign.level_at(campaign.chart(depth, depth // 3).at((0, 2, 5)[depth % 3], lane)) for lane in (0, 2)
    ):
        state = start_battle(level, party=party, relics=list(catalog().relics)[depth % 3 :: 3])
        digests = {digest(state)}
        for _ in play(state, bot_named(bot), depth, 12):
            twin = restore(msgspec.json.decode(msgspec.json.encode(snapshot(state)), type=Snapshot), catalog())
            count = state.entities.count
            assert twin.entities.table[:, :count].tolist() == state.entities.table[:, :count].tolist()
            assert twin.occupants.tolist() == state.occupants.tolist()
            assert twin.entities.components() == state.entities.components()
            assert digest(twin) == digest(state) not in digests
            digests.add(digest(state))
