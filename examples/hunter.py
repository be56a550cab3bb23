#!/usr/bin/env python3
"""A Wardroom bot. It hunts on a chequerboard, and then closes in on each hit."""

import json
import random
import sys
from typing import Any

Cell = tuple[int, int]


def name_of(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


class Hunter:
    """What is known of the other fleet, in one match."""

    def __init__(self, size: int) -> None:
        self.untried = [(column, row) for column in range(size) for row in range(size)]
        random.shuffle(self.untried)
        self.hits: set[str] = set()

    def promise(self, cell: Cell) -> tuple[bool, bool]:
        column, row = cell
        beside = [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]
        is_beside_hit = any(name_of(other) in self.hits for other in beside)
        return is_beside_hit, (column + row) % 2 == 0

    def aim(self, shots: int) -> str:
        self.untried.sort(key=self.promise)
        return " ".join(name_of(self.untried.pop()) for _ in range(shots))


def answer(turn: dict[str, Any], hunter: Hunter) -> str:
    if turn["action"] == "place":
        return "random\nready"
    if turn["action"] == "fire":
        return hunter.aim(turn["shots"])
    if turn["action"] == "seat":
        return str(random.randint(1, turn["seats"]))
    return "flip"


def main() -> None:
    hunter = Hunter(0)
    for line in sys.stdin:
        event = json.loads(line)
        if event["event"] == "start" and event["game"] == "battleships":
            hunter = Hunter(event["size"])
        elif event["event"] == "shot" and event["by"] == "you" and event["result"] != "miss":
            hunter.hits.add(event["at"])
        elif event["event"] == "turn":
            print(answer(event, hunter), flush=True)


if __name__ == "__main__":
    main()
