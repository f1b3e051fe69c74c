import numpy as np
import pytest

from descent import Problem


@pytest.fixture
def people():
    return Problem([165, 170, 175], [62, 68, 68], inputs="centred")


@pytest.fixture
def raw_people():
    return Problem([165, 170, 175], [62, 68, 68])


@pytest.fixture
def noisy_line():
    random = np.random.RandomState(0)
    x = 2 * random.rand(100)
    return Problem(x, 4 + 3 * x + random.normal(0, 0.5, 100))


@pytest.fixture
def make_table():
    """Seeded rows whose columns differ in size, are off centre and are correlated."""

    def make(seed, rows=40, columns=3):
        random = np.random.RandomState(seed)
        x = random.randn(rows, columns) + 0.5 * random.randn(rows, 1) + random.randn(columns)
        x *= random.uniform(0.5, 3, columns)
        return x, 2 + x @ random.randn(columns) + random.randn(rows)

    return make
