package org.plumbline.verification.derivative;

import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;

/**
 * One claim beside the slope measured for it.
 *
 * @param rounding how far the claim's own rounding may have moved it
 * @param allowance what the user's tolerance adds
 * @param doubtful whether the function has a second reading, so that no verdict is safe
 */
record Finding(double claim, Slope slope, double rounding, double allowance, boolean doubtful) {
  /** A claim is confirmed only if a fault of this share of it would have shown. */
  static final double COARSEST = 1e-2;

  /**
   * The resolution in tolerances. A fault can hide behind the tolerance plus the estimate's error,
   * which makes two; the third covers the wider bound of the second look that a fault provokes.
   */
  static final double MARGIN = 3;

  /** Ripples under this share of the values may as well be noise as part of the function. */
  private static final double RIPPLE = 1e-6;

  /** Below this relative gap, a claim that varies unevenly is rounded and not finely detailed. */
  private static final double DETAIL = 1e-4;

  /** Measures the slope of one value along a line, with a second look if it denies the claim. */
  static Finding confirmed(Line line, int row, double claim, double rounding, double allowance) {
    SlopeSearch search = new SlopeSearch(line, row);
    Finding finding = new Finding(claim, search.quick(), rounding, allowance, false);
    if (finding.isDenied()) {
      finding = finding.with(search.thorough(), false);
    }
    double gap = finding.gap();
    if (finding.isDenied() && !finding.slope.isKink() && gap > DETAIL * Math.abs(claim)) {
      Slope closer = search.withinFeature(finding.slope, claim, gap / 4);
      finding = closer.source().exists() ? finding.with(closer, false) : finding.undecided();
    }
    boolean excused =
        finding.isDenied()
            && (finding.fitsRival(search.magnitude())
                || finding.isUnresolved(search.magnitude())
                || search.mayHide(finding.slope, claim));
    return excused || search.stairsUnknown() ? finding.undecided() : finding;
  }

  /** Measures the slope without a second look: enough to steer a search, not to accuse. */
  static Finding tentative(Line line, int row, double claim, double rounding, double allowance) {
    return new Finding(claim, new SlopeSearch(line, row).quick(), rounding, allowance, false);
  }

  /** Returns the size against which a fault in this claim is measured. */
  double size() {
    double measured = slope.source().exists() ? Math.abs(slope.middle()) : 0;
    return Double.isFinite(claim) ? Math.max(Math.abs(claim), measured) : measured;
  }

  boolean isWrong() {
    return !doubtful && isDenied();
  }

  /** Returns whether the measurement is fine enough to confirm a claim of the given size. */
  boolean resolves(double size) {
    return !doubtful && !slope.isKink() && MARGIN * errorBound() <= COARSEST * size;
  }

  /**
   * Returns the entry for the report.
   *
   * @param size what the resolution is relative to
   */
  Entry toEntry(int index, double size, boolean nearby, @Nullable Diagnosis diagnosis) {
    Verdict verdict;
    if (isWrong()) {
      verdict = Verdict.WRONG;
    } else if (slope.isKink() && !doubtful) {
      verdict = Verdict.KINK;
    } else {
      verdict = resolves(size) ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
    }
    double bound = doubtful && gap() > errorBound() ? gap() + errorBound() : errorBound();
    double tolerance = bound + allowance;
    double resolution = tolerance == 0 ? 0 : MARGIN * tolerance / size;
    return new Entry(
        index,
        verdict,
        claim,
        slope.middle(),
        bound,
        tolerance,
        doubtful ? Math.max(1, resolution) : resolution,
        slope.left(),
        slope.right(),
        nearby,
        diagnosis);
  }

  Finding undecided() {
    return with(slope, true);
  }

  double gap() {
    return Math.abs(claim - slope.middle());
  }

  double errorBound() {
    // At a kink the claim jumps as the point is jittered, and that is not rounding.
    double steepest = Math.max(Math.abs(slope.left()), Math.abs(slope.right()));
    return slope.radius() + (slope.isKink() ? Math.min(rounding, RIPPLE * steepest) : rounding);
  }

  private boolean isDenied() {
    if (Double.isInfinite(claim) && !(slope.bound() <= Math.abs(slope.middle()) * COARSEST)) {
      // A slope that does not settle may well be infinite.
      return slope.source().flat() || slope.isKink();
    }
    return slope.source().exists() && !(gap() <= errorBound() + allowance);
  }

  /** Returns whether the function has detail finer than every step, which any slope may fit. */
  private boolean isUnresolved(double magnitude) {
    return Double.isFinite(claim) && slope.source().noise() > COARSEST * magnitude;
  }

  private boolean fitsRival(double magnitude) {
    Estimate rival = slope.rival();
    return rival.exists()
        && rival.noise() <= RIPPLE * magnitude
        && Math.abs(claim - rival.slope()) <= rival.bound() + rounding + allowance;
  }

  private Finding with(Slope newSlope, boolean isDoubtful) {
    return new Finding(claim, newSlope, rounding, allowance, isDoubtful);
  }
}
