package org.plumbline.core.objective;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.pass.Passes;
import org.plumbline.core.pass.Terms;

/**
 * F = E + μ Ω + the term of a {@link WeightNoise}, for a network on a set of patterns.
 *
 * <p>E is the sum over patterns of the error of the network's {@link OutputKind}, and Ω a {@link
 * Penalty}. A new objective is E alone, on the preferred kernel and one thread.
 */
public final class NetworkObjective implements Objective {
  private static final long CACHE_BYTES =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

  /** Admits the rounding of shares that were divided by their sum. */
  private static final double SHARE_TOLERANCE = 1e-9;

  private record Parts(boolean error, Penalty penalty, double mu, WeightNoise noise) {}

  private record Resources(@Nullable KernelKind kernel, int threads, long cacheBytes) {}

  private final Network network;
  private final Patterns patterns;
  private final Parts terms;
  private final Resources resources;

  private NetworkObjective(Network network, Patterns patterns, Parts terms, Resources resources) {
    this.network = network;
    this.patterns = patterns;
    this.terms = terms;
    this.resources = resources;
  }

  /** Returns E. The patterns must fit the network, and the targets its {@link OutputKind}. */
  public static NetworkObjective of(Network network, Patterns patterns) {
    patterns.requireShape(network.inputs(), network.outputs());
    requireTargets(network.output(), patterns);
    Parts error = new Parts(true, Penalty.SQUARED, 0, WeightNoise.NONE);
    return new NetworkObjective(network, patterns, error, new Resources(null, 1, CACHE_BYTES));
  }

  private static void requireTargets(OutputKind kind, Patterns patterns) {
    double least =
        switch (kind) {
          case LINEAR -> Double.NEGATIVE_INFINITY;
          case TANH -> -1;
          case SOFTMAX -> 0;
        };
    for (int p = 0; p < patterns.count() && Double.isFinite(least); p++) {
      double sum = 0;
      for (int m = 0; m < patterns.outputs(); m++) {
        double target = patterns.target(p, m);
        if (target < least || target > 1) {
          throw new IllegalArgumentException(
              (kind.name().toLowerCase(Locale.ROOT) + " outputs need targets in [" + (int) least)
                  + (", 1], but targets[" + p + "][" + m + "] is " + target));
        }
        sum += target;
      }
      if (kind.isCoupled() && Math.abs(sum - 1) > SHARE_TOLERANCE) {
        throw new IllegalArgumentException(
            "softmax outputs need targets that sum to 1, but targets[" + p + "] sums to " + sum);
      }
    }
  }

  public NetworkObjective withPenalty(Penalty penalty, double mu) {
    return with(new Parts(terms.error, penalty, Require.nonNegative("mu", mu), terms.noise));
  }

  public NetworkObjective withNoise(WeightNoise noise) {
    noise.requireFit(network);
    return with(new Parts(terms.error, terms.penalty, terms.mu, noise));
  }

  /** Returns this objective without E. The other terms ignore the targets, so any will do. */
  public NetworkObjective withoutError() {
    return with(new Parts(false, terms.penalty, terms.mu, terms.noise));
  }

  /** Returns this objective on another kernel, which must be available. */
  public NetworkObjective withKernel(KernelKind kernel) {
    Kernels.of(kernel == KernelKind.VECTOR, 1, 0);
    return with(new Resources(kernel, resources.threads, resources.cacheBytes));
  }

  /**
   * Returns this objective with up to so many threads, from the common pool, for one value,
   * gradient or curvature. Small problems still use one, and the count changes no bit.
   */
  public NetworkObjective withThreads(int threads) {
    Require.atLeast("threads", threads, 1);
    return with(new Resources(resources.kernel, threads, resources.cacheBytes));
  }

  /**
   * Returns this objective with another cap on each evaluator's cache of hidden outputs. What does
   * not fit is recomputed, to the same bits. The default is 256 MiB, or an eighth of the heap.
   */
  public NetworkObjective withCacheLimit(long bytes) {
    Require.nonNegative("the cache limit", (double) bytes);
    return with(new Resources(resources.kernel, resources.threads, bytes));
  }

  private NetworkObjective with(Parts newTerms) {
    return new NetworkObjective(network, patterns, newTerms, resources);
  }

  private NetworkObjective with(Resources newResources) {
    return new NetworkObjective(network, patterns, terms, newResources);
  }

  public Network network() {
    return network;
  }

  public Patterns patterns() {
    return patterns;
  }

  @Override
  public BfgsMatrix newBfgsMatrix() {
    return Kernels.symmetricMatrix(kernel() == KernelKind.VECTOR, dimension())::updateAndMultiply;
  }

  public KernelKind kernel() {
    return resources.kernel == null ? KernelKind.preferred() : resources.kernel;
  }

  public Penalty penalty() {
    return terms.penalty;
  }

  public double mu() {
    return terms.mu;
  }

  public WeightNoise noise() {
    return terms.noise;
  }

  boolean hasError() {
    return terms.error;
  }

  Passes newPasses() {
    Terms sums = new Terms(network, terms.error, noise().levels(network), noise().growth());
    boolean vector = kernel() == KernelKind.VECTOR;
    return new Passes(sums, patterns, vector, resources.threads, resources.cacheBytes);
  }

  @Override
  public int dimension() {
    return network.weightCount();
  }

  @Override
  public int patternCount() {
    return patterns.count();
  }

  /**
   * Hessian-vector products are offered for E + μ Ω only, and least squares where that is half a
   * sum of squares: for linear outputs, with the squared penalty or none.
   */
  @Override
  public Set<Capability> capabilities() {
    return Arrays.stream(Capability.values()).filter(this::offers).collect(toUnmodifiableSet());
  }

  boolean offers(Capability capability) {
    boolean plain = terms.error && terms.noise.isNone();
    return switch (capability) {
      case CURVATURE, NORMAL_MATRIX, PATTERN_RANGE -> true;
      case HESSIAN_VECTOR -> plain;
      case LEAST_SQUARES ->
          plain
              && network.output() == OutputKind.LINEAR
              && (terms.mu == 0 || terms.penalty == Penalty.SQUARED);
    };
  }

  @Override
  public NetworkEvaluator newEvaluator() {
    return new NetworkEvaluator(this);
  }
}
