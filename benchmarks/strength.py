"""How often one bot wins four-player games against three others, and how long it thinks.

    python -m benchmarks.strength results.jsonl acquire strong --games 100 --option rules=classic

Each game adds a line to the file, and a later run goes on where the last one stopped.
"""

import argparse
import json
import time
from pathlib import Path

from adjudicator.engine.options import read_pairs
from adjudicator.engine.registry import find_game
from adjudicator.engine.search.guide import wins
from adjudicator.lab import intervals, play


def one_game(table: play.Table, number: int) -> dict[str, float]:
    start, bots = play.opening(table, f"unseen {table.options}", number)
    game, state, tested, times = start.game, start.state, number % table.players, []
    while prompts := game.prompts(state):
        seat, began = next(one.seat for one in prompts if one.awaited), time.process_time()
        move = bots[seat](state, seat)
        if seat == tested:
            times.append(time.process_time() - began)
        state = game.apply(state, seat, move).state
    return {
        "win": wins(game, state)[tested],
        "moves": len(times),
        "seconds": sum(times),
        "most": max(times),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("game")
    parser.add_argument("bot")
    parser.add_argument("--against", default="bot")
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("--games", type=int, default=100, help="in all")
    parser.add_argument("--seconds", type=float, default=1e9, help="of CPU, for this run")
    given = parser.parse_args()
    options = json.dumps(find_game(given.game).info.options.typed(read_pairs(given.option)))
    table = play.Table(given.game, 4, options, given.bot, given.against)
    given.file.touch()
    lines = map(json.loads, given.file.read_text().splitlines())
    games = [line for line in lines if line["table"] == list(table)]
    while len(games) < given.games and time.process_time() < given.seconds:
        games.append(one_game(table, len(games)) | {"table": table})
        with given.file.open("a") as file:
            print(json.dumps(games[-1]), file=file)
    share = intervals.share([(game["win"], 1) for game in games]).scaled(100)
    each = sum(game["seconds"] for game in games) / sum(game["moves"] for game in games)
    print(
        f"{table}: {len(games)} games, {share[0]:.1f}% won ({share[1]:.1f} to {share[2]:.1f}); "
        f"{each:.3f} CPU-seconds a decision, {max(game['most'] for game in games):.2f} at most"
    )


if __name__ == "__main__":
    main()
