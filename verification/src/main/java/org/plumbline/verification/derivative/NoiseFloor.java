package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.List;

/**
 * Noise that is known to be in the values even where the steps are too short to show it.
 *
 * @param everywhere the deviation at every step
 */
record NoiseFloor(double everywhere, List<Stair> stairs) {
  static NoiseFloor of(double everywhere) {
    return new NoiseFloor(everywhere, List.of());
  }

  /** A jump that rounding left in the values, at no less than a distance from the point. */
  record Stair(double height, double distance) {}

  /** Steps that stop short of a stair miss a slope of up to its height over its distance. */
  double at(double step) {
    double noise = everywhere;
    for (Stair stair : stairs) {
      noise = Math.max(noise, stair.height() / 2 * Math.min(1, step / stair.distance()));
    }
    return noise;
  }

  NoiseFloor with(Stair stair) {
    List<Stair> more = new ArrayList<>(stairs);
    more.add(stair);
    return new NoiseFloor(everywhere, more);
  }
}
