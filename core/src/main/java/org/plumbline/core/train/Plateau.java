package org.plumbline.core.train;

import org.plumbline.core.optimize.Observer;

/** Ends one run once a stretch of iterations has lowered the objective by less than a share. */
final class Plateau implements Observer {
  private static final int STRETCH = 20;

  private final double share;
  private final Observer listener;
  private final double[] latest = new double[STRETCH];

  Plateau(double share, Observer listener) {
    this.share = share;
    this.listener = listener;
  }

  @Override
  public boolean proceed(long iteration, double[] point, double value) {
    int place = (int) (iteration % STRETCH);
    // A method with momentum may rise for a while, which is no plateau.
    boolean flat = iteration >= STRETCH && Math.abs(latest[place] - value) < share * value;
    latest[place] = value;
    return listener.proceed(iteration, point, value) && !flat;
  }
}
