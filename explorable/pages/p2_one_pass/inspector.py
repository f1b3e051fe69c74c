import math

import numpy as np

import descent
from explorable.kit import PEOPLE, Axis, Choice, Count, LineFigure, Plot, Rate, action, verdict, written
from explorable.pages.p2_one_pass import stages
from explorable.pages.p2_one_pass.stages import GRADIENT, LOSS, PREDICT, RESIDUALS, SCALE, STAGES, UPDATE

MOST_PASSES = 500


class Inspector(LineFigure):
    title = "A pass is six stages of plain arithmetic"

    rate = Rate(0.02, 0.001, 0.1)
    stage = Choice("predict", STAGES, "Stage", control=False)
    pass_ = Count(0, 0, MOST_PASSES, "Passes already made", control=False)

    fit = Plot("The line through the data", aspect=1.7)
    surface = Plot("The surface, close up", aspect=1.7)

    @property
    def position(self) -> int:
        """Stages completed since the start of the walk."""
        return int(self.pass_) * len(STAGES) + list(STAGES).index(self.stage)

    def seek(self, position: int) -> None:
        last = self.run().passes * len(STAGES) - 1
        self.pass_, stage = divmod(min(max(position, 0), last), len(STAGES))
        self.stage = list(STAGES)[stage]

    @action("Back")
    def previous_stage(self) -> None:
        self.seek(self.position - 1)

    @action("Next")
    def next_stage(self) -> None:
        self.seek(self.position + 1)

    @action("Adopt the new line")
    def adopt(self) -> None:
        self.seek((self.pass_ + 1) * len(STAGES))

    @action()
    def go_to(self, stage: str) -> None:
        self.change("stage", stage)

    def run(self) -> descent.Run:
        return self.walk(self.problem, self.rate, max_passes=MOST_PASSES)

    def draw(self) -> None:
        run = self.run()
        self.pass_ = done = min(self.pass_, run.passes - 1)  # a new rate may have shortened the walk
        stage, line = list(STAGES).index(self.stage), run.parameters[done]
        self.mark("rate", self.problem.rate_limit)
        self.draw_fit(line, run.parameters[done + 1], stage)
        self.draw_close_up(line, run.parameters[done + 1], run.gradients[done], stage)

        self.write("lead", stages.strip(stage))
        self.show("pass", "Working on pass", done + 1)
        self.show_line(run.parameters[done + (stage == UPDATE)])
        self.say(stages.narration(run, done, stage))
        self.write("detail", stages.working(run, done, stage, "Row" if self.data == "mine" else "Person"))
        if self.position == 0:
            self.disable("previous_stage")
        if done == run.passes - 1:
            self.disable("adopt")
            if stage == UPDATE:
                self.disable("next_stage")
                self.say(verdict(run))

    def draw_fit(self, line: np.ndarray, new: np.ndarray, stage: int) -> None:
        plot = self.fit
        x, y = (column[:200] for column in self.sample.shown)
        self.draw_data(plot, new if stage == UPDATE else line, residuals=stage >= RESIDUALS, answer=False, down_to=0)
        if stage == UPDATE:
            self.draw_line(plot, line, "muted", "Line before this pass", faint=True)
            return
        predictions = self.problem.predict(line, x)
        plot.points("Predictions", x, predictions, "downhill", marker="diamond" if len(x) < 30 else "dot", size=11)
        if len(x) <= stages.MOST_ROWS:
            for across, true, predicted in zip(x, y, predictions, strict=True):
                if stage == PREDICT:
                    plot.label(across, predicted, written(predicted, 3), "downhill")
                elif stage in (RESIDUALS, LOSS):
                    text = written(true - predicted, 3) + "²" * (stage == LOSS)
                    plot.label(
                        across,
                        (true + predicted) / 2,
                        f"({text[:-1]})²" if text[0] == "−" and stage == LOSS else text,
                        "ink",
                        "right",
                    )
                else:
                    plot.arrow("", (across, predicted), (across, (predicted + true) / 2), "downhill")

    def draw_close_up(self, line: np.ndarray, new: np.ndarray, gradient: np.ndarray, stage: int) -> None:
        """Framed for the longest safe step, so that the axes hold still while the rate changes."""
        plot, problem = self.surface, self.problem
        size = math.hypot(*gradient)
        reach = max(0.65 * problem.rate_limit * size, 1e-9 * np.abs(line).max()) or 1.0
        level, slope = (
            Axis(self.named(n), v - reach, v + reach) for n, v in zip(("level", "slope"), line, strict=True)
        )
        plot.frame(level, slope, equal=True)
        plot.contours(problem, through=line)
        plot.point("Current line", line[0], line[1], "downhill" if stage < UPDATE else "muted")
        if stage >= GRADIENT and size:
            tip = line + 0.7 * reach * gradient / size
            plot.arrow("Direction of the gradient", line, tip, "uphill")
            plot.label(tip[0], tip[1], "uphill", "uphill", "below" if gradient[1] < 0 else "above")
        if stage == SCALE:
            plot.arrow("The step", line, new, "downhill")
            plot.label(new[0], new[1], "step", "downhill", "above" if gradient[1] < 0 else "below")
        if stage == UPDATE:
            plot.path("The step", (line[0], new[0]), (line[1], new[1]))
            plot.label(new[0], new[1], "new line", "downhill", "above" if gradient[1] < 0 else "below")


def results() -> dict[str, float]:
    return {"lift": descent.walk(PEOPLE.problem(), 0.02, max_passes=1).parameters[1, 0]}
