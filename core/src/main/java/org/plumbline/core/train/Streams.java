package org.plumbline.core.train;

/** The first step of each random stream's path below a fit's seed. */
final class Streams {
  static final long SPLIT = 1;
  static final long FOLDS = 2;
  static final long START = 3;
  static final long NOISE = 4;
  static final long SAMPLE = 5;
  static final long INJECTION = 6;

  private Streams() {}
}
