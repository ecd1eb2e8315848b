package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.objective.BfgsMatrix;
import org.plumbline.core.objective.Objective;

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
 * <p>An iteration fetches the matrix once. An update H ← τH + u pᵀ + p uᵀ waits for the next
 * product and is applied in the same pass, and Hq is the difference of two products Hg.
 */
final class SelfScaledBfgs extends InverseHessian {
  private static final int LEAST_PERIOD = 500;

  private final Objective objective;
  private final double[] product;
  private final double[] waitingStep;
  private final double[] waitingMate;
  private double waitingScale = 1;
  private BfgsMatrix matrix;
  private final double[] lastGradient;
  private double newStepDotChange;
  private int updates;

  SelfScaledBfgs(Objective objective) {
    super(objective.dimension());
    this.objective = objective;
    matrix = objective.newBfgsMatrix();
    product = new double[step.length];
    waitingStep = new double[step.length];
    waitingMate = new double[step.length];
    lastGradient = new double[step.length];
  }

  @Override
  void clear() {
    matrix = objective.newBfgsMatrix();
    dropWaiting();
    newStepDotChange = 0;
    updates = 0;
  }

  @Override
  boolean isEmpty() {
    return updates == 0 && newStepDotChange == 0;
  }

  @Override
  void add(double stepDotChange) {
    if (updates >= Math.max(LEAST_PERIOD, 2 * step.length)) {
      clear();
      Vectors.scale(-1, lastGradient, direction);
    }
    newStepDotChange = stepDotChange;
  }

  @Override
  double aim(Run run) {
    double slope = super.aim(run);
    run.preconditioner = isEmpty() ? null : vector -> Vectors.scale(1, times(vector), vector);
    return slope;
  }

  @Override
  void turn(double[] gradient) {
    times(gradient);
    if (newStepDotChange > 0) {
      prepareUpdate(newStepDotChange);
      Vectors.scale(waitingScale, product, product);
      Vectors.add(Vectors.dot(step, gradient), waitingMate, product);
      Vectors.add(Vectors.dot(waitingMate, gradient), step, product);
    }
    System.arraycopy(gradient, 0, lastGradient, 0, gradient.length);
    Vectors.scale(-1, product, direction);
  }

  /** Applies the waiting update, and returns H times the vector. */
  private double[] times(double[] vector) {
    matrix.updateAndMultiply(waitingScale, waitingMate, waitingStep, vector, product);
    dropWaiting();
    return product;
  }

  /** Sets τ and u = ((1 + τ q·Hq / p·q) p / 2 - τHq) / p·q, given the last direction and new Hg. */
  private void prepareUpdate(double pq) {
    // The step is a multiple of the last -Hg, which gives pᵀH⁻¹p without H⁻¹.
    double slope = Vectors.dot(lastGradient, step);
    waitingScale =
        updates++ == 0
            ? FIRST_BOOST * pq / Vectors.dot(change, change)
            : Math.max(1, -slope / Vectors.dot(lastGradient, direction) * slope / pq);
    Vectors.combine(product, 1, direction, waitingMate);
    Vectors.scale(-waitingScale / pq, waitingMate, waitingMate);
    Vectors.add((1 - Vectors.dot(change, waitingMate)) / (2 * pq), step, waitingMate);
    System.arraycopy(step, 0, waitingStep, 0, step.length);
    newStepDotChange = 0;
  }

  private void dropWaiting() {
    waitingScale = 1;
    Arrays.fill(waitingStep, 0);
    Arrays.fill(waitingMate, 0);
  }
}
