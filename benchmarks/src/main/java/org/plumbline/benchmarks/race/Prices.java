package org.plumbline.benchmarks.race;

import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;

/**
 * The price of each call in units of work, one unit being a value with its gradient.
 *
 * <p>The prices are rounded ratios of multiply-adds. Per pattern and output, a normal matrix takes
 * N² / 2 of them and a gradient about 4 N, its activations included. An optimizer's own linear
 * algebra is not counted: it shows in the seconds alone.
 *
 * @param normalMatrix the price of a normal matrix or a Jacobian, 1 + N outputs / 8
 * @param pattern the price of one pattern in a range
 */
record Prices(double normalMatrix, double pattern) {
  static final double VALUE = 0.5;
  static final double GRADIENT = 1;
  static final double CURVATURE = 0.5;
  static final double HESSIAN_VECTOR = 2;

  static Prices of(Objective objective) {
    int outputs = objective instanceof NetworkObjective known ? known.network().outputs() : 1;
    return new Prices(
        1 + objective.dimension() / 8.0 * outputs, 1.0 / Math.max(1, objective.patternCount()));
  }
}
