package org.plumbline.core.kernel.internal;

import static org.plumbline.core.kernel.internal.Kernel.row;

import org.plumbline.core.network.Activation;

/**
 * One loop over each unit of a hidden layer of sigmoids, for eq. 33 of Ruiz de Angulo and Torras,
 * "Averaging over networks". The caller sets the fields, then calls a method. These are the plain
 * loops, which the vector kernel overrides.
 */
public class UnitSweep {
  final Kernel kernel;
  final double[] sums;
  private final Activation activation;

  /** The rows of y_j. */
  public double[][] units = {};

  /** The row of P_p. */
  public double[] squaredNorms = {};

  /** E's signal at unit j is scales[j] times row j of these, or times their only row. */
  public double[][] signals = {};

  public final double[] scales;

  /** a in {@link #sj}. */
  public double outputFactor;

  /** Each unit's b in {@link #sj}. */
  public final double[] hiddenFactors;

  /** Each unit's b' and b'' / 2 along the direction. */
  public final double[][] hiddenFactorChanges;

  /** The rows that receive δ_j, or that hold u'_j along the direction. */
  public double[][] rows = {};

  /** The point and the direction, and the index in them of one output's weight from unit 0. */
  public double[] point = {};

  public double[] direction = {};
  public int outgoing;

  /** That output's rows of a' and a'' / 2. */
  public double[] first = {};

  public double[] second = {};

  /** The slot that receives the term or half its curvature. Unit j's own is j + 1 later. */
  public int slot;

  /** The slots of the first unit's Σ δ and Σ y · signal, and the steps to the next unit's. */
  public int biasSlot;

  public int biasStep;
  public int outgoingSlot;
  public int outgoingStep;

  UnitSweep(Kernel kernel, Activation activation, int count) {
    this.kernel = kernel;
    this.activation = activation;
    sums = kernel.sums;
    scales = new double[count];
    hiddenFactors = new double[count];
    hiddenFactorChanges = new double[2][count];
  }

  /** S_j = s' (a y_j + b P_p s''), which is the slope in u_j of (a y_j² + b P_p s'²) / 2. */
  private static double sj(double y, double slope, double second, double pp, double a, double b) {
    return slope * (a * y + b * pp * second);
  }

  /** Writes δ_j = s' · signal. It sums the gradient of each unit's bias and outgoing weight. */
  public void backpropagate() {
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] signal = row(signals, j);
      double[] delta = rows[j];
      double scale = scales[j];
      double bias = 0;
      double out = 0;
      for (int p = 0; p < kernel.width; p++) {
        double unit = y[p];
        double change = activation.slope(unit) * (scale * signal[p]);
        out += unit * signal[p];
        bias += change;
        delta[p] = change;
      }
      sums[biasSlot + j * biasStep] += bias;
      sums[outgoingSlot + j * outgoingStep] += out;
    }
  }

  /**
   * Does the same with S_j added to δ_j. It also sums (a y² + b P_p s'²) / 2, and each unit's P_p
   * s'².
   */
  public void backpropagateWithSj() {
    double a = outputFactor;
    double[] pp = squaredNorms;
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] signal = row(signals, j);
      double[] delta = rows[j];
      double scale = scales[j];
      double b = hiddenFactors[j];
      double squares = 0;
      double slopes = 0;
      double bias = 0;
      double out = 0;
      for (int p = 0; p < kernel.width; p++) {
        double unit = y[p];
        double slope = activation.slope(unit);
        squares += unit * unit;
        slopes += pp[p] * slope * slope;
        double change =
            slope * scale * signal[p] + sj(unit, slope, slope * activation.bend(unit), pp[p], a, b);
        out += unit * signal[p];
        bias += change;
        delta[p] = change;
      }
      sums[biasSlot + j * biasStep] += bias;
      sums[outgoingSlot + j * outgoingStep] += out;
      sums[slot] += (a * squares + b * slopes) / 2;
      sums[slot + 1 + j] += slopes;
    }
  }

  /** Adds Σ_j v' y + v y' to {@link #first}, and Σ_j v' y' + v y'' / 2 to {@link #second}. */
  public void addTangent() {
    for (int j = 0; j < units.length; j++) {
      addTangent(units[j], rows[j], point[outgoing + j], direction[outgoing + j]);
    }
  }

  private void addTangent(double[] y, double[] du, double v, double dv) {
    double halfV = v / 2;
    double[] one = first;
    double[] two = second;
    // Java 17 vectorizes this loop with the activation's methods, but not with a Sigmoid's c and d.
    for (int p = 0; p < kernel.width; p++) {
      double unit = y[p];
      double net = du[p];
      double dy = activation.slope(unit) * net;
      one[p] += dv * unit + v * dy;
      two[p] += dy * (dv + halfV * activation.bend(unit) * net);
    }
  }

  /**
   * Sums half that term's curvature along the direction. With t = u' s'' / s', the curvature is:
   *
   * <pre>a (y' + y t) y' + P_p s'² (b'' / 2 + 2 b' t + 2 b (t² - y' u'))</pre>
   */
  public void addCurvature() {
    double[] pp = squaredNorms;
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] du = rows[j];
      double quadratic = 2 * hiddenFactors[j];
      double linear = 2 * hiddenFactorChanges[0][j];
      double constant = hiddenFactorChanges[1][j];
      double sum = 0;
      for (int p = 0; p < kernel.width; p++) {
        double slope = activation.slope(y[p]);
        double dy = slope * du[p];
        double t = activation.bend(y[p]) * du[p];
        double change = constant + linear * t + quadratic * (t * t - dy * du[p]);
        sum += outputFactor * (dy + y[p] * t) * dy + pp[p] * slope * slope * change;
      }
      sums[slot] += sum / 2;
    }
  }
}
