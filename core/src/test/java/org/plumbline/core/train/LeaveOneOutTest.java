package org.plumbline.core.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.StoppingRule;

class LeaveOneOutTest {
  /**
   * With every weight at 0 the hidden unit gets no gradient, so only the output bias learns: it
   * becomes Σt / (n + μ) over the n patterns that remain.
   */
  @Test
  void matchesTheExactAnswerWhereOnlyTheBiasLearns() {
    double[][] inputs = {{1}, {2}, {3}, {3}};
    double[][] targets = {{1}, {2}, {6}, {6}};
    NetworkObjective objective =
        NetworkObjective.of(Network.of(1, 1, 1), Patterns.of(inputs, targets))
            .withPenalty(Penalty.SQUARED, 0.5)
            .withKernel(KernelKind.SCALAR);
    LeaveOneOut result =
        LeaveOneOut.run(objective, new double[4], Bpq.standard(), StoppingRule.PAPER_B, 2);
    double squares =
        Math.pow(14 / 3.5 - 1, 2) + Math.pow(13 / 3.5 - 2, 2) + 2 * Math.pow(3 / 2.5 - 6, 2);
    // The stopping rule leaves a gradient of at most 2e-6, against a curvature above 1.
    assertThat(result.rmse()).isCloseTo(Math.sqrt(squares / 4), within(2e-6));
    assertThat(result.evaluations()).isGreaterThanOrEqualTo(3);
  }

  @Test
  void anInterruptDoesNotPassTheTrainingErrorOffAsHeldOut() {
    NetworkObjective objective =
        NetworkObjective.of(Network.of(1, 1, 1), Patterns.of(3, 1, 1, (p, i) -> p, (p, m) -> p + 1))
            .withKernel(KernelKind.SCALAR);
    Thread.currentThread().interrupt();
    try {
      assertThatExceptionOfType(CancellationException.class)
          .isThrownBy(
              () ->
                  LeaveOneOut.run(
                      objective, new double[4], Bpq.standard(), StoppingRule.DEFAULT, 1));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
