package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.kernel.internal.SymmetricMatrix;

/**
 * H as a full matrix that is scaled before each BFGS update: by 10 p·q / q·q the first time, and
 * then by max(1, pᵀH⁻¹p / p·q), which is Oren and Luenberger's factor under Al-Baali's restriction.
 *
 * <p>BFGS soon corrects an H that is too large but only slowly one that is too small, and BPQ's
 * step length makes a large H harmless. So H starts large, and is only ever scaled up.
 *
 * <p>Curvature learned far from the minimum misleads, so after 2N updates, and at least 500, H
 * starts again from the newest pair.
 *
 * <p>Only the lower triangle is held, and an iteration fetches it once. An update H ← τH + u pᵀ + p
 * uᵀ waits for the next product and is applied in the same pass, and Hq is the difference of two
 * products Hg.
 */
final class SelfScaledBfgs implements InverseHessian {
  static final double FIRST_BOOST = 10;
  private static final int LEAST_PERIOD = 500;

  private final SymmetricMatrix matrix;
  private final double[] lastGradient;
  private final double[] lastProduct;
  private final double[] step;
  private final double[] change;
  private final double[] waitingStep;
  private final double[] waitingMate;
  private double waitingScale;
  private double stepDotChange;
  private boolean hasNewPair;
  private int updates;

  SelfScaledBfgs(int dimension, KernelKind kernel) {
    matrix = Kernels.symmetricMatrix(kernel == KernelKind.VECTOR, dimension);
    lastGradient = new double[dimension];
    lastProduct = new double[dimension];
    step = new double[dimension];
    change = new double[dimension];
    waitingStep = new double[dimension];
    waitingMate = new double[dimension];
    clear();
  }

  @Override
  public void clear() {
    matrix.setIdentity();
    dropWaiting();
    hasNewPair = false;
    updates = 0;
  }

  @Override
  public boolean isEmpty() {
    return updates == 0 && !hasNewPair;
  }

  @Override
  public void add(double[] newStep, double[] newChange, double product) {
    if (updates >= Math.max(LEAST_PERIOD, 2 * step.length)) {
      clear();
      System.arraycopy(lastGradient, 0, lastProduct, 0, lastGradient.length);
    }
    System.arraycopy(newStep, 0, step, 0, step.length);
    System.arraycopy(newChange, 0, change, 0, change.length);
    stepDotChange = product;
    hasNewPair = true;
  }

  @Override
  public void direction(double[] gradient, double[] direction) {
    matrix.updateAndMultiply(waitingScale, waitingMate, waitingStep, gradient, direction);
    if (hasNewPair) {
      prepareUpdate(direction);
      Vectors.scale(waitingScale, direction, direction);
      Vectors.add(Vectors.dot(waitingStep, gradient), waitingMate, direction);
      Vectors.add(Vectors.dot(waitingMate, gradient), waitingStep, direction);
    } else {
      dropWaiting();
    }
    System.arraycopy(gradient, 0, lastGradient, 0, gradient.length);
    System.arraycopy(direction, 0, lastProduct, 0, direction.length);
    Vectors.scale(-1, direction, direction);
  }

  /** Sets τ and u = ((1 + τ q·Hq / p·q) p / 2 - τHq) / p·q, given Hg for the new gradient. */
  private void prepareUpdate(double[] product) {
    if (updates == 0) {
      waitingScale = FIRST_BOOST * stepDotChange / Vectors.dot(change, change);
    } else {
      // The step is a multiple of the last Hg, which gives pᵀH⁻¹p without H⁻¹.
      double slope = Vectors.dot(lastGradient, step);
      waitingScale =
          Math.max(1, slope / Vectors.dot(lastGradient, lastProduct) * slope / stepDotChange);
    }
    Vectors.combine(product, -1, lastProduct, waitingMate);
    Vectors.scale(-waitingScale / stepDotChange, waitingMate, waitingMate);
    Vectors.add((1 - Vectors.dot(change, waitingMate)) / (2 * stepDotChange), step, waitingMate);
    System.arraycopy(step, 0, waitingStep, 0, step.length);
    hasNewPair = false;
    updates++;
  }

  private void dropWaiting() {
    waitingScale = 1;
    Arrays.fill(waitingStep, 0);
    Arrays.fill(waitingMate, 0);
  }
}
