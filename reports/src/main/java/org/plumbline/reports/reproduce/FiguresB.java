package org.plumbline.reports.reproduce;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.optimize.Result;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.papers.experiments.CrossValidation;
import org.plumbline.verification.papers.experiments.MeasuredCurve;
import org.plumbline.verification.papers.experiments.PaperB;
import org.plumbline.verification.papers.experiments.Penalties;
import org.plumbline.verification.papers.experiments.TwoWeights;

/** Paper B's Figures 1 to 5. */
final class FiguresB {
  private static final Axis MU = Axis.linear("log2 of mu");
  private static final Axis RMSE = Axis.linear("RMSE").withRange(0.15, 0.6);

  private FiguresB() {}

  static List<Section> sections(PaperB paper) {
    return List.of(
        problem(paper.penalties()),
        comparison(2, "BPQ", paper.penalties().bpq()),
        comparison(3, "BP", paper.penalties().bp()),
        twoWeights(paper.twoWeights()),
        validation(paper.validation()));
  }

  private static Section problem(Penalties penalties) {
    MeasuredCurve examples = penalties.examples();
    return Section.builder("B, Fig. 1: the learning problem")
        .detail()
        .add(
            Plots.bands(
                    "B 1: examples and learned functions",
                    Axis.linear("x"),
                    Axis.linear("y").withRange(-1, 3.5),
                    penalties.fits())
                .add(Series.points(examples.name(), Plots.x(examples), Plots.y(examples)))
                .caption("The first data set, learned by BPQ with five logistic units.")
                .build())
        .build();
  }

  private static Section comparison(int figure, String optimizer, Penalties.OptimizerFigures runs) {
    String title = "B " + figure;
    return Section.builder("B, Fig. " + figure + ": the penalties under " + optimizer)
        .detail()
        .paragraph(
            Plots.overRuns(runs.testRmse().penalties().get(0))
                + " Each data set has two starts. A run that does not converge counts as its budget"
                + " of "
                + Numbers.count(runs.budget())
                + " evaluations.")
        .add(
            byPenalty(title + "a: test error, " + optimizer, RMSE, runs.testRmse())
                .horizontalLine(0.2, "the noise")
                .build())
        .add(
            byPenalty(title + "b: cost, " + optimizer, Axis.log("evaluations"), runs.evaluations())
                .build())
        .add(
            byPenalty(
                    title + ": convergence, " + optimizer,
                    Axis.linear("share converged"),
                    runs.converged())
                .caption("The bands are 80% intervals.")
                .build())
        .build();
  }

  /** The level without a penalty has no band, which would cover the others from end to end. */
  private static XyChart.Builder byPenalty(String title, Axis quantity, Penalties.Figure figure) {
    double[] mus = Plots.x(figure.penalties().get(0));
    double[] level = new double[mus.length];
    Arrays.fill(level, figure.none().value());
    return Plots.bands(title, MU, quantity, figure.penalties())
        .add(Series.dashed("none", mus, level));
  }

  private static Section twoWeights(TwoWeights twoWeights) {
    Section.Builder section =
        Section.builder("B, Fig. 4: BPQ on two weights")
            .detail()
            .paragraph("At most 100 iterations from (-1, -3). The teacher's weights are (1, 3).");
    for (TwoWeights.ContourMap panel : twoWeights.panels()) {
      Result result = panel.result();
      double[] end = result.point();
      XyChart path =
          XyChart.builder(
                  "B 4: "
                      + Constants.word(panel.penalty())
                      + ", mu = "
                      + Numbers.compact(panel.mu()),
                  Axis.linear("w1"),
                  Axis.linear("w2"))
              .add(Series.lineAndPoints("", Plots.x(panel.path()), Plots.y(panel.path())))
              .marker(end[0], end[1], "end", result.converged() ? Tone.GOOD : Tone.BAD)
              .caption(
                  (result.converged() ? "Converged" : "Not converged")
                      + (" after " + Numbers.count(result.iterations(), "iteration") + " and ")
                      + (Numbers.count(result.work().evaluations(), "evaluation") + ", at (")
                      + (Numbers.fixed(end[0], 3) + ", " + Numbers.fixed(end[1], 3) + ")."))
              .build();
      section.add(Plots.contours(path, "objective", panel.objective()));
    }
    return section.build();
  }

  private static Section validation(CrossValidation validation) {
    return Section.builder("B, Fig. 5: leave-one-out cross-validation")
        .detail()
        .paragraph(
            "BPQ with the squared penalty, one run a data set. "
                + Plots.overRuns(validation.testRmse()))
        .add(
            Plots.bands(
                    "B 5a: test and cross-validation error",
                    MU,
                    RMSE,
                    List.of(validation.testRmse(), validation.validationRmse()))
                .build())
        .add(
            Plots.bands(
                    "B 5b: cost", MU, Axis.log("evaluations"), List.of(validation.evaluations()))
                .caption("The training on all examples, and its 30 retrainings.")
                .build())
        .build();
  }
}
