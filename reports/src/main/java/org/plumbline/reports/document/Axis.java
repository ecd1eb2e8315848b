package org.plumbline.reports.document;

/**
 * An axis of numbers.
 *
 * @param label the quantity and its unit
 * @param min the lower end, or NaN to follow the data
 * @param max the upper end, or NaN to follow the data
 */
public record Axis(String label, boolean logarithmic, double min, double max) {
  /** Returns a linear axis that follows the data. */
  public static Axis linear(String label) {
    return new Axis(label, false, Double.NaN, Double.NaN);
  }

  /** Returns a logarithmic axis that follows the data. */
  public static Axis log(String label) {
    return new Axis(label, true, Double.NaN, Double.NaN);
  }

  /** Returns this axis with fixed ends; an end that is NaN follows the data. */
  public Axis withRange(double newMin, double newMax) {
    return new Axis(label, logarithmic, newMin, newMax);
  }

  /** Returns whether the value has a place on an axis of this kind. */
  public boolean canShow(double value) {
    return Double.isFinite(value) && (!logarithmic || value > 0);
  }
}
