package org.plumbline.verification.papers.experiments;

import java.util.stream.IntStream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.Run;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;

/** One repetition of an experiment: a data set, starting weights and a stream of noise. */
public record Replicate(Problem problem, double[] start, long noiseSeed, KernelKind kernel) {
  /** Paper A's batch method: gradient descent at rate 0.1 on the mean over so many patterns. */
  private record SteadyDescent(String name, int patterns) implements Optimizer {
    @Override
    public Result minimize(Objective f, double[] start, StoppingRule rule, Observer observer) {
      Run run = Run.start(this, f, start, rule, observer);
      while (run.isActive()) {
        run.attempt(run.gradient(), -0.1 / patterns);
        run.accept();
      }
      return run.result();
    }
  }

  Replicate from(double[] weights) {
    return new Replicate(problem, weights, noiseSeed, kernel);
  }

  Replicate with(Network other) {
    Problem changed = Problem.of(other, problem.training(), problem.test());
    return new Replicate(changed, start, noiseSeed, kernel);
  }

  /** Returns this with pattern p as the only one to test on, and the others to learn. */
  Replicate leavingOut(int p) {
    Patterns all = problem.training();
    Patterns rest = all.select(IntStream.range(0, patterns()).filter(k -> k != p).toArray());
    return new Replicate(Problem.of(network(), rest, all.select(p)), start, noiseSeed, kernel);
  }

  Network network() {
    return problem.network();
  }

  int patterns() {
    return problem.training().count();
  }

  NetworkObjective error() {
    return NetworkObjective.of(network(), problem.training()).withKernel(kernel);
  }

  NetworkObjective regularized(double sigma) {
    return error().withNoise(WeightNoise.additive(sigma));
  }

  /** Returns eq. 33 for the noise that the cross of arm z stands for. */
  Objective closedForm(double z) {
    return regularized(CrossError.sigmaFor(network(), z));
  }

  Objective cross(double z) {
    return CrossError.of(network(), problem.training(), z);
  }

  static double[] gradient(Evaluator evaluator, double[] point) {
    double[] gradient = new double[point.length];
    evaluator.valueAndGradient(point, gradient);
    return gradient;
  }

  double perPattern(Objective objective, double[] weights) {
    return objective.newEvaluator().value(weights) / patterns();
  }

  /** Returns the net input of hidden unit j on pattern p. */
  double netInput(double[] weights, int j, int p) {
    double u = weights[network().hiddenRow(j)];
    for (int i = 0; i < network().inputs(); i++) {
      u += weights[network().hiddenRow(j) + 1 + i] * problem.training().input(p, i);
    }
    return u;
  }

  Optimizer descent() {
    return new SteadyDescent("steady-descent", patterns());
  }

  /** Returns the rule that stops once the mean's gradient has this root mean square. */
  StoppingRule untilGradient(double rms, int budget) {
    double meanSquare = rms * patterns() * rms * patterns();
    return StoppingRule.PAPER_B.withMeanSquareGradient(meanSquare).withMaxEvaluations(budget);
  }
}
