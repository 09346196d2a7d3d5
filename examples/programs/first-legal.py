# Plays 2048 or any rules: the first legal move, or now and then a random one.
#   playout run 2048 --agent 'exec:python3 first-legal.py:noise=0|0.1' --agent random
import json, random, sys

for line in sys.stdin:
    turn = json.loads(line)
    if turn["first"]:
        random.seed(turn["seed"])
    noisy = random.random() < turn["parameters"].get("noise", 0)
    move = random.choice(turn["legal"]) if noisy else turn["legal"][0]
    print(json.dumps(move), flush=True)
