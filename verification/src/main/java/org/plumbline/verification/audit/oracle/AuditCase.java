package org.plumbline.verification.audit.oracle;

import java.util.Arrays;

/**
 * An objective on a network and its patterns, at a point. Nobody writes to the arrays.
 *
 * @param direction the d of directional derivatives
 * @param x one row of inputs for each pattern
 * @param targets one row of targets for each pattern
 * @param z the distance of error(z)
 */
public record AuditCase(
    String name,
    Topology network,
    double[] weights,
    double[] direction,
    double[][] x,
    double[][] targets,
    double z,
    ObjectiveTerms terms) {

  /** Returns this case at other weights. */
  public AuditCase withWeights(double[] newWeights) {
    return new AuditCase(name, network, newWeights, direction, x, targets, z, terms);
  }

  /** Returns this case along another direction. */
  public AuditCase withDirection(double[] newDirection) {
    return new AuditCase(name, network, weights, newDirection, x, targets, z, terms);
  }

  /** Returns this case on other patterns. */
  public AuditCase withPatterns(double[][] newX, double[][] newTargets) {
    return new AuditCase(name, network, weights, direction, newX, newTargets, z, terms);
  }

  /** Returns this case on the patterns from {@code from} up to but excluding {@code to}. */
  public AuditCase withPatterns(int from, int to) {
    return withPatterns(Arrays.copyOfRange(x, from, to), Arrays.copyOfRange(targets, from, to));
  }

  /** Returns this case with another objective. */
  public AuditCase with(ObjectiveTerms newTerms) {
    return new AuditCase(name, network, weights, direction, x, targets, z, newTerms);
  }

  /** Returns the name, and every number that the case is made of. */
  @Override
  public String toString() {
    Object[] numbers = {"w", weights, "d", direction, "x", x, "targets", targets, "z", z, terms};
    return name + " " + Arrays.deepToString(numbers);
  }
}
