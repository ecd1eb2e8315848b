package org.plumbline.reports.reproduce;

import static org.plumbline.reports.reproduce.Plots.chart;
import static org.plumbline.reports.reproduce.Plots.column;
import static org.plumbline.reports.reproduce.Plots.figure;
import static org.plumbline.reports.reproduce.Plots.medians;
import static org.plumbline.reports.reproduce.Plots.overRuns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.network.Network;
import org.plumbline.core.problems.Problems;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.papers.experiments.BoxMeans;
import org.plumbline.verification.papers.experiments.Claim;
import org.plumbline.verification.papers.experiments.DyingUnits;
import org.plumbline.verification.papers.experiments.DyingUnits.UnitState;
import org.plumbline.verification.papers.experiments.EstimateAccuracy;
import org.plumbline.verification.papers.experiments.EstimateAccuracy.Estimated;
import org.plumbline.verification.papers.experiments.JumpingMinimum;
import org.plumbline.verification.papers.experiments.Lab;
import org.plumbline.verification.papers.experiments.MinimaCompared;
import org.plumbline.verification.papers.experiments.MinimaCompared.Minima;
import org.plumbline.verification.papers.experiments.OnlineLearning;
import org.plumbline.verification.papers.experiments.OnlineLearning.Learning;
import org.plumbline.verification.papers.experiments.OtherUnits;
import org.plumbline.verification.papers.experiments.OtherUnits.Sizes;
import org.plumbline.verification.papers.experiments.Savings;
import org.plumbline.verification.papers.experiments.Sweep;

/** Paper A's experiments, and its Figures 1 to 6. */
final class PaperA {
  private static final Axis Z = Axis.linear("z");
  private static final Axis CROSS = Axis.linear("error(z) per pattern");
  private static final String CLOSED = "eq. 33 minimized";
  private static final String DIRECT = "error(z) minimized";

  private PaperA() {}

  static Rerun rerun(Lab lab) {
    JumpingMinimum jumps = JumpingMinimum.run();
    EstimateAccuracy small = EstimateAccuracy.run(lab, "1-3-1", Problems::paperA1x3);
    EstimateAccuracy large = EstimateAccuracy.run(lab, "6-20-1", Problems::paperA6x20);
    OnlineLearning learning = OnlineLearning.run(lab);
    MinimaCompared minima = MinimaCompared.run(lab);
    DyingUnits units = DyingUnits.run(lab);
    OtherUnits others = OtherUnits.run(lab);
    List<Claim> claims = new ArrayList<>(jumps.claims());
    claims.addAll(EstimateAccuracy.claims(small, large));
    Stream.of(learning.claims(), minima.claims(), units.claims(), others.claims())
        .forEach(claims::addAll);
    return new Rerun(
        "A: Ruiz de Angulo and Torras, \"Averaging over networks\"",
        claims,
        List.of(
            Savings.run(lab, "2-7-1x12", Problems::paperA2x7),
            Savings.run(lab, "6-20-1x80", Problems::paperA6x20)),
        List.of(
            jumps(jumps.wells(), jumps.ridge()),
            accuracy(List.of(small, large)),
            learning(learning),
            minima(minima.descents()),
            weights(minima.network(), minima.descents()),
            units(units.closedForm(), units.direct()),
            logistic(others.logistic())));
  }

  private static Section jumps(BoxMeans wells, BoxMeans ridge) {
    double reach = JumpingMinimum.REACH;
    XyChart.Builder means = chart("A 1a: three wells", Axis.linear("u"), Axis.linear("mean of g"));
    for (double width : new double[] {0, 0.3, 0.8}) {
      means.add(Plots.function("half-width " + width, reach, 240, u -> wells.mean(u, 0, width)));
    }
    Axis noise = Axis.linear("half-width of the noise");
    XyChart.Builder path =
        chart("A 1a: the path of the minimum", noise, Axis.linear("u at the minimum"))
            .add(Series.points("", column(wells.path(), 2), column(wells.path(), 0)));
    XyChart.Builder overlay =
        chart("A 1b: one minimum behind a ridge", Axis.linear("u1"), Axis.linear("u2"))
            .add(
                Series.points(
                    "minimum of the mean", column(ridge.path(), 0), column(ridge.path(), 1)))
            .caption("As the square of noise widens, the minimum jumps from (2, 2) to the centre.");
    String text = "The noise is uniform. The paper gives no functions; these follow its captions.";
    return figure("A, Fig. 1: the minimum jumps", text)
        .add(means.build())
        .add(path.build())
        .add(Plots.contours(overlay, "g", reach, 120, (u1, u2) -> ridge.mean(u1, u2, 0)))
        .build();
  }

