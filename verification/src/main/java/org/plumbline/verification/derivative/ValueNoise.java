package org.plumbline.verification.derivative;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.Seeds;

/**
 * The noise in one of the function's values, measured while all coordinates move. One coordinate
 * may have too little effect to stir that noise, and its line then looks smoother than it is.
 *
 * @param deviation the noise, or 0 if it is no more than the rounding of the result
 * @param frozen whether the value never changed, so that its rounding is unknown
 */
record ValueNoise(double deviation, boolean frozen) {
  static final ValueNoise UNMEASURED = new ValueNoise(0, true);

  /** Returns the noise of each value. With one coordinate, its own line tells all. */
  static List<ValueNoise> survey(Site site, long seed) {
    int rows = site.subject().rows();
    if (site.point().length == 1) {
      return Collections.nCopies(rows, UNMEASURED);
    }
    Line line = new Line(site, Direction.gentle(site.point(), Seeds.stream(seed, 4)));
    return IntStream.range(0, rows).mapToObj(row -> new SlopeSearch(line, row).noise()).toList();
  }
}
