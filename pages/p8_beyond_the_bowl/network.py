from dataclasses import replace
from typing import Any

import numpy as np

import descent
from explorable.figures.figure import Download
from explorable.kit import Choice, Count, Figure, Number, Pace, Pass, Plot, Rate, Setting, Span, Switch, counted, linked

from . import network_plots
from .diagram import Diagram
from .patterns import PATTERNS, ROWS, pattern
from .training import Recipe, Training

OPTIMISERS = {  # its name, its rule, and a rate that suits it
    "plain": ("Plain descent", descent.Plain(), 0.03),
    "momentum": ("Momentum", descent.Momentum(), 0.01),
    "rmsprop": ("RMSProp", descent.RMSProp(), 0.003),
    "adam": ("Adam", descent.Adam(), 0.003),
}
ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "None"}


class Network(Figure):
    title = "The same walk trains a neural network"
    noun = "step"
    columns = 3
    minutes = 1.5

    pass_ = Pass(label="Step", waits=True, pace=Pace(slowest=250, quickening=2, fastest=12_000))
    pattern = Choice("rings", PATTERNS, "Data")
    rate = Rate(OPTIMISERS["plain"][2], 0.0001, 10)
    first = Count(4, 1, 8, "Units in layer 1", more=True)
    second = Count(2, 0, 8, "Units in layer 2", more=True)
    batch = Count(10, 1, ROWS, "Batch (rows)", log=True, more=True)
    noise = Number(0.2, 0, 1.5, "Noise", step=0.1, more=True)
    seed = Count(1, 0, 2**32 - 1, "Seed", slider=(0, 50), more=True)
    activation = Choice("tanh", ACTIVATIONS, "Activation", more=True)
    optimiser = Choice(
        "plain", {key: name for key, (name, _, _) in OPTIMISERS.items()}, "Optimiser", more=True, resets=("rate",)
    )
    start = Choice("random", {"random": "Random", "zero": "All zero"}, "Start", more=True)
    inputs = Choice("standardised", {"standardised": "Standardised", "raw": "Raw"}, "Inputs", more=True)
    held_out = Switch(False, "Show the validation rows", more=True)
    passes = Count(10_000, 500, 50_000, "Steps allowed", log=True, more=True)

    boundary = Plot("The decision boundary", aspect=1, whole_row=True)
    units = Diagram("What each unit sees", aspect=1.9, whole_row=True)
    loss = Plot("Loss: training, and validation (dashed)", aspect=2.2, whole_row=True)

    _training: Training | None = None
    _drawn = 0  # the step

    def span(self, setting: Setting[Any]) -> Span:
        return replace(setting.span, default=OPTIMISERS[self.optimiser][2]) if setting.key == "rate" else setting.span

    def training(self) -> Training:
        recipe = Recipe(
            pattern=pattern(self.pattern, self.noise),
            hidden=(self.first, self.second) if self.second else (self.first,),
            activation=self.activation,
            inputs=self.inputs,
            from_zero=self.start == "zero",
            rule=OPTIMISERS[self.optimiser][1],
            rate=self.rate,
            batch=self.batch,
            seed=self.seed,
        )
        if self._training is None or self._training.recipe != recipe:
            self._training = Training(recipe)
        return self._training

    def draw(self) -> None:
        training, wanted = self.training(), self.scrubbed(self.passes)
        now = self._drawn = training.reach(wanted, self.patience)
        network, data, here = training.network, training.recipe.pattern, training.parameters(now)
        steps, losses = training.curves(now)
        layers, outputs = network.layers(here), network.activations(here, network_plots.grid(data)[2])
        last_weights, last_bias = layers[-1]

        shown = data.validation if self.held_out else data.training
        self.boundary.title = f"{data.names[0]} (filled), {data.names[1]} (hollow)"
        network_plots.draw_boundary(self.boundary, data, shown, outputs[-1] @ last_weights[:, 0] + last_bias)
        network_plots.draw_units(self.units, outputs, [weights for weights, _ in layers])
        network_plots.draw_losses(self.loss, self.passes, steps, losses)

        wrong = training.wrong(now)
        self.show("train-loss", "Training loss", losses[-1, 0], role="downhill")
        self.show("validation-loss", "Validation loss", losses[-1, 1], role="uphill")
        self.show("wrong", "Validation errors", wrong, text=f"{wrong} of {len(data.validation[1])}")
        if now < wanted and not training.ending:
            self.postpone()
            self.say(f"Training: {counted(now)} of {counted(wanted, 'step')} made so far.")
        else:
            self.say(progress(training, now, losses[:, 0]))
        if self.pattern == "penguins":
            self.disable("noise")

    def downloads(self) -> list[Download]:
        """The walk as far as the step on show."""
        from explorable.kit import takeaways

        training, now = self.training(), self._drawn
        reason = (now == training.steps and training.ending) or descent.StopReason.OUT_OF_PASSES
        return [takeaways.offer(self, training.settings, now, reason, lambda: training.as_csv(now))]


def progress(training: Training, now: int, losses: np.ndarray) -> str:
    if now == 0:
        start = "zero" if training.recipe.from_zero else "random"
        return f"The {training.network.size} parameters are {start}, and nothing has been learnt yet. Press Play."
    if training.ending and now == training.steps:
        still = training.ending is descent.StopReason.SETTLED
        why = "no parameter moves any more" if still else "the steps overshoot, and the walk has run away"
        return f"Stopped at step {counted(now)}: {why}."
    epoch = f"In epoch {counted(-(-now // training.settings.passes_per_epoch))}"
    if losses[-1] > 1.2 * losses[0]:
        return f"{epoch}, the training loss is higher than it began."
    if np.ptp(training.scores(now)[0]) < 1e-6:
        return f"{epoch}, every training row gets the same score. The network cannot tell the classes apart."
    return f"{epoch}, the training loss is {losses[-1] / losses[0]:.1%} of what it was at the start."


def results() -> dict[str, float]:
    found: dict[str, float] = {"parameters": linked(Network).training().network.size}
    for inputs in ("raw", "standardised"):
        training = linked(Network, f"pattern=penguins&inputs={inputs}").training()
        found |= {inputs: training.wrong(training.reach(2000)), "birds": len(training.recipe.pattern.validation[1])}
    return found