  private static Section accuracy(List<EstimateAccuracy> networks) {
    String text = "The minimum is where gradient descent brings E per pattern to 0.0005.";
    Section.Builder section = figure("A, Fig. 2: error(z) and its estimate", text);
    Axis relative = Axis.log("relative error").withRange(1e-6, 10);
    XyChart.Builder errors = chart("A 2: the error of eq. 29", Z.withRange(0.125, 4), relative);
    char letter = 'a';
    for (EstimateAccuracy network : networks) {
      for (boolean origin : List.of(true, false)) {
        Sweep<Estimated> sweep = origin ? network.origin() : network.minimum();
        String name = network.shape() + (origin ? " near the origin" : " at a minimum");
        int lost = network.origin().runs().size() - sweep.runs().size();
        String leftOut = lost == 0 ? "" : " Left out, for not reaching it: " + lost + ".";
        section.add(
            chart("A 2" + letter++ + ": " + name, Z, Axis.linear("error per pattern"))
                .add(medians("error(z)", sweep, Estimated::exact))
                .add(medians("eq. 29", sweep, Estimated::estimate))
                .caption(overRuns(sweep) + leftOut)
                .build());
        errors.add(medians(name, sweep, Estimated::error));
      }
    }
    return section.add(errors.horizontalLine(0.05, "5%").build()).build();
  }

  private static Section learning(OnlineLearning runs) {
    String text =
        "2-7-1 at sigma = 0.2, pattern by pattern. The rate is held for 100 epochs and then falls to a hundredth. ";
    Section.Builder section =
        figure(
            "A, Fig. 3: stochastic and deterministic learning", text + overRuns(runs.stochastic()));
    char letter = 'a';
    for (double rate : OnlineLearning.PAPER_RATES) {
      String title = "A 3" + letter++ + ": rate " + Numbers.compact(rate);
      section.add(byEpoch(title + ", error(z)", CROSS, runs, rate, Learning::cross));
      section.add(
          byEpoch(title + ", E", Axis.linear("E per pattern"), runs, rate, Learning::errors));
    }
    Axis rate = Axis.linear("initial rate");
    Axis last = Axis.log("final error(z) per pattern").withRange(0.03, 1e4);
    XyChart.Builder ends = chart("A 3: the end of each run", rate, last);
    XyChart.Builder failures = chart("A 3: runs that fail", rate, Axis.linear("share of runs"));
    for (Map.Entry<String, Sweep<Learning>> method :
        List.of(
            Map.entry("deterministic", runs.deterministic()),
            Map.entry("stochastic", runs.stochastic()),
            Map.entry("without restoration", runs.unrestored()))) {
      ends.add(medians(method.getKey(), method.getValue(), Learning::last));
      failures.add(Plots.band(method.getKey(), method.getValue(), OnlineLearning::failed));
    }
    ends.caption("A line leaves the top where most runs diverge.");
    failures.caption(
        "A run fails when it ends worse than the network of zero weights. The bands are 80% intervals.");
    return section.add(ends.build()).add(failures.build()).build();
  }

  private static XyChart byEpoch(
      String title,
      Axis axis,
      OnlineLearning runs,
      double rate,
      Function<Learning, List<Double>> error) {
    Function<Sweep<Learning>, Sweep<Double>> curves =
        method ->
            new Sweep<>(OnlineLearning.RECORDED, method.at(rate).stream().map(error).toList());
    return chart(title, Axis.linear("epoch"), axis.withRange(0, 0.4))
        .add(medians("deterministic", curves.apply(runs.deterministic()), value -> value))
        .add(medians("stochastic", curves.apply(runs.stochastic()), value -> value))
        .build();
  }

  private static Section minima(Sweep<Minima> descents) {
    long unconverged =
        descents.runs().stream()
            .flatMap(List::stream)
            .flatMap(both -> Stream.of(both.direct(), both.closedForm()))
            .filter(result -> !result.converged())
            .count();
    String text =
        "2-7-1 by gradient descent from one start, to a gradient of 0.001 per pattern. "
            + (overRuns(descents) + " Descents that ran out of budget: " + unconverged + ".");
    Series direct = medians(DIRECT, descents, Minima::directError);
    Series closed = medians(CLOSED, descents, Minima::otherError);
    XyChart.Builder ratio =
        chart("A 4: eq. 33 over the direct minimum", Z, Axis.linear("ratio of error(z)"))
            .add(medians("", descents, Minima::ratio));
    return figure("A, Fig. 4: the minima of error(z) and of eq. 33", text)
        .add(chart("A 4: both minima", Z, CROSS, direct, closed).build())
        .add(ratio.horizontalLine(1.05, "5% worse").build())
        .build();
  }

