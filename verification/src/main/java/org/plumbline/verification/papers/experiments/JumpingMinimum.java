package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.stream.DoubleStream;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper A, Fig. 1: the minimum of a function's mean under uniform noise, as the noise widens. The
 * paper gives no functions, so these two are made to its captions.
 *
 * @param profiles the mean of the function of one variable, at several half-widths
 * @param minimum where its minimum lies, by half-width
 * @param ridge the function of two variables
 * @param ridgePath where the minimum of its mean lies, as u₂ against u₁
 */
public record JumpingMinimum(
    List<ClaimResult> findings,
    List<MeasuredCurve> profiles,
    MeasuredCurve minimum,
    Surface ridge,
    MeasuredCurve ridgePath) {
  private static final double REACH = 3;

  static JumpingMinimum run() {
    BoxMeans wells = new BoxMeans((u, unused) -> wells(u), REACH, 0, 1);
    BoxMeans ridge = new BoxMeans(JumpingMinimum::ridge, REACH, REACH, 1.5);
    double jump = wells.longestJump();
    double ridgeJump = ridge.localMinima() == 1 ? ridge.longestJump() : Double.NaN;
    List<MeasuredCurve> profiles =
        DoubleStream.of(0, 0.3, 0.8)
            .mapToObj(
                width ->
                    MeasuredCurve.function(
                        "half-width " + width,
                        ArrayMath.grid(-REACH, REACH, 240),
                        u -> wells.mean(u, 0, width)))
            .toList();
    return new JumpingMinimum(
        List.of(
            Claim.A_JUMP.judge(
                Spread.exactly(jump),
                Spread.exactly(jump / BoxMeans.STEP),
                Spread.exactly(ridgeJump / BoxMeans.STEP))),
        profiles,
        MeasuredCurve.exact("minimum", wells.halfWidths(), wells.minima(0)),
        Surface.of(ArrayMath.grid(-REACH, REACH, 120), JumpingMinimum::ridge),
        MeasuredCurve.exact("minimum", ridge.minima(0), ridge.minima(1)));
  }

  /** A narrow, deep well on the left, a middling one on the right, a wide one in the centre. */
  private static double wells(double u) {
    return 0.06 * u * u - 1.5 * bump(u + 2, 0.08) - 0.9 * bump(u - 2, 0.2) - 0.4 * bump(u, 0.8);
  }

  /** A bowl whose bottom at (2, 2) lies between a steep wall and a ridge with one narrow pass. */
  private static double ridge(double u1, double u2) {
    double along = (u1 + u2 - 2.2) / Math.sqrt(2);
    double across = (u1 - u2) / Math.sqrt(2);
    return wall(u1 - 2)
        + wall(u2 - 2)
        + 0.1 * across * across
        + 10 * bump(along, 0.15) * (1 - bump(across, 0.15));
  }

  private static double wall(double offset) {
    return (StrictMath.expm1(3 * offset) - 3 * offset) / 20;
  }

  private static double bump(double offset, double width) {
    return StrictMath.exp(-offset * offset / (2 * width * width));
  }
}
