package org.plumbline.verification.derivative;

/** The side of the point from which a slope is measured. */
enum Side {
  LEFT(-1, Stencil.ONE_SIDED),
  RIGHT(1, Stencil.ONE_SIDED),
  BOTH(0, Stencil.ODD);

  final int sign;
  final Stencil stencil;

  Side(int sign, Stencil stencil) {
    this.sign = sign;
    this.stencil = stencil;
  }
}
