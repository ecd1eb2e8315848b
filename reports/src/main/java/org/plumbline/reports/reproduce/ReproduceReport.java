package org.plumbline.reports.reproduce;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.papers.claims.ClaimCriterion;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;
import org.plumbline.verification.papers.experiments.ExperimentOptions;
import org.plumbline.verification.papers.experiments.PaperA;
import org.plumbline.verification.papers.experiments.PaperB;
import org.plumbline.verification.papers.experiments.Savings;

/** The document and the JSON of a run on one paper or both. */
record ReproduceReport(ExperimentOptions settings, @Nullable PaperA a, @Nullable PaperB b) {
  record ReproduceJson(
      long seed,
      KernelKind kernel,
      boolean quick,
      List<ClaimJson> claims,
      List<Savings> savings,
      Environment environment) {}

  record ClaimJson(
      String id,
      String claim,
      ClaimResult.Support verdict,
      double measured,
      String words,
      List<CriterionJson> criteria) {}

  record CriterionJson(
      String quantity,
      Spread measured,
      ClaimCriterion.Relation relation,
      double threshold,
      @Nullable Boolean met) {}

  Document document() {
    List<ClaimResult> findings = findings();
    List<Section> sections = new ArrayList<>();
    sections.add(ClaimSections.claims(papers(), settings.quick()));
    if (a != null) {
      sections.add(SavingsSection.of(a.savings()));
      sections.addAll(FiguresA.sections(a));
    }
    if (b != null) {
      sections.addAll(FiguresB.sections(b));
    }
    sections.add(ClaimSections.words(findings));
    sections.add(
        Environment.current()
            .section(settings.seed())
            .fact("Kernel", Constants.word(settings.kernel()))
            .build());
    boolean allHold = findings.stream().allMatch(f -> f.verdict() == ClaimResult.Support.HOLDS);
    return new Document(
        "The papers' claims",
        allHold && !settings.quick() ? Tone.GOOD : Tone.CAUTION,
        (settings.quick() ? "Preview only. " : "") + ClaimSections.summary(findings),
        sections);
  }

  ReproduceJson json() {
    return new ReproduceJson(
        settings.seed(),
        settings.kernel(),
        settings.quick(),
        findings().stream().map(ReproduceReport::json).toList(),
        a == null ? List.of() : a.savings(),
        Environment.current());
  }

  private static ClaimJson json(ClaimResult finding) {
    return new ClaimJson(
        finding.claim().id(),
        finding.claim().statement(),
        finding.verdict(),
        finding.measured().value(),
        finding.claim().words(),
        IntStream.range(0, finding.figures().size()).mapToObj(k -> json(finding, k)).toList());
  }

  private static CriterionJson json(ClaimResult finding, int index) {
    ClaimCriterion criterion = finding.claim().criteria().get(index);
    return new CriterionJson(
        criterion.quantity(),
        finding.figures().get(index),
        criterion.relation(),
        criterion.bound(),
        criterion.decides() ? Boolean.valueOf(finding.meets(index)) : null);
  }

  private List<ClaimResult> findings() {
    return papers().stream().flatMap(List::stream).toList();
  }

  private List<List<ClaimResult>> papers() {
    List<List<ClaimResult>> papers = new ArrayList<>();
    if (a != null) {
      papers.add(a.findings());
    }
    if (b != null) {
      papers.add(b.findings());
    }
    return papers;
  }
}
