package org.plumbline.verification.papers.internal.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.plumbline.core.compose.RestrictedObjective;
import org.plumbline.core.compose.SumObjective;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.rbf.RbfNetwork;
import org.plumbline.core.rbf.RbfObjective;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.Measurement;
import org.plumbline.verification.papers.internal.checks.HyperDual.Definition;

/** error(z), the RBF regularizer and composed objectives, against their definitions. */
final class ObjectiveChecks {
  /** Random patterns for a network, with the oracle's error on them. */
  private record Sample(Network network, double[][] x, double[][] targets) {
    static Sample draw(Draw draw, Network network) {
      int count = draw.whole(1, 4);
      return new Sample(
          network,
          draw.matrix(count, network.inputs(), 2),
          draw.matrix(count, network.outputs(), 0.95));
    }

    Patterns patterns() {
      return Patterns.of(x, targets);
    }

    NetworkObjective objective(KernelKind kernel) {
      return NetworkObjective.of(network, patterns()).withKernel(kernel);
    }

    Definition error() {
      return Definitions.error(Definitions.netInputs(network, x), targets, network.output());
    }
  }

  private ObjectiveChecks() {}

  static List<Check> checks(KernelKind kernel) {
    return List.of(
        check("cross-error", "error(z), eq. 28, and its gradient", ObjectiveChecks::crossError),
        check("rbf", "E + R of a Gaussian RBF network", ObjectiveChecks::rbf),
        check(
            "unlabelled-inputs",
            "E, plus R on inputs without targets",
            draw -> unlabelled(draw, kernel)),
        check("trained-weights", "a sum in some of its weights", draw -> restricted(draw, kernel)));
  }

  private static Check check(String name, String formula, Function<Draw, Measurement> trial) {
    return new Check(
        "papers/" + name, formula, "hyper-dual numbers", 12, seed -> trial.apply(new Draw(seed)));
  }

  private static Measurement crossError(Draw draw) {
    Sample sample = Sample.draw(draw, draw.network());
    double[] weights = draw.vector(sample.network.weightCount(), 1.5);
    double z = draw.between(0, 3);
    Definition cross = Definitions.overCross(sample.error(), z);
    return compare(
        CrossError.of(sample.network, sample.patterns(), z),
        weights,
        cross.at(weights),
        cross.gradient(weights),
        Draw.name(sample.network));
  }

  private static Measurement rbf(Draw draw) {
    Sample sample = Sample.draw(draw, draw.network());
    int inputs = sample.network.inputs();
    RbfNetwork network = new RbfNetwork(inputs, sample.network.hidden(), sample.network.outputs());
    double centreSigma = draw.between(0, 1);
    double widthSigma = draw.between(0, 1);
    double outputSigma = draw.between(0, 1);
    double[] point = draw.vector(network.parameterCount(), 1.5);
    double[] sigmas = Draw.filled(point.length, outputSigma);
    for (int k = 0; k < network.units() * (inputs + 1); k++) {
      boolean width = k % (inputs + 1) == 0;
      sigmas[k] = width ? widthSigma : centreSigma;
      point[k] += width ? Math.copySign(0.5, point[k]) : 0;
    }
    List<Definition> outputs = new ArrayList<>();
    for (double[] x : sample.x) {
      for (int m = 0; m < network.outputs(); m++) {
        outputs.add(Definitions.radialOutput(network.units(), x, m));
      }
    }
    Definition error = Definitions.error(outputs, sample.targets, OutputKind.LINEAR);
    return compare(
        RbfObjective.of(network, sample.patterns()).withNoise(centreSigma, widthSigma, outputSigma),
        point,
        error.at(point) + Definitions.regularizer(outputs, sigmas, point),
        Definitions.regularizedGradient(error, outputs, sigmas, point),
        inputs + "-" + network.units() + "-" + network.outputs());
  }

  private static Measurement unlabelled(Draw draw, KernelKind kernel) {
    Network network = draw.network().withOutput(OutputKind.LINEAR);
    Sample labelled = Sample.draw(draw, network);
    Sample others = Sample.draw(draw, network);
    double sigma = draw.between(0.1, 1);
    double[] weights = draw.vector(network.weightCount(), 1.5);
    double[] sigmas = Draw.filled(weights.length, sigma);
    List<Definition> outputs = Definitions.netInputs(network, others.x);
    return compare(
        SumObjective.of(
            labelled.objective(kernel),
            others.objective(kernel).withNoise(WeightNoise.additive(sigma)).withoutError()),
        weights,
        labelled.error().at(weights) + Definitions.regularizer(outputs, sigmas, weights),
        Definitions.regularizedGradient(labelled.error(), outputs, sigmas, weights),
        Draw.name(network));
  }

  private static Measurement restricted(Draw draw, KernelKind kernel) {
    Network network = draw.network();
    Sample first = Sample.draw(draw, network);
    Sample second = Sample.draw(draw, network);
    double[] fixed = draw.vector(network.weightCount(), 1.5);
    int last = fixed.length - 1;
    int[] trained = IntStream.iterate(last, k -> k >= 0, k -> k - draw.whole(1, 3)).toArray();
    Definition part =
        free -> {
          HyperDual[] all = Arrays.stream(fixed).mapToObj(HyperDual::of).toArray(HyperDual[]::new);
          for (int k = 0; k < trained.length; k++) {
            all[trained[k]] = free[k];
          }
          return first.error().apply(all).plus(second.error().apply(all));
        };
    Objective objective =
        RestrictedObjective.of(
            SumObjective.of(first.objective(kernel), second.objective(kernel)), fixed, trained);
    double[] point = draw.vector(trained.length, 1.5);
    double[] direction = draw.vector(trained.length, 1);
    Evaluator evaluator = objective.newEvaluator();
    evaluator.value(point);
    String where = Draw.name(network) + ", " + trained.length + " trained";
    return compare(objective, point, part.at(point), part.gradient(point), where)
        .worse(
            Draw.compare(
                evaluator.curvature(direction),
                part.along(point, direction, direction).byBoth(),
                where + ", curvature"));
  }

  private static Measurement compare(
      Objective objective, double[] point, double value, double[] gradient, String where) {
    double[] claimed = new double[point.length];
    double claimedValue = objective.newEvaluator().valueAndGradient(point, claimed);
    return Draw.compare(claimedValue, value, where + ", value")
        .worse(Draw.compare(claimed, gradient, where + ", gradient"));
  }
}
