package org.plumbline.core.objective;

import java.util.Arrays;
import org.plumbline.core.network.Activation;

/**
 * The second derivative, along a direction, of the term Σ_m c_m T_m of {@link NoiseSpread}. Primes
 * on T, a and the parts are derivatives along it; c₁ and c₂ are those of c in a.
 *
 * <pre>
 * Σ_m [ (c₂ a'² + c₁ a'') T + 2 c₁ a' T' + c T'' ]      c₁ = -2 F c,   c₂ = -2 c (1 - 3 F²)
 * </pre>
 *
 * <p>For linear outputs only T'' remains. T is a matrix M times the parts z, so T' = M' z + M z'
 * and T'' = M'' z + 2 M' z' + M z'': each is again one matrix times stacked rows.
 */
final class GeneralNoiseCurvature implements NoiseCurvature {
  private final Workspace space;
  private final NoiseSpread spread;
  private final double growth;
  private final int partCount;

  /** The rows z, z'. */
  private final double[][] twoOrders;

  /** The rows z, z', z''. */
  private final double[][] threeOrders;

  private final double[] firstMatrix;
  private final double[] secondMatrix;

  /** Λ' and Λ'' of W, which give Q' and Q''. They are 0 unless the noise is multiplicative. */
  private final double[][] levelChanges;

  private final double[][][] netVarianceChanges;

  /** T, T' and T''. */
  private final double[][][] spreads;

  GeneralNoiseCurvature(Workspace space, WeightNoise noise) {
    this.space = space;
    spread = new NoiseSpread(space, noise);
    growth = noise.growth();
    partCount = spread.partCount;
    threeOrders = space.rows(3 * partCount);
    System.arraycopy(spread.parts, 0, threeOrders, 0, partCount);
    twoOrders = Arrays.copyOf(threeOrders, 2 * partCount);
    firstMatrix = new double[space.outputs * 2 * partCount];
    secondMatrix = new double[space.outputs * 3 * partCount];
    levelChanges = new double[2][growth > 0 ? space.network.hiddenWeightCount() : 0];
    netVarianceChanges = new double[][][] {space.rows(space.hidden), space.rows(space.hidden)};
    spreads =
        new double[][][] {
          space.rows(space.outputs), space.rows(space.outputs), space.rows(space.outputs)
        };
  }

  @Override
  public void bind() {
    spread.bind();
    for (int k = 0; k < levelChanges[0].length; k++) {
      levelChanges[0][k] = growth * space.weights[k] * space.direction[k];
      levelChanges[1][k] = growth * space.direction[k] * space.direction[k];
    }
    for (int m = 0; m < space.outputs; m++) {
      bindEntry(m, 0, space.network.outputRow(m), growth);
      for (int j = 0; j < space.hidden; j++) {
        bindEntry(m, NoiseSpread.squarePart(j), space.outputWeight(m, j), growth);
        bindEntry(m, spread.slopePart(j), space.outputWeight(m, j), 2);
      }
    }
  }

  /** An entry of M is a quadratic in one weight, with the second derivative {@code bend}. */
  private void bindEntry(int output, int part, int weight, double bend) {
    double entry = spread.matrix[output * partCount + part];
    double step = space.direction[weight];
    double change = bend * space.weights[weight] * step;
    int first = output * 2 * partCount + part;
    firstMatrix[first] = change;
    firstMatrix[first + partCount] = entry;
    int second = output * 3 * partCount + part;
    secondMatrix[second] = bend * step * step;
    secondMatrix[second + partCount] = 2 * change;
    secondMatrix[second + 2 * partCount] = entry;
  }

  @Override
  public void add(Activity activity, DirectionalPass along, Sums sums) {
    int width = activity.width;
    spread.run(activity);
    if (growth > 0) {
      space.kernel.multiply(levelChanges[0], 0, spread.features, netVarianceChanges[0], width);
      space.kernel.multiply(levelChanges[1], 0, spread.features, netVarianceChanges[1], width);
    }
    for (int j = 0; j < space.hidden; j++) {
      differentiateSquare(activity.units[j], along.netChanges[j], j, width);
      differentiateSlope(activity.units[j], along.netChanges[j], j, width);
    }
    space.kernel.multiply(secondMatrix, 0, threeOrders, spreads[2], width);
    if (!space.linear) {
      addGainChanges(activity, along);
    }
    for (int m = 0; m < space.outputs; m++) {
      sums.addDot(Sums.NOISE_CURVATURE, activity.gains[m], spreads[2][m], width);
    }
  }

  /** (y²)' = 2 y y' and (y²)'' = 2 (y'² + y y''). */
  private void differentiateSquare(double[] y, double[] du, int unit, int width) {
    Activation activation = space.activation;
    double[] first = threeOrders[partCount + NoiseSpread.squarePart(unit)];
    double[] second = threeOrders[2 * partCount + NoiseSpread.squarePart(unit)];
    for (int p = 0; p < width; p++) {
      double dy = activation.slope(y[p]) * du[p];
      first[p] = 2 * y[p] * dy;
      second[p] = 2 * dy * (dy + y[p] * activation.bend(y[p]) * du[p]);
    }
  }

  /** Q g by the product rule, where g' = 2 g b u' and g'' = 4 g (b² - s') u'² for b = s''/s'. */
  private void differentiateSlope(double[] y, double[] du, int unit, int width) {
    Activation activation = space.activation;
    double[] q = spread.netVariances[unit];
    double[] dq = netVarianceChanges[0][unit];
    double[] ddq = netVarianceChanges[1][unit];
    double[] first = threeOrders[partCount + spread.slopePart(unit)];
    double[] second = threeOrders[2 * partCount + spread.slopePart(unit)];
    for (int p = 0; p < width; p++) {
      double slope = activation.slope(y[p]);
      double bend = activation.bend(y[p]);
      double g = slope * slope;
      double dg = 2 * g * bend * du[p];
      double ddg = 4 * g * (bend * bend - slope) * du[p] * du[p];
      first[p] = dq[p] * g + q[p] * dg;
      second[p] = ddq[p] * g + 2 * dq[p] * dg + q[p] * ddg;
    }
  }

  /** Adds the terms in c₁ and c₂, divided by c, to T''. */
  private void addGainChanges(Activity activity, DirectionalPass along) {
    space.kernel.multiply(spread.matrix, 0, spread.parts, spreads[0], activity.width);
    space.kernel.multiply(firstMatrix, 0, twoOrders, spreads[1], activity.width);
    for (int m = 0; m < space.outputs; m++) {
      for (int p = 0; p < activity.width; p++) {
        double output = activity.outputs[m][p];
        double da = along.first[m][p];
        double c1 = -2 * output;
        double c2 = -2 * (1 - 3 * output * output);
        spreads[2][m][p] +=
            (c2 * da * da + c1 * along.second[m][p]) * spreads[0][m][p]
                + 2 * c1 * da * spreads[1][m][p];
      }
    }
  }
}
