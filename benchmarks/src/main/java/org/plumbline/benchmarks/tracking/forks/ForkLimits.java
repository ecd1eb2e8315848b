package org.plumbline.benchmarks.tracking.forks;

/**
 * How long a fork may take.
 *
 * @param longestIteration the seconds to which JMH's iterations are cut; infinite if they are not
 * @param timeout the seconds after which the fork counts as hung
 */
public record ForkLimits(double longestIteration, double timeout) {
  /** The seconds allowed to a program of which nothing is known. */
  public static final double HOUR = 3600;

  /** Returns the seconds allowed to a program whose like has finished in so many. */
  public static double timeoutAfter(double seconds) {
    return 60 + 20 * seconds;
  }
}
