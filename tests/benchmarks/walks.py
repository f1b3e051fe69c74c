"""`descent`, set-up included, against loops written by hand, in processor time."""

import time
import tracemalloc
from itertools import pairwise
from statistics import median

import numpy as np

import descent


def textbook(x, y, rate, passes):
    design = np.column_stack([np.ones(len(y)), (x - x.mean(axis=0)) / x.std(axis=0)])
    parameters, losses = np.zeros(design.shape[1]), []
    for _ in range(passes):
        residuals = y - design @ parameters
        losses.append(np.mean(residuals**2))
        parameters = parameters + rate * 2 / len(y) * (design.T @ residuals)
    return losses[-1]


def ours(x, y, rate, passes):
    run = descent.walk(descent.Problem(x, y, inputs="standardised"), rate, max_passes=passes)
    return run.losses[-2]


def taking_turns(*walks):
    """Median milliseconds for each walk. They must all end in the same place."""
    times, ends = [[] for _ in walks], []
    for _ in range(7):
        for walk, taken in zip(walks, times, strict=True):
            started = time.process_time()
            ends.append(np.copy(walk()))  # a view would keep the whole record alive
            taken.append(1000 * (time.process_time() - started))
    if not np.allclose(ends, ends[0], rtol=1e-6):
        raise AssertionError("the walks differ")
    return [median(taken) for taken in times]


def race(*arguments):
    return taking_turns(lambda: textbook(*arguments), lambda: ours(*arguments))


def two_classes(rows, columns):
    random = np.random.RandomState(0)
    x = random.normal(size=(rows, columns))
    return x, (x[:, 0] + x[:, -1] ** 2 + random.logistic(size=rows) > 1).astype(float)


def race_logistic(rows, columns, passes):
    x, y = two_classes(rows, columns)

    def by_hand():
        design = np.column_stack([np.ones(rows), (x - x.mean(axis=0)) / x.std(axis=0)])
        trail = [np.zeros(columns + 1)]
        for _ in range(passes):
            residuals = y - 1 / (1 + np.exp(-(design @ trail[-1])))
            trail.append(trail[-1] + 0.01 / rows * (residuals @ design))
        return trail[-1]

    return taking_turns(lambda: descent.walk(descent.Logistic(x, y), 0.01, max_passes=passes).parameters[-1], by_hand)


def race_network(rows, columns, hidden, batch, passes):
    """The hand-written loop updates its layers in place, and keeps no record."""
    x, y = two_classes(rows, columns)
    start = descent.Network(x, y, hidden).start

    def by_hand():
        inputs, random, layers, rest = (x - x.mean(axis=0)) / x.std(axis=0), np.random.RandomState(0), [], start.copy()
        for a, b in pairwise([columns, *hidden, 1]):
            layers.append((rest[: a * b].reshape(a, b), rest[a * b : a * b + b]))
            rest = rest[a * b + b :]
        for k in range(passes):
            first = k * batch % rows
            if batch < rows and first == 0:
                order = random.permutation(rows)
            chosen = order[first : first + batch] if batch < rows else slice(None)
            values = [inputs[chosen]]
            for weights, biases in layers[:-1]:
                values.append(np.tanh(values[-1] @ weights + biases))
            blame = (1 / (1 + np.exp(-(values[-1] @ layers[-1][0] + layers[-1][1]))) - y[chosen, None]) * (0.05 / batch)
            for (weights, biases), below in zip(layers[::-1], values[::-1], strict=True):
                for_weights, for_biases = below.T @ blame, blame.sum(axis=0)
                if below is not values[0]:
                    blame = blame @ weights.T * (1 - below**2)
                weights -= for_weights
                biases -= for_biases
        return np.concatenate([np.append(*layer) for layer in layers])

    def walk():
        net = descent.Network(x, y, hidden)
        return descent.walk(net, 0.05, max_passes=passes, batch_size=batch, shuffle=True).parameters[-1]

    return taking_turns(walk, by_hand)


def epochs_a_second():
    """The slowest rule, in instalments of eight epochs, with the loss read after each."""
    net = descent.Network(*two_classes(250, 2), (4, 2))
    walker = descent.Walker(descent.walk(net, 0.01, rule=descent.Adam(), batch_size=10, shuffle=True, max_passes=0))
    started = time.process_time()
    for epochs in range(8, 401, 8):
        run = walker.to(25 * epochs)
        net.loss(run.parameters[-1])
    return run.passes / 25 / (time.process_time() - started)


def memory_and_record(problem, passes):
    """Megabytes at the peak of a walk and the reading of its losses, and in its parameters alone."""
    tracemalloc.start()
    run = descent.walk(problem, 0.01, max_passes=passes, batch_size=10)
    _, peak = run.losses, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6, run.parameters.nbytes / 1e6


def general_walks():
    for rows, columns, passes in (219, 1, 2000), (50_000, 20, 100):
        yield f"Logistic, {rows:,} × {columns}", race_logistic(rows, columns, passes)
    for rows, columns, hidden, batch, passes in [
        (250, 2, (4, 2), 10, 2000),
        (250, 2, (8,), 250, 1000),
        (5000, 20, (64, 64), 100, 500),
        (5000, 20, (64, 64), 5000, 20),
    ]:
        name = f"Network {hidden}, {rows:,} × {columns}, batches of {batch:,}"
        yield name, race_network(rows, columns, hidden, batch, passes)


def race_on_housing():
    from explorable.pages.p7_real_data import california

    from explorable.runtime import packs

    packs.installed("housing")
    training, _ = california.training_and_test()
    return race(training[:, :-1], training[:, -1], 0.1, 300)


def measure(rig):
    from explorable.site import packs
    from explorable.site.tools import ROOT
    from tests.benchmarks.rig import row

    with packs.interpreter({"/library/tests": ROOT / "tests"}) as python:
        yield row(
            "Textbook loop against ours: 300 passes on housing, Pyodide",
            *python.call(f"{__name__}.race_on_housing"),
            least=10,
        )
        speed = python.call(f"{__name__}.epochs_a_second")
        yield row("Network (4, 2) with Adam, 250 rows in tens, Pyodide", speed, least=240, unit="epochs/s")
    random = np.random.RandomState(0)
    x = random.normal(size=(60_000, 11))
    y = x @ random.normal(size=11) + random.normal(size=60_000)
    yield row("Textbook loop against ours: 500 passes on 60,000 × 11, native", *race(x, y, 0.005, 500), least=5)
    for name, times in general_walks():
        yield row(f"Ours against a hand-written loop: {name}", *times, most=1.3)
    peak, record = memory_and_record(descent.Network(*two_classes(1000, 2), (8, 8)), 20_000)
    yield row("Peak memory against the record: Network, 20,000 passes", peak, record, most=2.5, unit="MB")
