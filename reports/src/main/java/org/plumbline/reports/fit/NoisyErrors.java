package org.plumbline.reports.fit;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.noise.ExpectedError.Draws;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.TargetError;

/**
 * One target's errors in each draw of the weight noise.
 *
 * @param meanSquares in units of the target's scale, so that they stay within the doubles
 * @param accuracies NaN unless the target has classes
 */
record NoisyErrors(double scale, Draws meanSquares, Draws accuracies) {
  static NetworkObjective objective(Model model, Dataset rows, KernelKind kernel) {
    return NetworkObjective.of(model.network(), model.scaling().patterns(rows)).withKernel(kernel);
  }

  static List<NoisyErrors> draw(ExpectedError study, Model model, Dataset rows, long seed) {
    double[] scales = model.scaling().targets().stream().mapToDouble(t -> t.scale()).toArray();
    List<Draws> draws =
        study.statistics(
            model.weights(),
            seed,
            outputs -> {
              List<TargetError> errors = TargetError.of(model.scaling(), rows, outputs);
              return DoubleStream.concat(
                      IntStream.range(0, scales.length)
                          .mapToDouble(m -> Math.pow(errors.get(m).rmse() / scales[m], 2)),
                      errors.stream().mapToDouble(TargetError::accuracy))
                  .toArray();
            });
    return IntStream.range(0, scales.length)
        .mapToObj(m -> new NoisyErrors(scales[m], draws.get(m), draws.get(scales.length + m)))
        .toList();
  }

  /** Turns a mean square into an RMSE in the target's units. */
  double rmse(double meanSquare) {
    return scale * Math.sqrt(Math.max(0, meanSquare));
  }
}
