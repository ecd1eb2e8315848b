package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.List;

/**
 * An objective on a network and its patterns, at a point. Nobody writes to the arrays.
 *
 * @param direction the d of directional derivatives
 * @param z the distance of error(z)
 */
public record AuditCase(
    String name,
    Topology network,
    double[] weights,
    double[] direction,
    List<Example> patterns,
    double z,
    ObjectiveTerms terms) {

  /** One pattern. It equals only its own repetitions, which share its arrays. */
  public record Example(double[] x, double[] target) {}

  public AuditCase moved(double[] newWeights, double[] newDirection) {
    return new AuditCase(name, network, newWeights, newDirection, patterns, z, terms);
  }

  public AuditCase with(List<Example> newPatterns) {
    return new AuditCase(name, network, weights, direction, newPatterns, z, terms);
  }

  public AuditCase with(ObjectiveTerms newTerms) {
    return new AuditCase(name, network, weights, direction, patterns, z, newTerms);
  }

  /** Returns this case on the patterns from {@code from} up to but excluding {@code to}. */
  public AuditCase range(int from, int to) {
    return with(patterns.subList(from, to));
  }

  public double[][] x() {
    return patterns.stream().map(Example::x).toArray(double[][]::new);
  }

  public double[][] targets() {
    return patterns.stream().map(Example::target).toArray(double[][]::new);
  }

  /** Returns the seed of whatever a check draws on this case. */
  public long seed() {
    return Arrays.hashCode(weights);
  }
}
