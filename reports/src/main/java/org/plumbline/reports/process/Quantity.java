package org.plumbline.reports.process;

import java.util.Locale;

/** What a program can give at a point of n coordinates. */
public enum Quantity {
  /** One number. */
  VALUE,
  /** The n slopes of the value. */
  GRADIENT,
  /** The n rows of the gradient's slopes. */
  HESSIAN,
  /** The Hessian times the request's vector. */
  HVP,
  /** Any count m of numbers. */
  VALUES,
  /** The m rows of the values' slopes. */
  JACOBIAN,
  /** The request's vector times the Jacobian. */
  VJP;

  /** Returns its key in a reply, which is also what a request's "want" calls it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
