package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.BfgsMatrix;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/**
 * H as a full matrix that is scaled before each BFGS update: by 10 p·q / q·q the first time, and
 * then by max(1, pᵀH⁻¹p / p·q), which is Oren and Luenberger's factor under Al-Baali's restriction.
 *
 * <p>BFGS soon corrects an H that is too large but only slowly one that is too small. An exact
 * curvature makes a large H harmless, so with one the factor is doubled. New pairs then outweigh
 * what was learned far from the minimum.
 *
 * <p>An iteration fetches the matrix once. An update H ← τH + u pᵀ + p uᵀ waits for the next
 * product and is applied in the same pass, and Hq is the difference of two products Hg.
 */
final class SelfScaledBfgs extends InverseHessian {
  private final Objective objective;
  private final double surplus;
  private final double[] product;
  private final double[] waitingStep;
  private final double[] waitingMate;
  private double waitingScale = 1;
  private BfgsMatrix matrix;
  private final double[] lastGradient;
  private double newStepDotChange;
  private boolean isUpdated;

  SelfScaledBfgs(Objective objective) {
    super(objective.dimension());
    this.objective = objective;
    surplus = objective.capabilities().contains(Capability.CURVATURE) ? 2 : 1;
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
    isUpdated = false;
  }

  @Override
  boolean isEmpty() {
    return !isUpdated && newStepDotChange == 0;
  }

  @Override
  void add(double stepDotChange) {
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
        isUpdated
            ? Math.max(1, -surplus * slope / Vectors.dot(lastGradient, direction) * slope / pq)
            : FIRST_BOOST * pq / Vectors.dot(change, change);
    isUpdated = true;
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
