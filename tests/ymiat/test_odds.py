import json
from io import StringIO

import icepool
import pytest
from django.core.management import call_command

from games.ymiat.rules import d20
from games.ymiat.rules.d20 import Kind


@pytest.mark.parametrize("kind", [Kind.CHECK, Kind.ATTACK, Kind.DEFENSE])
@pytest.mark.parametrize("net", [-10, -3, -1, 0, 1, 2, 10])
def test_the_odds_agree_with_icepool(kind, net):
    kept = icepool.d20.highest(1 + net) if net >= 0 else icepool.d20.lowest(1 - net)
    naturals = {} if kind is Kind.CHECK else {1: "fumble", 20: "critical"}
    for modifier, target in [(0, 10), (4, 15), (-3, 22), (12, 8)]:
        named = {
            face: naturals.get(face, "success" if face + modifier >= target else "failure")
            for face in range(1, 21)
        }
        oracle = kept.map(named)
        for outcome, chance in d20.odds(kind, modifier, net, target).items():
            assert chance == oracle.probability(outcome.key)


def test_the_command_takes_a_negative_advantage_as_disadvantage():
    out = StringIO()
    flags = "--test defense --modifier 3 --advantage -1 --target 14 --json"
    call_command("odds", "ymiat", *flags.split(), stdout=out)
    assert json.loads(out.getvalue()) == {
        "fumble": "39/400",
        "failure": "261/400",
        "success": "99/400",
        "critical": "1/400",
    }
