package org.plumbline.verification.audit.internal;

import org.plumbline.core.network.Network;

/**
 * A network at a point, with its patterns. Nobody writes to the arrays.
 *
 * @param direction the d of directional derivatives
 * @param x one row of inputs for each pattern
 * @param targets one row of targets for each pattern
 * @param z the distance of error(z), which also sets alpha = z² / (2N)
 */
public record Case(
    String name,
    Network network,
    double[] weights,
    double[] direction,
    double[][] x,
    double[][] targets,
    double z) {
  Case withPoint(double[] newWeights, double[] newDirection) {
    return new Case(name, network, newWeights, newDirection, x, targets, z);
  }

  Case withPatterns(double[][] newX, double[][] newTargets) {
    return new Case(name, network, weights, direction, newX, newTargets, z);
  }
}
