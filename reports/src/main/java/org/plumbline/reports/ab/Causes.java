package org.plumbline.reports.ab;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.ab.AbRun;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.profile.Explanation;
import org.plumbline.benchmarks.tracking.profile.FlightProfiler;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.core.Progress;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.tracking.BenchmarkLabels;
import org.plumbline.reports.tracking.ComparisonReport;

/** Why the regressed benchmarks are slower, as sections and JSON. */
final class Causes {
  /** One cause often slows many benchmarks, and each profile takes four forks. */
  private static final int MOST_PROFILED = 10;

  private final Map<BenchmarkId, Change> regressed = new LinkedHashMap<>();
  private final Map<BenchmarkId, Explanation> explanations = new HashMap<>();
  private final Map<BenchmarkId, String> obstacles = new HashMap<>();

  /** Profiles the worst regressions, until it is interrupted. */
  void find(AbRun run, AbResult result, FlightProfiler profiler, Progress progress)
      throws IOException {
    result.comparison().changes().stream()
        .filter(change -> change.verdict() == BenchmarkVerdict.REGRESSED)
        .forEach(change -> regressed.putIfAbsent(change.id(), change));
    List<BenchmarkId> worst = regressed.keySet().stream().limit(MOST_PROFILED).toList();
    for (BenchmarkId id : worst) {
      progress.update("Profiling regressions", worst.indexOf(id), worst.size());
      try {
        explanations.put(id, profiler.explain(run.sourceOf(id), id, result));
      } catch (FlightProfiler.NoProfileException e) {
        obstacles.put(id, String.valueOf(e.getMessage()));
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  List<Section> sections(ComparisonReport names) {
    List<Section> sections = new ArrayList<>();
    regressed.forEach(
        (id, change) -> {
          String name = names.label(change);
          Section.Builder section = Section.builder("Why " + name + " regressed");
          if (explanations.containsKey(id)) {
            sections.add(explain(section, name, explanations.get(id)));
          } else if (obstacles.containsKey(id)) {
            sections.add(
                section.paragraph("It could not be profiled: " + obstacles.get(id) + ".").build());
          }
        });
    return sections;
  }

  void addJson(Change change, ObjectNode row) {
    if (change.verdict() != BenchmarkVerdict.REGRESSED) {
      return;
    }
    ArrayNode causes = row.putArray("causes");
    Explanation why = explanations.get(change.id());
    if (why != null) {
      for (Explanation.MethodGain cause : why.causes()) {
        causes
            .addObject()
            .put("method", cause.method())
            .put("oldNanos", cause.oldNanos())
            .put("newNanos", cause.newNanos())
            .put("within", cause.within());
      }
      ArrayNode sites = row.put("causeStandsOut", why.standsOut()).putArray("allocationSites");
      for (Explanation.SiteGain site : why.sites()) {
        sites
            .addObject()
            .put("site", site.site())
            .put("oldBytes", site.oldBytes())
            .put("newBytes", site.newBytes());
      }
    }
  }

  private static Section explain(Section.Builder section, String name, Explanation why) {
    if (!why.standsOut()) {
      section.paragraph(
          "No method stands out. Look for a cause that they share, such as garbage collection, a lock, the layout of memory or a JVM flag.");
    }
    if (!why.causes().isEmpty()) {
      Table.Builder methods = gains("Method").text("Mostly in");
      for (Explanation.MethodGain cause : why.causes()) {
        List<String> row = gain(cause.method(), cause.oldNanos(), cause.newNanos(), "ns/op");
        row.add(cause.within().equals(cause.method()) ? "itself" : withoutPackage(cause.within()));
        methods.row(row);
      }
      section.add(methods.build());
    }
    if (!why.sites().isEmpty()) {
      Table.Builder sites = gains("Allocation site");
      why.sites()
          .forEach(site -> sites.row(gain(site.site(), site.oldBytes(), site.newBytes(), "B/op")));
      section.add(sites.build());
    }
    return section.add(flames(name, why)).build();
  }

  private static Table.Builder gains(String subject) {
    return Table.builder().text(subject).numbers("Gain", "Old", "New");
  }

  private static List<String> gain(String name, double before, double after, String unit) {
    return new ArrayList<>(
        List.of(
            name,
            "+" + BenchmarkLabels.score(after - before, unit),
            before == 0 ? "0" : BenchmarkLabels.score(before, unit),
            BenchmarkLabels.score(after, unit)));
  }

  private static FlameGraph flames(String name, Explanation why) {
    List<FlameGraph.Stack> stacks =
        Stream.concat(why.before().keySet().stream(), why.after().keySet().stream())
            .distinct()
            .sorted(Comparator.comparing(Object::toString))
            .map(
                stack ->
                    new FlameGraph.Stack(
                        stack.stream().map(Causes::withoutPackage).toList(),
                        why.before().getOrDefault(stack, 0.0),
                        why.after().getOrDefault(stack, 0.0)))
            .toList();
    return new FlameGraph(
        "Flame graph of " + name,
        "Each method stands on its caller. Its width is its new time with all that it calls, and its colour is the change in its own time.",
        "nanoseconds an operation",
        stacks);
  }

  private static String withoutPackage(String method) {
    return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1);
  }
}
