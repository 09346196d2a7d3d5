"""A bot for referee.py: python3 bot.py sight=N

It plays perfectly once there are at most N stones, and takes one stone until then.
"""

import sys

sight = float(dict(word.split("=") for word in sys.argv[1:]).get("sight", 4))
for line in sys.stdin:
    stones = int(line)
    print(stones % 4 or 1 if stones <= sight else 1, flush=True)
