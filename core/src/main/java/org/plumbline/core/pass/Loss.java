package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;

/**
 * What the passes need of each kind of output: F, the error, and the error's Hessian C in a. This
 * class is the linear kind, where F = a and C = I; its subclasses are the others.
 */
class Loss {
  final Kernel kernel;

  private Loss(Kernel kernel) {
    this.kernel = kernel;
  }

  static Loss of(OutputKind kind, Kernel kernel, int outputs) {
    return switch (kind) {
      case LINEAR -> new Loss(kernel);
      case TANH -> new RelativeEntropy(kernel, outputs);
      case SOFTMAX -> new CrossEntropy(kernel, outputs);
    };
  }

  /** Turns the outputs from a into F, writes the gains, and returns E unless it is Σ e² / 2. */
  double squash(Forward at) {
    return 0;
  }

  /** Returns C v, as v itself or as rows that the next call overwrites. */
  double[][] timesHessian(Forward at, double[][] v) {
    return v;
  }

  /** Writes the changes of F and of the gains c along a direction, from those of a. */
  void expand(Forward at, Jet a, Jet outputs, Jet gains) {
    for (int k = 1; k < outputs.terms.length; k++) {
      kernel.set(outputs.terms[k], 1, a.terms[k], ONE);
    }
  }

  /** Returns the gradient in a of Σ_m c_m t_m for fixed t, whose rows it may overwrite. */
  double[][] gainGradient(Forward at, double[][] t) {
    return ZERO;
  }

  /** Returns Σ ln(1 + q) with hardly a logarithm, through the excess of Π (1 + q) over 1. */
  private static double sumOfLog1p(double[] q, int count) {
    double sum = 0;
    double excess = 0;
    for (int p = 0; p < count; p++) {
      excess = excess * (1 + q[p]) + q[p];
      if (excess > 0x1p900) {
        sum += StrictMath.log1p(excess);
        excess = 0;
      }
    }
    return sum + StrictMath.log1p(excess);
  }

  /** Tanh outputs: C = diag(1 - F²). */
  private static final class RelativeEntropy extends Loss {
    private final double[][] product;

    RelativeEntropy(Kernel kernel, int outputs) {
      super(kernel);
      product = kernel.create(outputs);
    }

    /** Safe at saturation: E = |a| - t a + ln(1 + exp(-2 |a|)) - the target's own entropy. */
    @Override
    double squash(Forward at) {
      int count = at.block.count();
      double error = -at.block.targetEntropy();
      for (int m = 0; m < product.length; m++) {
        double[] a = at.outputs[m];
        double[] targets = at.block.targets[m];
        double[] tail = at.gains[m];
        for (int p = 0; p < kernel.width; p++) {
          tail[p] = -2 * Math.abs(a[p]);
          error += Math.abs(a[p]) - targets[p] * a[p];
        }
      }
      kernel.activate(Activation.LOGISTIC, at.gains);
      for (int m = 0; m < product.length; m++) {
        double[] tail = at.gains[m];
        double[] q = product[m];
        for (int p = 0; p < count; p++) {
          q[p] = tail[p] / (1 - tail[p]);
          tail[p] = 4 * tail[p] * (1 - tail[p]);
        }
        error += sumOfLog1p(q, count);
      }
      at.clearPadding(at.gains, kernel.width);
      kernel.activate(Activation.TANH, at.outputs);
      return error;
    }

    @Override
    double[][] timesHessian(Forward at, double[][] v) {
      kernel.set(product, 1, at.gains, v);
      return product;
    }

    @Override
    void expand(Forward at, Jet a, Jet outputs, Jet gains) {
      kernel.set(product, -2, at.outputs, at.gains);
      outputs.compose(at.gains, product, a);
      kernel.set(product, -2, at.outputs, ONE);
      for (int k = 1; k < gains.terms.length; k++) {
        kernel.set(gains.terms[k], 1, product, outputs.terms[k]);
      }
      if (gains.terms.length > 2) {
        kernel.add(gains.terms[2], -1, outputs.terms[1], outputs.terms[1]);
      }
    }

