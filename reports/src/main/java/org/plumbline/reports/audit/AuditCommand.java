package org.plumbline.reports.audit;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.check.Verdicts;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.JunitOption;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.TestCase;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.Audit;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.NoiseSweep;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.port.KeyResult;
import org.plumbline.verification.audit.port.PortAudit;
import org.plumbline.verification.audit.port.ReferenceCase;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Audits core, by its own checks or against reference cases, or someone's port of the formulas. */
@Command(
    name = "audit",
    description = "Checks the mathematics of core, or of your own port of the papers' formulas.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "%nExamples:",
      "  plumbline audit --html audit.html",
      "  plumbline audit --cases examples/cases/reference-cases.json --kernel scalar",
      "  plumbline audit -- python3 examples/port/port.py"
    })
public final class AuditCommand implements Callable<Integer> {
  @Option(
      names = "--cases",
      paramLabel = "FILE",
      description = "Compare with the reference values in this JSON file.")
  private @Nullable Path cases;

  @Option(
      names = "--kernel",
      paramLabel = "scalar|vector",
      description = "The kernel to check (default: vector, where the JVM can run it).")
  private @Nullable KernelKind kernel;

  @Option(
      names = "--only",
      paramLabel = "NAME",
      description = "Run one check or group, such as dense/gradient, dense or planted.")
  private @Nullable String only;

  @Option(
      names = "--replay",
      paramLabel = "SEED",
      description = "With --only, run just the trial that has this seed in a report.")
  private @Nullable Long replay;

  @Option(names = "--float32", description = "Hold PROGRAM to 1e-4 instead of 1e-11.")
  private boolean float32;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long PROGRAM may take over a case (default: 30).")
  private double timeout = 30;

  @Parameters(
      paramLabel = "PROGRAM",
      description =
          "A port, with all that follows as its arguments. It reads one JSON case a line, and"
              + " prints one JSON object of values a line. See docs/audit.md.")
  private List<String> program = new ArrayList<>();