  private static Section weights(Network network, Sweep<Minima> descents) {
    String text =
        "The first seed. A square's area is the weight's size, and each pair of rows sets the two methods side by side.";
    XyChart.Builder distance =
        chart("A 5: the distance between the minima", Z, Axis.linear("relative distance"))
            .add(medians("", descents, Minima::distance));
    return figure("A, Fig. 5: the weights at both minima", text)
        .add(diagram("A 5a: z = 0.2", network, descents.at(0.2).get(0)))
        .add(diagram("A 5b: z = 0.6", network, descents.at(0.6).get(0)))
        .add(distance.horizontalLine(0.05, "5%").caption(overRuns(descents)).build())
        .build();
  }

  /** A column is a hidden unit, or the output's bias; a row is one kind of weight by one method. */
  private static MatrixChart diagram(String title, Network network, Minima example) {
    List<String> rows =
        Stream.of("bias", "x1", "x2", "outgoing")
            .flatMap(kind -> Stream.of(kind + ", error(z)", kind + ", eq. 33"))
            .toList();
    int hidden = network.hidden();
    double[][] values = new double[rows.size()][hidden + 1];
    for (int row = 0; row < values.length; row++) {
      double[] weights = (row % 2 == 0 ? example.direct() : example.closedForm()).point();
      int kind = row / 2;
      for (int j = 0; j < hidden; j++) {
        boolean incoming = kind <= network.inputs();
        values[row][j] =
            weights[incoming ? network.hiddenRow(j) + kind : network.outputRow(0) + 1 + j];
      }
      values[row][hidden] = kind == 0 ? weights[network.outputRow(0)] : Double.NaN;
    }
    MatrixChart.Labels kinds = new MatrixChart.Labels("weight and objective", rows);
    return MatrixChart.weights(title, kinds, unitNames(hidden, "h", "out"), values);
  }

  private static MatrixChart.Labels unitNames(int hidden, String prefix, String output) {
    Stream<String> names = IntStream.rangeClosed(1, hidden).mapToObj(j -> prefix + j);
    return new MatrixChart.Labels("unit", Stream.concat(names, Stream.of(output)).toList());
  }

  private static Section units(Sweep<UnitState> closed, Sweep<UnitState> direct) {
    String text =
        "2-7-1 by L-BFGS, to a gradient of 1e-7 per pattern. A unit is live while its incoming weights are longer than 0.01.";
    String spare =
        " Under error(z) the spare units can come back, with small and equal weights, as one linear term.";
    XyChart.Builder live = chart("A 6: live units", Z, Axis.linear("live hidden units"));
    live.add(medians(CLOSED, closed, UnitState::live))
        .add(medians(DIRECT, direct, UnitState::live));
    XyChart.Builder slope = chart("A 6: linearity", Z, Axis.linear("mean slope of the units"));
    slope
        .add(medians(CLOSED, closed, UnitState::slope))
        .add(medians(DIRECT, direct, UnitState::slope));
    return figure("A, Fig. 6: units die", text)
        .add(lengths(CLOSED, closed))
        .add(lengths(DIRECT, direct))
        .add(live.caption(overRuns(closed) + spare).build())
        .add(slope.caption(overRuns(closed)).build())
        .build();
  }

  private static MatrixChart lengths(String name, Sweep<UnitState> sweep) {
    List<double[]> byZ = sweep.runs().get(0).stream().map(UnitState::lengths).toList();
    double[][] byUnit = new double[byZ.get(0).length][];
    Arrays.setAll(byUnit, j -> column(byZ, j));
    MatrixChart.Labels units = unitNames(byUnit.length - 1, "hidden ", "output");
    List<String> arms = sweep.settings().stream().map(Numbers::compact).toList();
    return MatrixChart.weights("A 6: " + name, units, new MatrixChart.Labels("z", arms), byUnit)
        .withCaption("The length of each unit's incoming weights, for the first seed.");
  }

  private static Section logistic(Sweep<Sizes> sweep) {
    Axis epoch = Axis.log("epoch");
    XyChart.Builder biases = chart("A: logistic units' biases", epoch, Axis.linear("mean bias"));
    XyChart.Builder outgoing =
        chart("A: logistic units' outgoing weights", epoch, Axis.linear("mean size"));
    String text = "2-7-1 by gradient descent on eq. 33 at z = 6. " + overRuns(sweep);
    return figure("A, section 8: logistic units under strong noise", text)
        .add(biases.add(medians("", sweep, Sizes::bias)).build())
        .add(outgoing.add(medians("", sweep, Sizes::outgoing)).build())
        .build();
  }
}
