package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.plumbline.core.network.Activation;

/** Pairs each fault with a check that must catch it. The checks are the ones that core faces. */
public final class PlantedFaults {
  private PlantedFaults() {}

  /** Returns the faults of the plain copy, and two naive ways to compute an activation. */
  public static List<PlantedFault> all() {
    List<PlantedFault> faults = new ArrayList<>();
    for (Fault fault : Fault.planted()) {
      faults.add(new PlantedFault(fault.label(), fault.description(), check(fault, fault)));
    }
    faults.add(
        new PlantedFault(
            "tanh-cancels-near-zero",
            "tanh u = 1 − 2 / (exp(2u) + 1), which cancels for small u",
            ActivationChecks.check(
                Activation.TANH, u -> Arrays.setAll(u, k -> 1 - 2 / (Math.exp(2 * u[k]) + 1)))));
    faults.add(
        new PlantedFault(
            "logistic-overflows",
            "logistic u = exp(u) / (1 + exp(u)), which is NaN for large u",
            ActivationChecks.check(
                Activation.LOGISTIC,
                u -> Arrays.setAll(u, k -> Math.exp(u[k]) / (1 + Math.exp(u[k]))))));
    return List.copyOf(faults);
  }

  /** Returns the check that must catch {@code wanted}, aimed at a copy with {@code present}. */
  static Check check(Fault wanted, Fault present) {
    return CoreChecks.onFormulas(PlainFormulas.with(present)).stream()
        .filter(check -> check.name().equals(catcher(wanted)))
        .findFirst()
        .orElseThrow();
  }

  private static String catcher(Fault fault) {
    return switch (fault) {
      case NONE -> throw new IllegalArgumentException("there is nothing to catch");
      case P_WITHOUT_ONE, R_WITHOUT_OUTPUT_BIAS, SQUARED_JACOBIAN_FOR_TANH_OUTPUTS ->
          "dense/regularizer";
      case P_NOT_SQUARED -> "dense/pattern-norms";
      case S_WITHOUT_OUTPUT_COUNT, S_FROM_FIRST_OUTPUT -> "dense/unit-signals";
      case S_WITHOUT_TWO -> "differences/unit-signals";
      case S_WITHOUT_BEND -> "monte-carlo/r-gradient-uniform";
      case S_SLIGHTLY_OFF -> "monte-carlo/unit-signals";
      case R_SLIGHTLY_OFF, EQ33_FOR_TANH_OUTPUTS -> "monte-carlo/r-gaussian";
      case ALPHA_IS_VARIANCE -> "monte-carlo/independent-draws";
      case ALPHA_FROM_SIGMA -> "dense/additive";
      case LAYER_VARIANCES_SWAPPED -> "dense/per-layer";
      case OUTPUT_BIAS_REGULARIZED, OUTPUT_SATURATION_HELD_FIXED, BEND_OF_OTHER_ACTIVATION ->
          "differences/regularizer-gradient";
      case SLOPE_OF_OTHER_ACTIVATION, OUTPUT_SLOPE_APPLIED_TWICE, HIDDEN_BIAS_NOT_TRAINED ->
          "differences/error-gradient";
      case BEND_WITH_WRONG_SIGN, BEND_FACTOR_OF_OTHER_ACTIVATION -> "dense/curvature";
      case THIRD_DERIVATIVE_OF_OTHER_ACTIVATION -> "differences/hessian-trace-gradient";
      case SINGLE_PRECISION_ACTIVATION, SINGLE_PRECISION_OUTPUT -> "dense/outputs";
      case RAGGED_TAIL_DROPPED, PADDING_COUNTED, MEAN_OVER_PATTERNS -> "dense/gradient";
      case RAGGED_TAIL_OF_FOUR_DROPPED -> "dense/regularizer-gradient";
      case ERROR_WITHOUT_HALF, ENTROPY_WITHOUT_CONSTANT -> "dense/error";
      case CURVATURE_WITHOUT_RESIDUAL, CURVATURE_WITHOUT_TWO -> "differences/error-curvature";
      case DIAGONAL_WITHOUT_RESIDUAL, EQ38_FOR_TANH_OUTPUTS -> "dense/hessian-diagonal";
      case HESSIAN_VECTOR_WITHOUT_CROSS_TERM -> "differences/hessian-vector";
      case TRACE_GRADIENT_IS_R_GRADIENT -> "monte-carlo/trace-gradient-two-point";
      case R_CURVATURE_WITHOUT_THIRD_DERIVATIVE -> "differences/regularizer-curvature";
      case Q_WITHOUT_BIAS -> "monte-carlo/multiplicative";
      case VARIANCE_HELD_FIXED -> "differences/multiplicative-gradient";
      case PENALTY_SKIPS_BIASES, SQUARED_PENALTY_WITHOUT_HALF -> "dense/squared-penalty";
      case SIGN_OF_ZERO_IS_ONE -> "dense/absolute-penalty";
      case NORMALIZED_CURVATURE_WITHOUT_THREE -> "differences/normalized-curvature";
      case CROSS_ERROR_ONE_SIDED -> "dense/cross-error";
    };
  }
}
