package org.plumbline.benchmarks.cost;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.core.network.Network;

/** A result of one of Plumbline's own benchmarks, read in terms of its shape. */
public record CostResult(BenchmarkResult result) {
  /** The multiply-adds in one call of the {@code Peak} benchmark, counting every lane. */
  public static final int PEAK_MULTIPLY_ADDS = 12 * 64 * 1024;

  /** JMH reports a few bytes a call for code that allocates nothing. */
  private static final double NOISE_BYTES_PER_CALL = 16;

  private static final double NOISE_BYTES_PER_PATTERN = 0.01;

  /** JMH allocates about 6 KB in each iteration, and the shortest ones here last 0.2 s. */
  private static final double HARNESS_BYTES_PER_SECOND = 50_000;

  /** Returns the class and the method, such as {@code PatternCost.forward}. */
  public String name() {
    return result.id().shortName();
  }

  /** Returns a parameter's value, or an empty string if there is no such parameter. */
  public String param(String name) {
    return result.id().params().getOrDefault(name, "");
  }

  /** Returns the shape, if the benchmark has one. */
  public Optional<Shape> shape() {
    return Shape.find(param("shape"));
  }

  /** Returns the nanoseconds for a pattern, or for a call where there is no shape. */
  public Measurement nanoseconds() {
    Measurement call = result.primary().in("ns/op");
    return Measurement.of(
        call.unit(), call.forks().stream().map(fork -> fork.times(1.0 / patterns())).toList());
  }

  /** Returns the bytes allocated in a call, if they were measured. */
  public OptionalDouble bytesPerCall() {
    Measurement allocation = result.allocation();
    return allocation == null ? OptionalDouble.empty() : OptionalDouble.of(allocation.score());
  }

  /** Returns whether it allocates at least 16 bytes a call and at least 0.01 a pattern. */
  public boolean allocates() {
    double bytes = bytesPerCall().orElse(0);
    return bytes >= NOISE_BYTES_PER_CALL && bytes >= NOISE_BYTES_PER_PATTERN * patterns();
  }

  /** Returns whether JMH's own allocation, shared among few calls, could explain the bytes. */
  public boolean mayBeHarness() {
    double seconds = result.primary().in("s/op").score();
    return bytesPerCall().orElse(0) < HARNESS_BYTES_PER_SECOND * seconds;
  }

  /**
   * Returns the multiply-adds of the pass's matrix products for one pattern. With U weights between
   * units, they are N for the outputs, 2 N + U for a gradient and N + 2 U for the curvature. With
   * several hidden layers, the regularizer adds 3 U for each output. Activations are not counted.
   */
  public OptionalDouble multiplyAdds() {
    if (shape().isEmpty()) {
      return OptionalDouble.empty();
    }
    Network network = shape().orElseThrow().network();
    double weights = network.weightCount();
    double upper =
        IntStream.range(1, network.layerCount())
            .map(l -> network.units(l) * network.fanIn(l))
            .sum();
    double regularizer = network.layerCount() > 2 ? 3 * upper * network.outputs() : 0;
    return switch (name()) {
      case "PatternCost.forward" -> OptionalDouble.of(weights);
      case "PatternCost.gradient", "PeerCost.ejmlGradient" ->
          OptionalDouble.of(2 * weights + upper);
      case "PatternCost.regularizedGradient" ->
          OptionalDouble.of(2 * weights + upper + regularizer);
      case "PatternCost.curvature" -> OptionalDouble.of(weights + 2 * upper);
      default -> OptionalDouble.empty();
    };
  }

  /**
   * Returns this cost over another's, with Welch's 95% interval on the logarithms of the forks'
   * means. With one fork on a side there is no interval.
   */
  public Interval over(CostResult other) {
    double[] top = logForks();
    double[] bottom = other.logForks();
    double ratio = Math.exp(Mean.of(top).getAsDouble() - Mean.of(bottom).getAsDouble());
    double a = Variance.of(top).getAsDouble() / top.length;
    double b = Variance.of(bottom).getAsDouble() / bottom.length;
    if (Math.min(top.length, bottom.length) < 2 || a + b == 0) {
      return Interval.point(ratio);
    }
    double freedom = (a + b) * (a + b) / (a * a / (top.length - 1) + b * b / (bottom.length - 1));
    double factor =
        Math.exp(TDistribution.of(freedom).inverseCumulativeProbability(0.975) * Math.sqrt(a + b));
    return new Interval(ratio, ratio / factor, ratio * factor);
  }

  private double[] logForks() {
    return nanoseconds().forks().stream().mapToDouble(Fork::mean).map(Math::log).toArray();
  }

  private int patterns() {
    return shape().map(Shape::patterns).orElse(1);
  }
}
