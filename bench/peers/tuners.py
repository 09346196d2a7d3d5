"""pycma and Optuna on the noisy functions of bench/support/noisy-functions.ts.

Reads one job as JSON from its argument, and prints the point that each seed's search ends on.
"""

import json
import sys
import warnings

warnings.simplefilter("ignore")
import numpy as np


def bowl(x):
    total = carried = 0
    for i, value in enumerate(x):
        carried = 0.6 * carried + value - (-1.5 if i % 2 else 2.2)
        total += 10 ** (i / (len(x) - 1)) * (3 if carried > 0 else 1) * carried**2
    return total


def valley(x):
    return sum(100 * (0.4 * b - (0.4 * a) ** 2) ** 2 + (1 - 0.4 * a) ** 2 for a, b in zip(x, x[1:]))


def idle(x):
    return sum((x[i] - (-1.5 if i % 2 else 2.2)) ** 2 for i in range(0, len(x), 3))


def pycma(measure, start, bound, budget, seed, generations, population):
    """A larger population, repeated episodes and the final mean: pycma's advice for noise."""
    import cma

    size = population * (4 + int(3 * np.log(len(start))))
    episodes = max(1, budget // (generations * size))
    options = {"bounds": [-bound, bound], "popsize": size, "seed": seed, "verbose": -9}
    search = cma.CMAEvolutionStrategy(start, 0.4 * bound, options)
    for _ in range(budget // (episodes * size)):
        points = search.ask()
        search.tell(points, [measure(point.tolist(), episodes) for point in points])
    return search.result.xfavorite.tolist()


def tpe(measure, start, bound, budget, seed, trials):
    """Optuna's multivariate TPE. Each trial is a mean, and the best ten are measured again."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    names = [f"x{i}" for i in range(len(start))]
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed, multivariate=True))
    study.enqueue_trial(dict(zip(names, start)))
    study.optimize(
        lambda trial: measure(
            [trial.suggest_float(name, -bound, bound) for name in names], 0.8 * budget // trials
        ),
        n_trials=trials,
    )
    best = sorted(study.trials, key=lambda trial: trial.value)[:10]
    points = [[trial.params[name] for name in names] for trial in best]
    return min(points, key=lambda point: measure(point, 0.02 * budget))


def search(job, seed):
    loss = {"bowl": bowl, "valley": valley, "idle": idle}[job["name"]]
    random = np.random.default_rng(seed)
    unit = loss(job["start"])

    def measure(point, episodes):
        return loss(point) / unit + job["noise"] * random.normal() / episodes**0.5

    tuner = {"pycma": pycma, "optuna": tpe}[job["tuner"]]
    return tuner(measure, job["start"], job["bound"], job["budget"], seed, **job["settings"])


job = json.loads(sys.argv[1])
print(json.dumps([search(job, seed) for seed in job["seeds"]]))