    @Override
    double[][] gainGradient(Forward at, double[][] t) {
      kernel.set(t, -2, at.outputs, at.gains, t);
      return t;
    }
  }

  /** Softmax outputs: C = diag F - F Fᵀ, so c = F. */
  private static final class CrossEntropy extends Loss {
    private final double[][] product;
    private final double[][] mean;
    private final double[] ties;

    CrossEntropy(Kernel kernel, int outputs) {
      super(kernel);
      product = kernel.create(outputs);
      mean = kernel.create(1);
      ties = kernel.create(1)[0];
    }

    /** With z = a - max a, E = ln Σ exp z - Σ t z. */
    @Override
    double squash(Forward at) {
      int width = kernel.width;
      double[] row = mean[0];
      System.arraycopy(at.outputs[0], 0, row, 0, width);
      for (double[] a : at.outputs) {
        for (int p = 0; p < width; p++) {
          row[p] = Math.max(row[p], a[p]);
        }
      }
      kernel.add(at.outputs, -1, mean, ONE);
      kernel.set(mean, -1, at.outputs, at.block.targets);
      double error = 0;
      for (int p = 0; p < width; p++) {
        error += row[p];
      }
      kernel.activate(Activation.LOGISTIC, at.outputs);
      Arrays.fill(row, 0, width, 0);
      Arrays.fill(ties, 0, width, -1);
      for (double[] z : at.outputs) {
        exponentiate(z, row, width);
      }
      for (int p = 0; p < width; p++) {
        row[p] += ties[p];
      }
      error += sumOfLog1p(row, at.block.count());
      double[] present = at.block.inputs[0];
      for (int p = 0; p < width; p++) {
        row[p] = present[p] / (1 + row[p]);
      }
      kernel.set(at.outputs, 1, at.outputs, mean);
      return error;
    }

    /** Turns logistic z into exp z. The largest is 1, and is summed apart to keep the others. */
    private void exponentiate(double[] z, double[] others, int width) {
      double[] ones = ties;
      for (int p = 0; p < width; p++) {
        z[p] /= 1 - z[p];
      }
      for (int p = 0; p < width; p++) {
        double whole = Math.floor(z[p]);
        ones[p] += whole;
        others[p] += z[p] - whole;
      }
    }

    @Override
    double[][] timesHessian(Forward at, double[][] v) {
      centre(at, v);
      kernel.set(product, 1, at.outputs, product);
      return product;
    }

    /**
     * Writes v - F · v. At saturation the mean all but cancels the likeliest output's v, so a
     * second round takes out the mean's own rounding (Chan, Golub and LeVeque's corrected two-pass
     * algorithm, in "Algorithms for computing the sample variance").
     */
    private void centre(Forward at, double[][] v) {
      kernel.set(mean, 1, at.outputs, v);
      kernel.set(product, v, -1, mean, ONE, ONE);
      kernel.set(mean, 1, at.outputs, product);
      kernel.add(product, -1, mean, ONE);
    }

    /** F' = C a', and F'' = C (a'' + (a' - F · a')²). */
    @Override
    void expand(Forward at, Jet a, Jet outputs, Jet gains) {
      for (int k = 1; k < outputs.terms.length; k++) {
        centre(at, a.terms[1]);
        kernel.set(outputs.terms[k], a.terms[k], k == 2 ? 0.5 : 0, product, product, ONE);
        kernel.set(outputs.terms[k], 1, timesHessian(at, outputs.terms[k]), ONE);
        kernel.set(gains.terms[k], 1, outputs.terms[k], ONE);
      }
    }

    @Override
    double[][] gainGradient(Forward at, double[][] t) {
      return timesHessian(at, t);
    }
  }
}
