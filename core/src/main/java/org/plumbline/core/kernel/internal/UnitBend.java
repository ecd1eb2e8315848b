package org.plumbline.core.kernel.internal;

/** One hidden unit's factors in {@link Kernel#addBend}. Reused between calls. */
public final class UnitBend {
  public double square;
  public double constant;
  public double linear;
  public double quadratic;
}
