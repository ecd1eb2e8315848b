package org.plumbline.core.optimize;

import java.util.function.Consumer;

/**
 * Steps d that solve (A + λI) d = -∇F for a model A of the Hessian, with Nielsen's control of λ.
 *
 * <p>With ρ the actual decrease over the model's, a step with ρ &gt; 0 is taken and multiplies λ by
 * max(1/3, 1 - (2ρ - 1)³). Otherwise λ grows by 2, 4, 8 and so on, and A is used again.
 *
 * <p>A and its factor cost as much as many gradients. So a step that is taken is first extended, by
 * solving the same system for the gradient at its end, for as long as that lowers F.
 */
final class DampedSteps {
  /** The model and its factor then take 256 MB. */
  static final int MAX_DIMENSION = 4000;

  /** So many failures in a row multiply λ by 2³⁰⁰. */
  private static final int MAX_FAILURES = 24;

  private static final int MAX_EXTENSIONS = 8;

  private final Run run;
  private final double[] matrix;
  private final double[] direction;
  private final double[] extended;
  private final Cholesky cholesky;
  private double damping;

  private DampedSteps(Run run) {
    this.run = run;
    int n = run.point().length;
    matrix = new double[n * n];
    direction = new double[n];
    extended = new double[n];
    cholesky = new Cholesky(n);
  }

  /** Finishes the run. The model writes A at the bound point, row by row. */
  static Result minimize(Run run, Consumer<double[]> model) {
    DampedSteps steps = new DampedSteps(run);
    while (run.isActive()) {
      model.accept(steps.matrix);
      steps.step();
    }
    return run.result();
  }

  private void step() {
    double largest = largestDiagonal();
    if (run.iterations() == 0) {
      damping = largest > 0 ? 1e-3 * largest : Vectors.norm(run.gradient());
    }
    // Damping below the diagonal's rounding does nothing, and would take long to grow back.
    damping = Math.max(damping, Math.max(Math.ulp(largest), 1e-60));
    double growth = 2;
    for (int failures = 0; failures < MAX_FAILURES && run.isActive(); failures++) {
      double gain = cholesky.factor(matrix, damping) ? attempt() : 0;
      if (gain > 0) {
        double centred = 2 * gain - 1;
        damping *= Math.max(1.0 / 3, 1 - centred * centred * centred);
        extend();
        run.accept();
        return;
      }
      damping *= growth;
      growth *= 2;
    }
    run.giveUp();
  }

  /** Tries the step and returns ρ. The model promises a decrease of d·(λd - ∇F) / 2. */
  private double attempt() {
    Vectors.scale(-1, run.gradient(), direction);
    cholesky.solve(direction);
    double promised =
        (damping * Vectors.dot(direction, direction) - Vectors.dot(direction, run.gradient())) / 2;
    run.attempt(direction, 1);
    return -run.rise() / promised;
  }

  /** Leaves the run's last trial at the lowest point found. */
  private void extend() {
    for (int k = 0; k < MAX_EXTENSIONS && run.evaluationsLeft() >= 2; k++) {
      double rise = run.rise();
      Vectors.scale(-1, run.trialGradient(), extended);
      cholesky.solve(extended);
      Vectors.add(1, direction, extended);
      run.attempt(extended, 1);
      if (!(run.rise() < rise)) {
        run.attempt(direction, 1);
        return;
      }
      System.arraycopy(extended, 0, direction, 0, direction.length);
    }
  }

  private double largestDiagonal() {
    double largest = 0;
    for (int k = 0; k < matrix.length; k += direction.length + 1) {
      largest = Math.max(largest, Math.abs(matrix[k]));
    }
    return largest;
  }
}
