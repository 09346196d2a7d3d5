"""A referee for Nim: python3 referee.py SEED BOT0 BOT1

It sends a bot the number of stones, and reads how many the bot takes: one, two or three. Whoever takes
the last stone wins, and an illegal move loses. It prints a score for each seat.
"""

import random, shlex, subprocess, sys

seed, *commands = sys.argv[1:]
pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
bots = [subprocess.Popen(shlex.split(command), **pipes) for command in commands]

stones, seat = random.Random(seed).randint(10, 40), 0
while stones > 0:
    try:
        print(stones, file=bots[seat].stdin)
        taken = int(bots[seat].stdout.readline())
    except (OSError, ValueError):
        break
    if not 1 <= taken <= min(3, stones):
        break
    stones, seat = stones - taken, 1 - seat

# The seat that is to move has lost.
print(seat, 1 - seat)
