package org.plumbline.reports.audit;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.audit.Unchecked.Omission;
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
import org.plumbline.verification.audit.port.Key;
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
    List<Unchecked> unchecked = new ArrayList<>(file.unchecked());
    for (int k = 0; k < file.cases().size(); k++) {
      ReferenceCase each = file.cases().get(k);
      results.addAll(each.audit(new CoreFormulas(chosen)));
      if (each.values().isEmpty()) {
        unchecked.add(Unchecked.of("expected", Omission.EMPTY, each.subject().name()));
      }
      progress.update("cases", k + 1, file.cases().size());
    }
    KeySections keys = new KeySections(results, unchecked);
    String sentence = keys.sentence("The " + Constants.word(chosen) + " kernel");
    output.emit(
        Document.of(
            "Audit against " + path,
            Verdicts.tone(keys.verdict()),
            sentence,
            keys.keys("Errors are relative, in the 2-norm."),
            environment(chosen)),
        () -> AuditJson.ofKeys(chosen, keys, List.of()));
    return finish(keys.verdict(), sentence, keys.tests());
  }

  private int port() throws IOException {
    if (!(timeout > 0 && Double.isFinite(timeout))) {
      throw new IllegalArgumentException("--timeout must be finite and above 0, but is " + timeout);
    }
    Duration patience = Duration.ofMillis((long) Math.ceil(1e3 * timeout));
    CaseFile file =
        cases == null
            ? new CaseFile(PortAudit.cases(seed.value()), List.of())
            : CaseFile.read(cases);
    List<ReferenceCase> sent = file.cases();
    Progress progress = output.progress();
    PortAnswers answers = PortAnswers.ask(program, patience, sent, progress);
    double tolerance = float32 ? PortAudit.FLOAT32 : PortAudit.FLOAT64;
    PortAudit audit = PortAudit.of(sent, answers.values(), tolerance, progress);
    List<String> unknown =
        answers.unchecked().stream()
            .filter(each -> each.omission() == Omission.UNKNOWN)
            .map(Unchecked::key)
            .distinct()
            .toList();
    if (audit.results().isEmpty() && !unknown.isEmpty()) {
      throw new IllegalArgumentException(
          "the program's replies hold no key that the audit knows, only "
              + AuditWords.some(unknown)
              + " The keys are "
              + String.join(", ", Key.ALL.stream().map(Key::label).toList()));
    }
    KeySections keys =
        new KeySections(
            audit.results(),
            Stream.concat(file.unchecked().stream(), answers.unchecked().stream()).toList());
    List<Section> sections = new ArrayList<>();
    if (!audit.diagnoses().isEmpty()) {
      sections.add(KeySections.diagnoses(audit));
    }
    sections.add(keys.keys("Errors are in the 2-norm, over the larger of the reference and 1."));
    sections.add(
        Environment.current()
            .section(seed.value())
            .fact("Program", String.join(" ", program))
            .build());
    Verdict verdict = keys.verdict();
    long skipped = answers.values().stream().filter(Map::isEmpty).count();
    String sentence =
        keys.sentence("The port")
            + KeySections.likeness(audit)
            + (skipped == 0
                ? ""
                : " It skipped " + skipped + " of " + Numbers.count(sent.size(), "case") + ".");
    output.emit(
        new Document("Audit of a port", Verdicts.tone(verdict), sentence, sections),
        () -> AuditJson.ofKeys(null, keys, audit.diagnoses()));
    return finish(verdict, sentence, keys.tests());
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

  private void refuse(String reason, String... options) {
    for (String option : options) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new IllegalArgumentException(option + " " + reason);
      }
    }
  }
}
