package org.plumbline.benchmarks.race;

/**
 * An optimizer or an objective that waits for another program. The race takes that time off the
 * clock, and does not warm it up.
 */
public interface OffClock {
  /** Returns the nanoseconds so far that are to be charged to nobody. */
  long uncharged();
}
