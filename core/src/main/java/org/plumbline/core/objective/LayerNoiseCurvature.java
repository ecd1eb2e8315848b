package org.plumbline.core.objective;

import org.plumbline.core.kernel.internal.UnitBend;

/**
 * The second derivative of {@link LayerNoisePass}'s term along a direction whose V part is B. With
 * g = s'², r = s'' / s', and primes on y, u, g and q for derivatives along the direction:
 *
 * <pre>
 * Σ_j [ Lo n_O (y²)'' + Lh P (q'' g + 2 q' g' + q g'') ]
 * (y²)'' = 2 s' (s' + y r) u'²      g' = 2 g r u'            g'' = 4 g (r² - s') u'²
 * q = Σ_m V_mj²                     q' = 2 Σ_m V_mj B_mj     q'' = 2 Σ_m B_mj²
 * </pre>
 */
final class LayerNoiseCurvature implements NoiseCurvature {
  private final Workspace space;
  private final double hiddenLevel;
  private final UnitBend[] factors;

  LayerNoiseCurvature(Workspace space, double hiddenLevel, double outputLevel) {
    this.space = space;
    this.hiddenLevel = hiddenLevel;
    factors = new UnitBend[space.hidden];
    for (int j = 0; j < factors.length; j++) {
      factors[j] = new UnitBend();
      factors[j].square = 2 * outputLevel * space.outputs;
    }
  }

  @Override
  public void bind() {
    for (int j = 0; j < space.hidden; j++) {
      double squares = 0;
      double products = 0;
      double changes = 0;
      for (int m = 0; m < space.outputs; m++) {
        double weight = space.weights[space.outputWeight(m, j)];
        double change = space.direction[space.outputWeight(m, j)];
        squares += weight * weight;
        products += weight * change;
        changes += change * change;
      }
      factors[j].constant = 2 * hiddenLevel * changes;
      factors[j].linear = 8 * hiddenLevel * products;
      factors[j].quadratic = 4 * hiddenLevel * squares;
    }
  }

  @Override
  public void add(Activity activity, DirectionalPass along, Sums sums) {
    for (int j = 0; j < space.hidden; j++) {
      space.kernel.addBend(
          space.activation,
          activity.units[j],
          along.netChanges[j],
          activity.block.norms,
          factors[j],
          activity.width,
          sums.lanes,
          Sums.NOISE_CURVATURE);
    }
  }
}
