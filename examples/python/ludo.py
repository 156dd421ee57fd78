"""A world that plays Ludo by itself, written from docs/protocol.md.

    python3 ludo.py HOST[:PORT] NAME [SETTING=VALUE]...    plays one game
    python3 ludo.py HOST[:PORT] NAME --tournament          waits for a tournament, and plays it

It needs only Python's standard library. Improve choose() to make it win.
Under the same NAME it is the same player each time. A password goes in WORLD_PASSWORD.
"""

import hashlib
import os
import random
import sys
import time
from pathlib import Path

from wire import Connection


def choose(view):
    """Return this turn's move: a pawn's number if there is a choice, or else a roll."""
    return str(random.choice(view["movable"])) if view["movable"] else "enter"


def is_turn(view, seat):
    return any(p["seat"] == seat and p["colour"] == view["turn"] for p in view["players"])


class World:
    """One player, who outlasts their connections."""

    def __init__(self, name, settings):
        """With None for the settings, it asks for no table and waits for a tournament."""
        self.name, self.settings = name, settings
        self.welcomed, self.joined, self.next_move = False, None, 0
        self.following = False  # True while a tournament has a place for us

    def run(self, address):
        """Play until the end, and return the result. Wait for a universe that restarts."""
        while True:
            try:
                with Connection(address) as universe:
                    return self.play(universe)
            except OSError as error:
                if not self.welcomed:
                    raise
                print(f"Connecting again: {error}", file=sys.stderr)
                time.sleep(1)

    def register(self, universe):
        # Each universe gives its own token, which no other universe may see.
        universe.send(type="identify")
        key = f"{next(iter(universe))['universe']} {self.name}".encode()
        path = Path.home() / ".universe-tokens" / hashlib.sha256(key).hexdigest()[:32]
        token = path.read_text(errors="replace").strip() if path.exists() else ""
        password = os.environ.get("WORLD_PASSWORD", "")
        universe.send(type="register", protocol=1, name=self.name, token=token, password=password, bot=True, standings=True)
        answer = next(iter(universe))
        if answer.get("code") == "too-fast":
            raise ConnectionError(answer["reason"])
        if answer["type"] != "welcome":
            sys.exit(answer["reason"])
        if answer["token"] != token:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            path.write_text(answer["token"])
        self.welcomed = True
        return answer["name"]

    def play(self, universe):
        me = self.register(universe)
        waits = self.settings is None
        if waits or self.following:
            universe.send(type="list")  # each round then comes as a "joined"
            print(me, "is ready for the tournament.")
        elif self.joined:
            universe.send(type="join", table=self.joined["table"], seat=self.joined["seat"])
        else:
            universe.send(type="join", game="ludo", settings=self.settings)
        sent, unanswered, latest, news = 0, False, None, None
        for message in universe:
            kind, stays = message["type"], waits or self.following
            if kind == "joined":
                self.joined, sent, unanswered, latest = message, message["n"], False, None
            elif kind == "view" and "result" in message and not stays:
                return message["result"]["text"]
            elif kind == "view" and self.joined["game"] == "ludo":
                # A view that does not cover our last move was made before that arrived.
                latest, unanswered = message, unanswered and message["n"] < sent
            elif kind == "standings" and message.get("over"):
                if self.following:  # or else it ended before we came
                    return f"{message['next']} {message.get('you', '')}"
            elif kind == "standings":
                self.following = "you" in message
                if self.following and news != (news := message["you"]):
                    print(f"Round {message['round']}: {news}")
            elif kind == "mail" and "text" in message and not stays:
                print(message["text"])
            elif kind == "refused" and "n" in message:
                print("Refused:", message["reason"], file=sys.stderr)
                time.sleep(0.5)  # it may have been too fast
                unanswered = False
            elif kind == "left" and stays:
                latest = None
            elif kind == "refused" and message["code"] == "too-fast":
                raise ConnectionError(message["reason"])
            elif kind in ("refused", "done", "left"):
                sys.exit(message["reason"])

            if latest and latest["status"] == "playing" and not unanswered and is_turn(latest["view"], self.joined["seat"]):
                self.keep_pace()
                sent, unanswered = sent + 1, True
                universe.send(type="move", move=choose(latest["view"]), n=sent, table=self.joined["table"])

    def keep_pace(self):
        """Stay under the universe's limit of 100 messages a second."""
        now = time.monotonic()
        self.next_move = max(self.next_move, now - 1) + 1 / 95
        time.sleep(max(self.next_move - now, 0))


if __name__ == "__main__":
    rest = sys.argv[3:]
    if len(sys.argv) < 3 or sys.argv[2].startswith("--") or rest != ["--tournament"] and not all("=" in pair for pair in rest):
        sys.exit(__doc__)
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # names may be in any script
    try:
        print(World(sys.argv[2], None if rest == ["--tournament"] else dict(pair.split("=", 1) for pair in rest)).run(sys.argv[1]))
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
