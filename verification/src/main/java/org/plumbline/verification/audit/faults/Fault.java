package org.plumbline.verification.audit.faults;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.CURVATURE;

import java.util.List;
import java.util.Locale;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/** The mistakes that the audit plants in copies of the formulas, to show that it can fail. */
public enum Fault {
  NONE("", "no mistake"),
  P_WITHOUT_ONE("dense/regularizer", "P_p = |x|², without the bias input's 1"),
  P_NOT_SQUARED("dense/pattern-norms", "P_p = |x| + 1: the norm is not squared"),
  S_WITHOUT_OUTPUT_COUNT("dense/unit-signals", "S_j without the factor n_O"),
  S_WITHOUT_TWO("differences/unit-signals", "S_j without its factor 2"),
  S_WITHOUT_BEND("monte-carlo/r-gradient", "S_j without its y'' term"),
  S_FROM_FIRST_OUTPUT("dense/unit-signals", "S_j sums w_mj² over the first output only"),
  S_SLIGHTLY_OFF("monte-carlo/unit-signals", "S_j is 0.1% too large"),
  R_SLIGHTLY_OFF("monte-carlo/r", "R and its derivatives are all 0.1% too large"),
  R_WITHOUT_OUTPUT_BIAS("dense/regularizer", "R leaves out the output biases' share"),
  OUTPUT_BIAS_REGULARIZED(
      "differences/regularizer-gradient",
      "eq. 33's first case is applied to the output biases too"),
  ALPHA_IS_VARIANCE("monte-carlo/independent-draws", "alpha = σ², not σ² / 2"),
  ALPHA_FROM_SIGMA("dense/additive", "alpha = σ / 2, not σ² / 2"),
  LAYER_VARIANCES_SWAPPED("dense/per-layer", "each layer gets the other's variance"),
  EQ33_FOR_TANH_OUTPUTS("monte-carlo/r", "eq. 33 is used as printed for tanh outputs"),
  EQ38_FOR_TANH_OUTPUTS(
      "dense/hessian-diagonal", "H_kk takes c = 1 for tanh outputs, as eq. 38 and 39 do"),
  SQUARED_JACOBIAN_FOR_TANH_OUTPUTS(
      "dense/regularizer", "R = Σ (dF/dw)² for tanh outputs: c² in place of c"),
  OUTPUT_SATURATION_HELD_FIXED(
      "differences/regularizer-gradient", "∇R treats c = 1 − F² as a constant"),
  SLOPE_OF_OTHER_ACTIVATION("differences/error-gradient", "y' of the other activation"),
  BEND_OF_OTHER_ACTIVATION("differences/regularizer-gradient", "y'' of the other activation"),
  BEND_FACTOR_OF_OTHER_ACTIVATION(
      "dense/curvature", "y'' = y' times the other activation's factor, −2y or 1 − 2y"),
  BEND_WITH_WRONG_SIGN("dense/curvature", "y'' with the wrong sign"),
  THIRD_DERIVATIVE_OF_OTHER_ACTIVATION(
      "differences/hessian-trace-gradient", "y''' of the other activation"),
  SINGLE_PRECISION_ACTIVATION("dense/outputs", "hidden outputs are rounded to float32"),
  SINGLE_PRECISION_OUTPUT(
      "dense/outputs", "tanh outputs are rounded to float32, and c = 1 − F² with them"),
  RAGGED_TAIL_DROPPED("dense/gradient", "patterns after the last whole vector of 8 are dropped"),
  RAGGED_TAIL_OF_FOUR_DROPPED(
      "dense/regularizer-gradient", "patterns after the last whole vector of 4 are dropped"),
  PADDING_COUNTED("dense/gradient", "the zero patterns that fill the last vector of 8 are counted"),
  MEAN_OVER_PATTERNS("dense/gradient", "the mean over the patterns, not the sum"),
  ERROR_WITHOUT_HALF("dense/error", "the squared error without its 1/2, as eq. 30 prints it"),
  ENTROPY_WITHOUT_CONSTANT(
      "dense/error", "cross-entropy for relative entropy: the targets' own term is lost"),
  OUTPUT_SLOPE_APPLIED_TWICE(
      "differences/error-gradient", "dE/da = (F − t)(1 − F²) for tanh outputs"),
  HIDDEN_BIAS_NOT_TRAINED(
      "differences/error-gradient", "the backward pass skips the hidden biases"),
  CURVATURE_WITHOUT_RESIDUAL(
      "differences/error-curvature", "the Gauss-Newton form is given for the exact curvature"),
  CURVATURE_WITHOUT_TWO("differences/error-curvature", "a'' without the 2 of its cross term"),
  DIAGONAL_WITHOUT_RESIDUAL(
      "dense/hessian-diagonal", "the Hessian's diagonal without its y'' term"),
  HESSIAN_VECTOR_WITHOUT_CROSS_TERM(
      "differences/hessian-vector", "H d without e_m y'_j in the output layer"),
  TRACE_GRADIENT_IS_R_GRADIENT("monte-carlo/trace-gradient", "∇R is given for ∇ tr H"),
  R_CURVATURE_WITHOUT_THIRD_DERIVATIVE(
      "differences/regularizer-curvature", "R's curvature without its y''' term"),
  Q_WITHOUT_BIAS(
      "monte-carlo/multiplicative",
      "the multiplicative and per-weight terms leave out the hidden biases' noise"),
  VARIANCE_HELD_FIXED(
      "differences/multiplicative-gradient",
      "M's derivatives treat the variances σ² w² as constants"),
  PENALTY_SKIPS_BIASES("dense/squared-penalty", "the penalty leaves out the biases"),
  SQUARED_PENALTY_WITHOUT_HALF("dense/squared-penalty", "the squared penalty without its 1/2"),
  SIGN_OF_ZERO_IS_ONE("dense/absolute-penalty", "the absolute penalty has slope 1 at 0"),
  NORMALIZED_CURVATURE_WITHOUT_THREE(
      "dense/normalized-penalty", "1 − w² for 1 − 3w² in the normalized penalty's curvature"),
  CROSS_ERROR_ONE_SIDED("dense/cross-error", "error(z) visits w + z e_k only"),
  TANGENT_STARTS_AFRESH("dense/slope", "a deep layer's u' leaves out the change of its inputs"),
  BACKWARD_SKIPS_LOWER_SLOPES(
      "differences/error-gradient", "the backward pass applies y' to the last hidden layer only"),
  JACOBIAN_SKIPS_LOWER_SLOPES("dense/regularizer", "da/du takes y' of the last hidden layer only"),
  DEEP_P_WITHOUT_ONE("monte-carlo/r", "a deep layer's P is |y|², without the bias input's 1"),
  SWEEP_UP_LOST("dense/regularizer-gradient", "∇R does not carry B up from one layer to the next"),
  RELU_SLOPE_ALWAYS_ONE("differences/error-gradient", "a ReLU that is off still passes its signal"),
  SOFTMAX_WITHOUT_COUPLING("dense/gauss-newton", "softmax's C keeps only its diagonal, F (1 − F)"),
  SOFTMAX_SIGNAL_WITHOUT_CROSS_TERM(
      "dense/regularizer-gradient", "∇R for softmax takes C t for C (t − 2 T F)"),
  NORMAL_MATRIX_WITHOUT_C("dense/normal-matrix", "JᵀJ for JᵀC J"),
  TANH_CANCELS_NEAR_ZERO("activation/tanh", "tanh u = 1 − 2 / (exp(2u) + 1), which cancels near 0"),
  LOGISTIC_OVERFLOWS("activation/logistic", "exp(u) / (1 + exp(u)), which is NaN for large u"),
  EQ8_AS_PRINTED("papers/series", "the factorials of eq. 8 run to m, not to n"),
  EQ21_AS_PRINTED("papers/series-split", "eq. 21's second factor has order 2 − Σj, not 2m − Σj"),
  EQ27_AS_PRINTED("papers/positive-estimate", "eq. 27 takes μ₄ for the mean of r_i² r_j², i ≠ j"),
  TAYLOR_AS_PRINTED("papers/order-eq24", "the Taylor line before eq. 4 lacks its 1/2"),
  UPDATE_AS_PRINTED("papers/training-epoch", "section 4 adds λ ∇E to the weights");

