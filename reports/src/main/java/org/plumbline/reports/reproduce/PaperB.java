package org.plumbline.reports.reproduce;

import static org.plumbline.reports.reproduce.Plots.chart;
import static org.plumbline.reports.reproduce.Plots.column;
import static org.plumbline.reports.reproduce.Plots.figure;
import static org.plumbline.reports.reproduce.Plots.medians;
import static org.plumbline.reports.reproduce.Plots.overRuns;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.papers.experiments.CrossValidation;
import org.plumbline.verification.papers.experiments.CrossValidation.Validated;
import org.plumbline.verification.papers.experiments.Lab;
import org.plumbline.verification.papers.experiments.Penalties;
import org.plumbline.verification.papers.experiments.Penalties.ByPenalty;
import org.plumbline.verification.papers.experiments.Penalties.Training;
import org.plumbline.verification.papers.experiments.Spread;
import org.plumbline.verification.papers.experiments.Sweep;
import org.plumbline.verification.papers.experiments.TwoWeights;

/** Paper B's experiments, and its Figures 1 to 5. */
final class PaperB {
  private static final Axis MU = Axis.linear("log2 of mu");
  private static final Axis RMSE = Axis.linear("RMSE").withRange(0.15, 0.6);
  private static final Axis COST = Axis.log("evaluations");

  private PaperB() {}

  static Rerun rerun(Lab lab) {
    Penalties penalties = Penalties.run(lab);
    List<TwoWeights> paths = TwoWeights.run(lab);
    CrossValidation validation = CrossValidation.run(lab);
    return new Rerun(
        "B: Saito and Nakano, \"Second-order Learning Algorithm with Squared Penalty Term\"",
        Stream.of(penalties.claims(), TwoWeights.claims(paths), validation.claims())
            .flatMap(List::stream)
            .toList(),
        List.of(),
        List.of(
            problem(penalties.first(), penalties.bpq()),
            comparison(2, "BPQ", penalties.bpq()),
            comparison(3, "BP", penalties.bp()),
            twoWeights(paths),
            validation(validation.sweep())));
  }

  private static Section problem(Problem problem, ByPenalty bpq) {
    Patterns patterns = problem.training();
    List<Integer> rows = IntStream.range(0, patterns.count()).boxed().toList();
    double[] inputs = Plots.each(rows, p -> patterns.input(p, 0));
    Training penalized = bpq.with(Penalty.SQUARED).at(Penalties.ADEQUATE).get(0);
    XyChart.Builder fits =
        chart(
                "B 1: examples and learned functions",
                Axis.linear("x"),
                Axis.linear("y").withRange(-1, 3.5))
            .add(Plots.function("true function", 4, 400, Problems::paperBFunction))
            .add(learned("no penalty", problem.network(), bpq.none().get(0)))
            .add(learned("squared, mu = 2^-6", problem.network(), penalized))
            .add(
                Series.points(
                    "training examples", inputs, Plots.each(rows, p -> patterns.target(p, 0))))
            .caption("The first data set, learned by BPQ with five logistic units.");
    return Section.builder("B, Fig. 1: the learning problem").detail().add(fits.build()).build();
  }

  private static Series learned(String name, Network network, Training run) {
    return Plots.function(
        name, 4, 400, x -> network.predict(run.result().point(), new double[] {x})[0]);
  }

  private static Section comparison(int number, String optimizer, ByPenalty runs) {
    String text =
        overRuns(runs.with(Penalty.SQUARED))
            + " Each data set has two starts. A run that does not converge counts as its budget"
            + (" of " + Numbers.count(runs.budget()) + " evaluations.");
    XyChart.Builder errors = chart("B " + number + "a: test error, " + optimizer, MU, RMSE);
    XyChart.Builder costs = chart("B " + number + "b: cost, " + optimizer, MU, COST);
    XyChart.Builder shares =
        chart("B " + number + ": convergence, " + optimizer, MU, Axis.linear("share converged"));
    addPenalties(errors, runs, some -> Spread.median(some, Training::testRmse));
    addPenalties(costs, runs, some -> Spread.median(some, Training::cost));
    addPenalties(shares, runs, some -> Spread.share(some, run -> run.result().converged()));
    return figure("B, Fig. " + number + ": the penalties under " + optimizer, text)
        .add(errors.horizontalLine(0.2, "the noise").build())
        .add(costs.build())
        .add(shares.caption("The bands are 80% intervals.").build())
        .build();
  }

  /** The level without a penalty has no band, which would cover the others from end to end. */
  private static void addPenalties(
      XyChart.Builder chart, ByPenalty runs, Function<List<Training>, Spread> figure) {
    runs.sweeps()
        .forEach((kind, sweep) -> chart.add(Plots.band(Constants.word(kind), sweep, figure)));
    List<Double> mus = runs.with(Penalty.SQUARED).settings();
    double level = figure.apply(runs.none()).value();
    chart.add(Series.dashed("none", Plots.each(mus, mu -> mu), Plots.each(mus, mu -> level)));
  }

  private static Section twoWeights(List<TwoWeights> runs) {
    String text = "At most 100 iterations from (-1, -3). The teacher's weights are (1, 3).";
    Section.Builder section = figure("B, Fig. 4: BPQ on two weights", text);
    for (TwoWeights run : runs) {
      Result result = run.result();
      double[] end = result.point();
      String title =
          "B 4: " + Constants.word(run.penalty()) + ", mu = " + Numbers.compact(run.mu());
      XyChart.Builder path =
          chart(title, Axis.linear("w1"), Axis.linear("w2"))
              .add(Series.lineAndPoints("", column(run.path(), 0), column(run.path(), 1)))
              .marker(end[0], end[1], "end", result.converged() ? Tone.GOOD : Tone.BAD)
              .caption(
                  (result.converged() ? "Converged" : "Not converged")
                      + (" after " + Numbers.count(result.iterations(), "iteration") + " and ")
                      + (Numbers.count(result.work().evaluations(), "evaluation") + ", at (")
                      + (Numbers.fixed(end[0], 3) + ", " + Numbers.fixed(end[1], 3) + ")."));
      section.add(Plots.contours(path, "objective", 5, 100, run.objective()));
    }
    return section.build();
  }

  private static Section validation(Sweep<Validated> sweep) {
    Series test = medians("test", sweep, Validated::test);
    Series leftOut = medians("leave-one-out", sweep, Validated::leftOut);
    XyChart.Builder cost =
        chart("B 5b: cost", MU, COST, medians("", sweep, Validated::evaluations));
    String text = "BPQ with the squared penalty, one run a data set. " + overRuns(sweep);
    return figure("B, Fig. 5: leave-one-out cross-validation", text)
        .add(chart("B 5a: test and cross-validation error", MU, RMSE, test, leftOut).build())
        .add(cost.caption("The training on all examples, and its 30 retrainings.").build())
        .build();
  }
}
