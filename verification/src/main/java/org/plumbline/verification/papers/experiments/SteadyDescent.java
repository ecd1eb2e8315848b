package org.plumbline.verification.papers.experiments;

import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.Run;
import org.plumbline.core.optimize.StoppingRule;

/** Paper A's batch method: gradient descent at rate 0.1 on the mean over so many patterns. */
record SteadyDescent(int patterns) implements Optimizer {
  private static final double RATE = 0.1;

  /** Returns the rule that stops once the mean's gradient has this root mean square. */
  static StoppingRule untilGradient(double rms, int patterns, int budget) {
    return StoppingRule.PAPER_B
        .withMeanSquareGradient(rms * patterns * rms * patterns)
        .withMaxEvaluations(budget);
  }

  @Override
  public String name() {
    return "steady-descent";
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    while (run.isActive()) {
      run.attempt(run.gradient(), -RATE / patterns);
      run.accept();
    }
    return run.result();
  }
}
