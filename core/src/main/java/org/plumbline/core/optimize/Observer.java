package org.plumbline.core.optimize;

/** Sees the start, as iteration 0, and the point after each iteration. */
@FunctionalInterface
public interface Observer {
  /** Sees nothing, and never stops a run. */
  Observer NONE = (iteration, point, value) -> true;

  /**
   * Returns whether the run may go on.
   *
   * @param point the optimizer's own array: do not change it, and copy it to keep it
   */
  boolean proceed(long iteration, double[] point, double value);
}
