package org.plumbline.core.compose;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * A sum of objectives as a function of some of their parameters. It has the capabilities that all
 * terms have, but of a sum of squares only the normal matrix. Its patterns are the terms', in turn.
 */
abstract class Composition implements Objective {
  private final List<Objective> terms;
  private final int patterns;
  final double[] fixed;
  final int[] trained;

  Composition(List<Objective> terms, double[] fixed, int[] trained) {
    this.terms = terms;
    this.fixed = fixed;
    this.trained = trained;
    patterns = terms.stream().mapToInt(Objective::patternCount).reduce(0, Math::addExact);
  }

  @Override
  public int dimension() {
    return trained.length;
  }

  @Override
  public Set<Capability> capabilities() {
    Set<Capability> shared = EnumSet.complementOf(EnumSet.of(Capability.LEAST_SQUARES));
    terms.forEach(term -> shared.retainAll(term.capabilities()));
    return shared;
  }

  @Override
  public int patternCount() {
    return patterns;
  }

  @Override
  public Evaluator newEvaluator() {
    return new ComposedEvaluator();
  }

  /** Writes the trained entries into a vector of all parameters, and returns that. */
  double[] scatter(double[] part, double[] all) {
    Require.length("a vector of trained parameters", part, trained.length);
    for (int k = 0; k < trained.length; k++) {
      all[trained[k]] = part[k];
    }
    return all;
  }

  private final class ComposedEvaluator implements Evaluator {
    private final Evaluator[] parts =
        terms.stream().map(Objective::newEvaluator).toArray(Evaluator[]::new);
    private final double[] wholePoint = fixed.clone();
    private final double[] wholeDirection = new double[fixed.length];
    private final double[] share = new double[fixed.length];
    private double[] matrixShare = {};

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      scatter(point, wholePoint);
      Arrays.fill(gradient, 0);
      double value = 0;
      for (Evaluator part : parts) {
        value += part.valueAndGradient(wholePoint, share);
        addShare(gradient);
      }
      return value;
    }

    @Override
    public double value(double[] point) {
      return sum(Evaluator::value, scatter(point, wholePoint));
    }

    @Override
    public double curvature(double[] direction) {
      return sum(Evaluator::curvature, scatter(direction, wholeDirection));
    }

    @Override
    public double positiveCurvature(double[] direction) {
      return sum(Evaluator::positiveCurvature, scatter(direction, wholeDirection));
    }

    @Override
    public void hessianVector(double[] direction, double[] product) {
      scatter(direction, wholeDirection);
      Arrays.fill(product, 0);
      for (Evaluator part : parts) {
        part.hessianVector(wholeDirection, share);
        addShare(product);
      }
    }

    @Override
    public void normalMatrix(double[] matrix) {
      int size = trained.length;
      Arrays.fill(Require.length("matrix", matrix, Math.multiplyExact(size, size)), 0);
      if (matrixShare.length == 0) {
        matrixShare = new double[Math.multiplyExact(fixed.length, fixed.length)];
      }
      for (Evaluator part : parts) {
        part.normalMatrix(matrixShare);
        for (int k = 0; k < matrix.length; k++) {
          matrix[k] += matrixShare[trained[k / size] * fixed.length + trained[k % size]];
        }
      }
    }

    @Override
    public double rangeGradient(double[] point, int from, int to, double[] gradient) {
      Objects.checkFromToIndex(from, to, patterns);
      scatter(point, wholePoint);
      Arrays.fill(gradient, 0);
      double value = 0;
      int first = 0;
      for (int t = 0; t < parts.length; t++) {
        int count = terms.get(t).patternCount();
        int begin = Math.max(from - first, 0);
        int end = Math.min(to - first, count);
        if (begin < end) {
          value += parts[t].rangeGradient(wholePoint, begin, end, share);
          addShare(gradient);
        }
        first += count;
      }
      return value;
    }

    private double sum(ToDoubleBiFunction<Evaluator, double[]> quantity, double[] argument) {
      double sum = 0;
      for (Evaluator part : parts) {
        sum += quantity.applyAsDouble(part, argument);
      }
      return sum;
    }

    private void addShare(double[] sum) {
      Require.length("a vector of trained parameters", sum, trained.length);
      for (int k = 0; k < trained.length; k++) {
        sum[k] += share[trained[k]];
      }
    }
  }
}