  @Mixin private OutputOptions output;
  @Mixin private JunitOption junit;
  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    int threadCount = threads.value();
    if (!program.isEmpty()) {
      refuse("does not apply to a PROGRAM", "--kernel", "--only", "--replay");
      return port();
    }
    refuse("needs a PROGRAM", "--float32", "--timeout");
    KernelKind chosen = kernel == null ? KernelKind.preferred() : kernel;
    if (cases != null) {
      refuse("does not apply to --cases", "--only", "--replay");
      return againstCases(cases, chosen);
    }
    if (only == null) {
      refuse("needs --only NAME", "--replay");
    }
    return core(chosen, threadCount);
  }

  private int core(KernelKind chosen, int threadCount) throws IOException {
    Audit whole = Audit.of(chosen).withSeed(seed.value()).withThreads(threadCount);
    Audit audit = only == null ? whole : whole.only(only);
    AuditReport report = replay == null ? audit.run(output.progress()) : audit.replay(replay);
    List<Section> sections = new ArrayList<>();
    if (!report.checks().isEmpty()) {
      sections.add(AuditSections.checks(report));
    }
    if (!report.faults().isEmpty()) {
      sections.add(AuditSections.faults(report));
      sections.add(AuditSections.mistakes(report));
    }
    if (only == null && output.wantsCharts()) {
      sections.add(AuditSections.noiseSweep(NoiseSweep.of(chosen, seed.value())));
    }
    sections.add(environment(chosen));
    output.emit(
        new Document("Audit", AuditSections.tone(report), AuditSections.verdict(report), sections),
        () -> AuditSections.json(report));
    return finish(report.verdict(), AuditSections.verdict(report), AuditSections.tests(report));
  }

  private int againstCases(Path path, KernelKind chosen) throws IOException {
    CaseFile file = CaseFile.read(path);
    Progress progress = output.progress();
    List<KeyResult> results = new ArrayList<>();
    for (int k = 0; k < file.cases().size(); k++) {
      results.addAll(file.cases().get(k).audit(new CoreFormulas(chosen)));
      progress.update("cases", k + 1, file.cases().size());
    }
    Section.Builder keys = KeySections.keys(results, "Errors are relative, in the 2-norm.");
    warnOfUnknown(keys, path.toString(), file.unknownKeys());
    long empty = file.cases().stream().filter(each -> each.values().isEmpty()).count();
    if (empty > 0) {
      keys.warning(path + ": nothing is under \"expected\" in " + Numbers.count(empty, "case"));
    }
    Verdict verdict = KeySections.verdict(results);
    String sentence = KeySections.sentence("The " + Constants.word(chosen) + " kernel", results);
    output.emit(
        Document.of(
            "Audit against " + path,
            Verdicts.tone(verdict),
            sentence,
            keys.build(),
            environment(chosen)),
        () -> AuditJson.ofCases(chosen, results));
    return finish(verdict, sentence, KeySections.tests(results));
  }

  private int port() throws IOException {
    if (!(timeout > 0 && Double.isFinite(timeout))) {
      throw new IllegalArgumentException("--timeout must be finite and above 0, but is " + timeout);
    }
    Duration patience = Duration.ofMillis((long) Math.ceil(1e3 * timeout));
    CaseFile file =
        cases == null
            ? new CaseFile(PortAudit.cases(seed.value()), Set.of())
            : CaseFile.read(cases);
    List<ReferenceCase> sent = file.cases();
    Progress progress = output.progress();
    PortAnswers answers = PortAnswers.ask(program, patience, sent, progress);
    double tolerance = float32 ? PortAudit.FLOAT32 : PortAudit.FLOAT64;
    PortAudit audit = PortAudit.of(sent, answers.values(), tolerance, progress);
    List<KeyResult> results = audit.results();
    String absent = String.join(", ", KeySections.absent(results));
    if (results.isEmpty() && !answers.unknownKeys().isEmpty()) {
      throw new IllegalArgumentException(
          "the program's replies hold no key that the audit knows, only "
              + AuditWords.some(List.copyOf(answers.unknownKeys()))
              + " The keys are "
              + absent);
    }
    Section.Builder keys =
        KeySections.keys(
            results, "Errors are in the 2-norm, over the larger of the reference and 1.");
    warnOfUnknown(keys, String.valueOf(cases), file.unknownKeys());
    warnOfUnknown(keys, "the program's replies", answers.unknownKeys());
    if (!absent.isEmpty()) {
      keys.paragraph("Not answered, so not checked: " + absent + ".");
    }
    List<Section> sections = new ArrayList<>();
    if (!audit.diagnoses().isEmpty()) {
      sections.add(KeySections.diagnoses(audit));
    }
    sections.add(keys.build());
    sections.add(
        Environment.current()
            .section(seed.value())
            .fact("Program", String.join(" ", program))
            .build());
    Verdict verdict = KeySections.verdict(results);
    long skipped = answers.values().stream().filter(Map::isEmpty).count();
    String sentence =
        KeySections.sentence("The port", results)
            + KeySections.likeness(audit)
            + (skipped == 0
                ? ""
                : " It skipped " + skipped + " of " + Numbers.count(sent.size(), "case") + ".");
    output.emit(
        new Document("Audit of a port", Verdicts.tone(verdict), sentence, sections),
        () -> AuditJson.ofPort(audit));
    return finish(verdict, sentence, KeySections.tests(results));
  }

  private int finish(Verdict verdict, String headline, List<TestCase> tests) throws IOException {
    int status = Verdicts.status(verdict);
    junit.write(status, headline, tests);
    return status;
  }

  private Section environment(KernelKind chosen) {
    String lanes = Constants.word(chosen) + ", " + Numbers.count(chosen.lanes(), "lane");
    return Environment.current().section(seed.value()).fact("Kernel", lanes).build();
  }

  private static void warnOfUnknown(Section.Builder section, String source, Set<String> names) {
    if (!names.isEmpty()) {
      section.warning(
          source + ": unknown keys were not checked: " + AuditWords.some(List.copyOf(names)));
    }
  }

  private void refuse(String reason, String... options) {
    for (String option : options) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new IllegalArgumentException(option + " " + reason);
      }
    }
  }
}
