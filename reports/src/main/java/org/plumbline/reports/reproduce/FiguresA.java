package org.plumbline.reports.reproduce;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.network.Network;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.papers.experiments.DyingUnits;
import org.plumbline.verification.papers.experiments.EstimateAccuracy;
import org.plumbline.verification.papers.experiments.JumpingMinimum;
import org.plumbline.verification.papers.experiments.MeasuredCurve;
import org.plumbline.verification.papers.experiments.MinimaCompared;
import org.plumbline.verification.papers.experiments.OnlineLearning;
import org.plumbline.verification.papers.experiments.OtherUnits;
import org.plumbline.verification.papers.experiments.PaperA;

/** Paper A's Figures 1 to 6. */
final class FiguresA {
  private static final Axis Z = Axis.linear("z");

  private FiguresA() {}

  static List<Section> sections(PaperA paper) {
    return List.of(
        jumps(paper.jumps()),
        accuracy(paper.accuracy()),
        learning(paper.learning()),
        minima(paper.minima()),
        weights(paper.minima()),
        units(paper.units()),
        logistic(paper.otherUnits()));
  }

  private static Section jumps(JumpingMinimum jumps) {
    MeasuredCurve minimum = jumps.minimum();
    MeasuredCurve path = jumps.ridgePath();
    XyChart overlay =
        XyChart.builder("A 1b: one minimum behind a ridge", Axis.linear("u1"), Axis.linear("u2"))
            .add(Series.points("minimum of the mean", Plots.x(path), Plots.y(path)))
            .caption("As the square of noise widens, the minimum jumps from (2, 2) to the centre.")
            .build();
    return Section.builder("A, Fig. 1: the minimum jumps")
        .detail()
        .paragraph("The noise is uniform. The paper gives no functions; these follow its captions.")
        .add(
            Plots.bands(
                    "A 1a: three wells",
                    Axis.linear("u"),
                    Axis.linear("mean of g"),
                    jumps.profiles())
                .build())
        .add(
            XyChart.builder(
                    "A 1a: the path of the minimum",
                    Axis.linear("half-width of the noise"),
                    Axis.linear("u at the minimum"))
                .add(Series.points("", Plots.x(minimum), Plots.y(minimum)))
                .build())
        .add(Plots.contours(overlay, "g", jumps.ridge()))
        .build();
  }

  private static Section accuracy(EstimateAccuracy accuracy) {
    Section.Builder section =
        Section.builder("A, Fig. 2: error(z) and its estimate")
            .detail()
            .paragraph("The minimum is where gradient descent brings E per pattern to 0.0005.");
    char letter = 'a';
    for (EstimateAccuracy.AccuracyCurves panel : accuracy.panels()) {
      String leftOut =
          panel.leftOut() == 0 ? "" : " Left out, for not reaching it: " + panel.leftOut() + ".";
      section.add(
          Plots.bands(
                  "A 2" + letter++ + ": " + panel.name(),
                  Z,
                  Axis.linear("error per pattern"),
                  List.of(panel.exact(), panel.estimate()))
              .caption(Plots.overRuns(panel.exact()) + leftOut)
              .build());
    }
    List<MeasuredCurve> errors =
        accuracy.panels().stream().map(EstimateAccuracy.AccuracyCurves::relativeError).toList();
    return section
        .add(
            Plots.bands(
                    "A 2: the error of eq. 29",
                    Z.withRange(0.125, 4),
                    Axis.log("relative error").withRange(1e-6, 10),
                    errors)
                .horizontalLine(0.05, "5%")
                .build())
        .build();
  }

  private static Section learning(OnlineLearning learning) {
    Section.Builder section =
        Section.builder("A, Fig. 3: stochastic and deterministic learning")
            .detail()
            .paragraph(
                "2-7-1 at sigma = 0.2, pattern by pattern. The rate is held for 100 epochs and then"
                    + " falls to a hundredth. "
                    + Plots.overRuns(learning.finalErrors().get(0)));
    Axis epoch = Axis.linear("epoch");
    Axis cross = Axis.linear("error(z) per pattern").withRange(0, 0.4);
    Axis plain = Axis.linear("E per pattern").withRange(0, 0.4);
    char letter = 'a';
    for (OnlineLearning.LearningCurves panel : learning.panels()) {
      String title = "A 3" + letter++ + ": rate " + Numbers.compact(panel.rate());
      section.add(Plots.bands(title + ", error(z)", epoch, cross, panel.crossErrors()).build());
      section.add(Plots.bands(title + ", E", epoch, plain, panel.errors()).build());
    }
    Axis rate = Axis.linear("initial rate");
    return section
        .add(
            Plots.bands(
                    "A 3: the end of each run",
                    rate,
                    Axis.log("final error(z) per pattern").withRange(0.03, 1e4),
                    learning.finalErrors())
                .caption("A line leaves the top where most runs diverge.")
                .build())
        .add(
            Plots.bands(
                    "A 3: runs that fail", rate, Axis.linear("share of runs"), learning.failures())
                .caption(
                    "A run fails when it ends worse than the network of zero weights."
                        + " The bands are 80% intervals.")
                .build())
        .build();
  }

