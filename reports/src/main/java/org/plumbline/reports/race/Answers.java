package org.plumbline.reports.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;
import org.plumbline.reports.process.Reply;

/** Answers an outside optimizer's requests in one run, and keeps the lowest point asked about. */
final class Answers {
  private final Evaluator evaluator;
  private final int residualCount;
  private double[] lowest;
  private double lowestValue = Double.POSITIVE_INFINITY;
  private long improvements;

  /** The last point, if only its residuals were asked for. */
  private double[] residualsAt = {};

  private double value;

  Answers(Objective objective, double[] start) {
    evaluator = objective.newEvaluator();
    boolean squares = objective.capabilities().contains(Capability.LEAST_SQUARES);
    residualCount = squares ? ((LeastSquares) evaluator).residualCount() : 0;
    lowest = start;
  }

  /** Returns the number of residuals, or 0 if the objective is no sum of squares. */
  int residualCount() {
    return residualCount;
  }

  double[] lowest() {
    return lowest;
  }

  /** Returns how many requests found a new lowest value, the first among them. */
  long improvements() {
    return improvements;
  }

  /** Every request is charged, so that no sequence of them outlasts the budget. */
  Map<String, Object> to(Reply request) {
    double[] x = request.numbers("x", lowest.length);
    String want = request.has("want") ? request.text("want") : "gradient";
    if (!List.of("gradient", "values", "jacobian").contains(want)) {
      throw request.fault(
          "\"want\" may be \"values\" or \"jacobian\", not " + Excerpts.quote(want));
    }
    if (residualCount == 0 && !want.equals("gradient")) {
      throw request.fault("it wants the " + want + " of a problem that is no sum of squares");
    }
    boolean bound =
        Arrays.equals(x, residualsAt) && want.equals("jacobian") && Double.isFinite(value);
    double[] gradient = new double[x.length];
    if (!Arrays.stream(x).allMatch(Double::isFinite)) {
      evaluator.value(lowest);
      value = Double.NaN;
    } else if (want.equals("gradient")) {
      value = evaluator.valueAndGradient(x, gradient);
    } else if (!bound) {
      value = evaluator.value(x);
    }
    residualsAt = want.equals("values") ? x : new double[0];
    if (!Double.isFinite(value)) {
      return Collections.singletonMap("value", Double.NaN);
    }
    if (value < lowestValue) {
      lowest = x;
      lowestValue = value;
      improvements++;
    }
    return want.equals("gradient")
        ? Map.of("value", value, "gradient", gradient)
        : squares(want.equals("jacobian"));
  }

  private Map<String, Object> squares(boolean withJacobian) {
    LeastSquares squares = (LeastSquares) evaluator;
    double[] residuals = new double[residualCount];
    squares.residuals(residuals);
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("value", value);
    reply.put("values", residuals);
    if (withJacobian) {
      double[] gradient = new double[lowest.length];
      List<double[]> rows = new ArrayList<>();
      squares.jacobian(
          (columns, count) -> {
            for (int i = 0; i < count; i++) {
              double[] row = new double[gradient.length];
              for (int k = 0; k < row.length; k++) {
                row[k] = columns[k][i];
                gradient[k] += residuals[rows.size()] * row[k];
              }
              rows.add(row);
            }
          });
      reply.put("gradient", gradient);
      reply.put("jacobian", rows.toArray(double[][]::new));
    }
    return reply;
  }
}
