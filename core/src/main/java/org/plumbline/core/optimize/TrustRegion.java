package org.plumbline.core.optimize;

import org.plumbline.core.internal.Vectors;

/**
 * Steps d that solve (A + λD²) d = -∇F, with λ chosen so that |Dd| is about a radius (Moré, "The
 * Levenberg-Marquardt algorithm: implementation and theory"). The radius grows after a step whose
 * decrease the model foretold, and shrinks after a poor one.
 */
final class TrustRegion {
  private static final int MAX_FAILURES = 60;
  private static final int MAX_FACTORS = 40;

  /** The factor by which a step's length may miss the radius. */
  private static final double SLACK = 1.2;

  private final Run run;
  private final boolean scaled;
  private final double[] diagonal;
  private final double[] scales;
  private final double[] norms;
  private final double[] step;
  private final double[] spare;
  private final double[] corrected;
  private double radius;
  private double damping;

  /** With {@code scaled}, D follows the roots of A's diagonal; otherwise it is the identity. */
  TrustRegion(Run run, boolean scaled) {
    this.run = run;
    this.scaled = scaled;
    diagonal = new double[run.dimension];
    scales = new double[run.dimension];
    norms = new double[run.dimension];
    step = new double[run.dimension];
    spare = new double[run.dimension];
    corrected = new double[run.dimension];
  }

  /** Steps until the run ends or, if another model can take over, until this one is inexact. */
  void descend(DampedModel model, boolean replaceable) {
    while (run.isActive() && !(replaceable && model.leastPivot < 1e-8)) {
      step(model);
    }
  }

  private void step(DampedModel model) {
    model.build(diagonal);
    double largest = rescale();
    for (int failures = 0; failures < MAX_FAILURES; failures++) {
      double length = solve(model, largest);
      if (!(length > 0)) {
        break;
      }
      double promised = (damping * length * length - Vectors.dot(step, run.gradient())) / 2;
      run.attempt(step, 1);
      double gain = -run.rise() / promised;
      if (Double.isFinite(gain)) {
        correct(model, model.corrections(promised > run.rounding() ? gain : 1), length);
        gain = -run.rise() / promised;
      }
      double old = radius;
      if (gain > 0.75) {
        radius = Math.max(radius, 2 * length);
      } else if (!(gain > 0.25)) {
        radius = length * (gain > 0 ? 0.5 : 0.25);
      }
      damping *= old / radius;
      if (gain > 0 && promised > 0) {
        run.preconditioner = model::solve;
        run.accept();
        return;
      }
      if (run.isSearchOver()) {
        break;
      }
    }
    run.giveUp();
  }

  /** Updates D, and returns the largest entry of the scaled diagonal. */
  private double rescale() {
    double largest = 0;
    for (int k = 0; k < scales.length; k++) {
      // A scale never falls, or a parameter that has lost its effect would run off unchecked.
      norms[k] = Math.max(norms[k], Math.sqrt(Math.abs(diagonal[k])));
      scales[k] = scaled && norms[k] > 0 ? norms[k] : 1;
      largest = Math.max(largest, Math.abs(diagonal[k]) / scales[k] / scales[k]);
    }
    if (run.iterations() == 0) {
      // A cautious start costs two or three steps, and keeps a far start off the plateaus.
      radius =
          scaled
              ? 0.1 * Math.max(length(run.point()), 0.1 * Math.sqrt(Math.abs(run.value())))
              : Vectors.firstStep(run.point());
    }
    return largest;
  }

  /** Finds λ by Newton's method on 1 / |Dd|, sets the step, and returns |Dd|, or 0 if it fails. */
  private double solve(DampedModel model, double largest) {
    for (int k = 0; k < step.length; k++) {
      spare[k] = run.gradient()[k] / scales[k];
    }
    double enough = Vectors.norm(spare) / radius;
    double least = Math.max(model.leastDamping * largest, 1e-30 * enough);
    double low = 0;
    double high = Double.POSITIVE_INFINITY;
    for (int tries = 0; tries < MAX_FACTORS && !Thread.currentThread().isInterrupted(); tries++) {
      damping = Math.max(damping, least);
      double next = 0;
      boolean tooShort = false;
      if (model.factor(damping, scales)) {
        model.step(step);
        double length = length(step);
        boolean longest = damping == least || damping < 1.5 * low;
        if (length <= SLACK * radius && (length >= radius / SLACK || longest)) {
          return length;
        }
        for (int k = 0; k < step.length; k++) {
          spare[k] = scales[k] * (scales[k] * step[k] / length);
          corrected[k] = spare[k];
        }
        model.solve(corrected);
        next = damping + (length / radius - 1) / Vectors.dot(spare, corrected);
        tooShort = length < radius;
      }
      high = tooShort ? damping : high;
      low = tooShort ? low : damping;
      if (next > low && next < high) {
        damping = next;
      } else {
        damping =
            high < Double.POSITIVE_INFINITY
                ? Math.sqrt(low) * Math.sqrt(high)
                : Math.max(4 * low, 1e-3 * enough);
      }
    }
    return 0;
  }

  /** Corrects the step for as long as that lowers F. A step that may be taken is tried last. */
  private void correct(DampedModel model, int times, double length) {
    for (int k = 0; k < times && run.evaluationsLeft() >= 2; k++) {
      double rise = run.rise();
      model.correction(step, corrected);
      if (!(rise < 0 || length(corrected) <= length / 2)) {
        return;
      }
      Vectors.add(1, step, corrected);
      run.attempt(corrected, 1);
      if (!(run.rise() < rise)) {
        if (rise < 0) {
          run.attempt(step, 1);
        }
        return;
      }
      System.arraycopy(corrected, 0, step, 0, step.length);
    }
  }

  private double length(double[] vector) {
    double sum = 0;
    for (int k = 0; k < vector.length; k++) {
      sum += scales[k] * vector[k] * (scales[k] * vector[k]);
    }
    return Math.sqrt(sum);
  }
}
