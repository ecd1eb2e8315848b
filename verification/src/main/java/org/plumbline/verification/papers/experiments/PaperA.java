package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.stream.Stream;
import org.plumbline.core.Progress;
import org.plumbline.verification.papers.claims.ClaimResult;

/** The experiments of Ruiz de Angulo and Torras, "Averaging over networks", rerun. */
public record PaperA(
    JumpingMinimum jumps,
    EstimateAccuracy accuracy,
    OnlineLearning learning,
    MinimaCompared minima,
    DyingUnits units,
    OtherUnits otherUnits,
    List<Savings> savings) {
  /** Runs them all. */
  public static PaperA run(ExperimentOptions settings, Progress progress) {
    Lab lab = new Lab(settings, progress);
    return new PaperA(
        JumpingMinimum.run(),
        EstimateAccuracy.run(lab),
        OnlineLearning.run(lab),
        MinimaCompared.run(lab),
        DyingUnits.run(lab),
        OtherUnits.run(lab),
        Savings.run(lab));
  }

  /** Returns one finding for each of the paper's claims. */
  public List<ClaimResult> findings() {
    return Stream.of(
            jumps.findings(),
            accuracy.findings(),
            learning.findings(),
            minima.findings(),
            units.findings(),
            otherUnits.findings())
        .flatMap(List::stream)
        .toList();
  }
}
