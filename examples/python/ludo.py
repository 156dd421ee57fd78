"""A world that plays Ludo by itself, written from docs/protocol.md.

    python3 ludo.py HOST[:PORT] NAME [SETTING=VALUE]...

It needs only Python's standard library. Improve choose() to make it win.
"""

import random
import sys
import time

from wire import Connection


def choose(view):
    """Return this turn's move: a pawn's number if there is a choice, or else a roll."""
    return str(random.choice(view["movable"])) if view["movable"] else "enter"


def is_turn(view, seat):
    return any(p["seat"] == seat and p["colour"] == view["turn"] for p in view["players"])


def play(universe, name, settings):
    universe.send(type="register", protocol=1, name=name)
    universe.send(type="join", game="ludo", settings=settings)
    seat, sent, unanswered, latest = None, 0, False, None
    for message in universe:
        kind = message["type"]
        if kind == "joined":
            seat, sent, unanswered, latest = message["seat"], message["n"], False, None
        elif kind == "view" and "result" in message:
            return message["result"]["text"]
        elif kind == "view":
            # A view that does not cover our last move was made before that arrived.
            latest, unanswered = message, unanswered and message["n"] < sent
        elif kind == "mail" and "text" in message:
            print(message["text"])
        elif kind == "refused" and "n" in message:
            print("Refused:", message["reason"], file=sys.stderr)
            time.sleep(0.5)  # it may have been too fast
            unanswered = False
        elif kind in ("refused", "done", "left"):
            sys.exit(message["reason"])

        if latest and latest["status"] == "playing" and not unanswered and is_turn(latest["view"], seat):
            sent, unanswered = sent + 1, True
            universe.send(type="move", move=choose(latest["view"]), n=sent)
    sys.exit("The universe closed the connection.")


if __name__ == "__main__":
    if len(sys.argv) < 3 or not all("=" in pair for pair in sys.argv[3:]):
        sys.exit(__doc__)
    sys.stdout.reconfigure(errors="replace")  # names may be in any script
    try:
        print(play(Connection(sys.argv[1]), sys.argv[2], dict(pair.split("=", 1) for pair in sys.argv[3:])))
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
