package org.plumbline.verification.derivative;

/**
 * The noise in one of the function's values, measured while all coordinates move. One coordinate
 * may have too little effect to stir that noise, and its line then looks smoother than it is.
 *
 * @param deviation the noise, or 0 if it is no more than the rounding of the result
 * @param frozen whether the value never changed, so that its rounding is unknown
 */
record ValueNoise(double deviation, boolean frozen) {
  static final ValueNoise UNMEASURED = new ValueNoise(0, true);
}