  private final String check;
  private final String description;

  Fault(String check, String description) {
    this.check = check;
    this.description = description;
  }

  /** Returns every fault but {@link #NONE}. */
  public static List<Fault> planted() {
    return List.of(values()).subList(1, values().length);
  }

  /** Returns the name in reports, such as "p-without-one". */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String description() {
    return description;
  }

  /** Returns the name of the check that must catch it. */
  public String check() {
    return check;
  }

  /** Returns whether the mistake is made in a quantity. Some are confined to one formula. */
  boolean reaches(NetworkQuantity asked, AuditCase at) {
    OutputKind output = at.network().output();
    ObjectiveTerms terms = at.terms();
    return switch (this) {
      case EQ38_FOR_TANH_OUTPUTS, DIAGONAL_WITHOUT_RESIDUAL ->
          asked == NetworkQuantity.HESSIAN_DIAGONAL;
      case TRACE_GRADIENT_IS_R_GRADIENT -> asked == NetworkQuantity.HESSIAN_TRACE_GRADIENT;
      case NORMAL_MATRIX_WITHOUT_C -> asked == NetworkQuantity.NORMAL_MATRIX;
      case CURVATURE_WITHOUT_TWO, R_CURVATURE_WITHOUT_THIRD_DERIVATIVE -> asked == CURVATURE;
      case CURVATURE_WITHOUT_RESIDUAL -> asked == CURVATURE && terms.error();
      case EQ33_FOR_TANH_OUTPUTS, SQUARED_JACOBIAN_FOR_TANH_OUTPUTS ->
          output == OutputKind.TANH && terms.noise() != NoiseKind.NO_NOISE;
      case OUTPUT_SATURATION_HELD_FIXED,
          SINGLE_PRECISION_OUTPUT,
          ENTROPY_WITHOUT_CONSTANT,
          OUTPUT_SLOPE_APPLIED_TWICE ->
          output == OutputKind.TANH;
      case ERROR_WITHOUT_HALF -> output == OutputKind.LINEAR;
      // R is a quantity of its own, which holds no alpha to get wrong.
      case ALPHA_IS_VARIANCE, ALPHA_FROM_SIGMA ->
          terms.noise() == NoiseKind.ADDITIVE && !terms.equals(ObjectiveTerms.R);
      case LAYER_VARIANCES_SWAPPED -> terms.noise() == NoiseKind.PER_LAYER;
      case SQUARED_PENALTY_WITHOUT_HALF -> terms.penalty() == Penalty.SQUARED;
      case SIGN_OF_ZERO_IS_ONE -> terms.penalty() == Penalty.ABSOLUTE;
      case NORMALIZED_CURVATURE_WITHOUT_THREE -> terms.penalty() == Penalty.NORMALIZED;
      default -> true;
    };
  }
}
