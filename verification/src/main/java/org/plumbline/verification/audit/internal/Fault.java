package org.plumbline.verification.audit.internal;

import java.util.List;
import java.util.Locale;

/** The mistakes that can be planted in the plain copy of the formulas, and nowhere else. */
public enum Fault {
  NONE("no mistake"),
  P_WITHOUT_ONE("P_p = |x|², without the bias input's 1"),
  P_NOT_SQUARED("P_p = |x| + 1: the norm is not squared"),
  S_WITHOUT_OUTPUT_COUNT("S_j without the factor n_O"),
  S_WITHOUT_TWO("S_j without its factor 2"),
  S_WITHOUT_BEND("S_j without its y'' term"),
  S_FROM_FIRST_OUTPUT("S_j sums w_mj² over the first output only"),
  S_SLIGHTLY_OFF("S_j is 0.1% too large"),
  R_SLIGHTLY_OFF("R and its derivatives are all 0.1% too large"),
  R_WITHOUT_OUTPUT_BIAS("R leaves out the output biases' share"),
  OUTPUT_BIAS_REGULARIZED("eq. 33's first case is applied to the output biases too"),
  ALPHA_IS_VARIANCE("alpha = σ², not σ² / 2"),
  ALPHA_FROM_SIGMA("alpha = σ / 2, not σ² / 2"),
  LAYER_VARIANCES_SWAPPED("each layer gets the other's variance"),
  EQ33_FOR_TANH_OUTPUTS("eq. 33 is used as printed for tanh outputs"),
  EQ38_FOR_TANH_OUTPUTS("H_kk takes c = 1 for tanh outputs, as eq. 38 and 39 do"),
  SQUARED_JACOBIAN_FOR_TANH_OUTPUTS("R = Σ (dF/dw)² for tanh outputs: c² in place of c"),
  OUTPUT_SATURATION_HELD_FIXED("∇R treats c = 1 − F² as a constant"),
  SLOPE_OF_OTHER_ACTIVATION("y' of the other activation"),
  BEND_OF_OTHER_ACTIVATION("y'' of the other activation"),
  BEND_FACTOR_OF_OTHER_ACTIVATION("y'' = y' times the other activation's factor, −2y or 1 − 2y"),
  BEND_WITH_WRONG_SIGN("y'' with the wrong sign"),
  THIRD_DERIVATIVE_OF_OTHER_ACTIVATION("y''' of the other activation"),
  SINGLE_PRECISION_ACTIVATION("hidden outputs are rounded to float32"),
  SINGLE_PRECISION_OUTPUT("tanh outputs are rounded to float32, and c = 1 − F² with them"),
  RAGGED_TAIL_DROPPED("patterns after the last whole vector of 8 are dropped"),
  RAGGED_TAIL_OF_FOUR_DROPPED("patterns after the last whole vector of 4 are dropped"),
  PADDING_COUNTED("the zero patterns that fill the last vector of 8 are counted"),
  MEAN_OVER_PATTERNS("the mean over the patterns, not the sum"),
  ERROR_WITHOUT_HALF("the squared error without its 1/2, as eq. 30 prints it"),
  ENTROPY_WITHOUT_CONSTANT("cross-entropy for relative entropy: the targets' own term is lost"),
  OUTPUT_SLOPE_APPLIED_TWICE("dE/da = (F − t)(1 − F²) for tanh outputs"),
  HIDDEN_BIAS_NOT_TRAINED("the backward pass skips the hidden biases"),
  CURVATURE_WITHOUT_RESIDUAL("the Gauss-Newton form is given for the exact curvature"),
  CURVATURE_WITHOUT_TWO("a'' without the 2 of its cross term"),
  DIAGONAL_WITHOUT_RESIDUAL("the Hessian's diagonal without its y'' term"),
  HESSIAN_VECTOR_WITHOUT_CROSS_TERM("H d without e_m y'_j in the output layer"),
  TRACE_GRADIENT_IS_R_GRADIENT("∇R is given for ∇ tr H"),
  R_CURVATURE_WITHOUT_THIRD_DERIVATIVE("R's curvature without its y''' term"),
  Q_WITHOUT_BIAS("the multiplicative and per-weight terms leave out the hidden biases' noise"),
  VARIANCE_HELD_FIXED("M's derivatives treat the variances σ² w² as constants"),
  PENALTY_SKIPS_BIASES("the penalty leaves out the biases"),
  SQUARED_PENALTY_WITHOUT_HALF("the squared penalty without its 1/2"),
  SIGN_OF_ZERO_IS_ONE("the absolute penalty has slope 1 at 0"),
  NORMALIZED_CURVATURE_WITHOUT_THREE("1 − w² for 1 − 3w² in the normalized penalty's curvature"),
  CROSS_ERROR_ONE_SIDED("error(z) visits w + z e_k only");

  private final String description;

  Fault(String description) {
    this.description = description;
  }

  /** Returns every fault but {@link #NONE}. */
  static List<Fault> planted() {
    return List.of(values()).subList(1, values().length);
  }

  /** Returns the name in reports, such as "p-without-one". */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the mistake in a phrase. */
  public String description() {
    return description;
  }
}
