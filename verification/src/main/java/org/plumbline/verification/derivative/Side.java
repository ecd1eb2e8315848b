package org.plumbline.verification.derivative;

/** The side of the point from which a slope is measured. */
enum Side {
  LEFT(-1),
  RIGHT(1),
  BOTH(0);

  private final int sign;

  Side(int sign) {
    this.sign = sign;
  }

  int sign() {
    return sign;
  }

  Stencil stencil() {
    return this == BOTH ? Stencil.ODD : Stencil.ONE_SIDED;
  }
}