  private static Section minima(MinimaCompared minima) {
    return Section.builder("A, Fig. 4: the minima of error(z) and of eq. 33")
        .detail()
        .paragraph(
            "2-7-1 by gradient descent from one start, to a gradient of 0.001 per pattern. "
                + Plots.overRuns(minima.ratio())
                + " Descents that ran out of budget: "
                + minima.unconverged()
                + ".")
        .add(
            Plots.bands("A 4: both minima", Z, Axis.linear("error(z) per pattern"), minima.minima())
                .build())
        .add(
            Plots.bands(
                    "A 4: eq. 33 over the direct minimum",
                    Z,
                    Axis.linear("ratio of error(z)"),
                    List.of(minima.ratio()))
                .horizontalLine(1.05, "5% worse")
                .build())
        .build();
  }

  private static Section weights(MinimaCompared minima) {
    Section.Builder section =
        Section.builder("A, Fig. 5: the weights at both minima")
            .detail()
            .paragraph(
                "The first seed. A square's area is the weight's size, and each pair of rows sets"
                    + " the two methods side by side.");
    char letter = 'a';
    for (MinimaCompared.Example example : minima.examples()) {
      section.add(diagram("A 5" + letter++, minima.network(), example));
    }
    return section
        .add(
            Plots.bands(
                    "A 5: the distance between the minima",
                    Z,
                    Axis.linear("relative distance"),
                    List.of(minima.distance()))
                .horizontalLine(0.05, "5%")
                .caption(Plots.overRuns(minima.distance()))
                .build())
        .build();
  }

  /** A column is a hidden unit, or the output's bias; a row is one kind of weight by one method. */
  private static MatrixChart diagram(
      String figure, Network network, MinimaCompared.Example example) {
    List<String> kinds = List.of("bias", "x1", "x2", "outgoing");
    int hidden = network.hidden();
    double[][] values = new double[2 * kinds.size()][hidden + 1];
    for (int row = 0; row < values.length; row++) {
      List<Double> weights = row % 2 == 0 ? example.direct() : example.deterministic();
      int kind = row / 2;
      for (int j = 0; j < hidden; j++) {
        boolean incoming = kind <= network.inputs();
        values[row][j] =
            weights.get(incoming ? network.hiddenRow(j) + kind : network.outputRow(0) + 1 + j);
      }
      values[row][hidden] = kind == 0 ? weights.get(network.outputRow(0)) : Double.NaN;
    }
    List<String> rows =
        kinds.stream().flatMap(k -> List.of(k + ", error(z)", k + ", eq. 33").stream()).toList();
    List<String> columns =
        IntStream.rangeClosed(1, hidden + 1).mapToObj(j -> j > hidden ? "out" : "h" + j).toList();
    return MatrixChart.weights(
        figure + ": z = " + Numbers.compact(example.z()),
        new MatrixChart.Labels("weight and objective", rows),
        new MatrixChart.Labels("unit", columns),
        values);
  }

  private static Section units(DyingUnits units) {
    Section.Builder section =
        Section.builder("A, Fig. 6: units die")
            .detail()
            .paragraph(
                "2-7-1 by L-BFGS, to a gradient of 1e-7 per pattern. A unit is live while its"
                    + " incoming weights are longer than 0.01.");
    for (int k = 0; k < units.lengths().size(); k++) {
      List<MeasuredCurve> lengths = units.lengths().get(k);
      List<String> arms =
          Arrays.stream(Plots.x(lengths.get(0))).mapToObj(Numbers::compact).toList();
      section.add(
          MatrixChart.weights(
                  "A 6: " + units.live().get(k).name(),
                  new MatrixChart.Labels(
                      "unit", lengths.stream().map(MeasuredCurve::name).toList()),
                  new MatrixChart.Labels("z", arms),
                  lengths.stream().map(Plots::y).toArray(double[][]::new))
              .withCaption("The length of each unit's incoming weights, for the first seed."));
    }
    String overRuns = Plots.overRuns(units.live().get(0));
    return section
        .add(
            Plots.bands("A 6: live units", Z, Axis.linear("live hidden units"), units.live())
                .caption(
                    overRuns
                        + " Under error(z) the spare units can come back, with small and equal"
                        + " weights, as one linear term.")
                .build())
        .add(
            Plots.bands(
                    "A 6: linearity", Z, Axis.linear("mean slope of the units"), units.linearity())
                .caption(overRuns)
                .build())
        .build();
  }

  private static Section logistic(OtherUnits units) {
    Axis epoch = Axis.log("epoch");
    return Section.builder("A, section 8: logistic units under strong noise")
        .detail()
        .paragraph("2-7-1 by gradient descent on eq. 33 at z = 6. " + Plots.overRuns(units.bias()))
        .add(
            Plots.bands(
                    "A: logistic units' biases",
                    epoch,
                    Axis.linear("mean bias"),
                    List.of(units.bias()))
                .build())
        .add(
            Plots.bands(
                    "A: logistic units' outgoing weights",
                    epoch,
                    Axis.linear("mean size"),
                    List.of(units.outgoing()))
                .build())
        .build();
  }
}
