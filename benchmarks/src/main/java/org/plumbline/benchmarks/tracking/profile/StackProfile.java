package org.plumbline.benchmarks.tracking.profile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * What Flight Recorder sampled in one version of a benchmark.
 *
 * @param time the number of samples of each stack, whose methods run from the benchmark inward
 * @param allocation the sampled bytes of each site, as a share is all that is used of them
 */
public record StackProfile(Map<List<String>, Double> time, Map<String, Double> allocation) {
  /** Stands for the loop that JMH generates around the benchmark's method. */
  private static final String LOOP = "(JMH's loop)";

  /** Stands for time that no sample shows: garbage collection, waiting, and the JVM's own stubs. */
  static final String UNSAMPLED = "(outside Java code)";

  /** Separates a site's method from the type that it allocates. */
  static final String ALLOCATES = ": ";

  /** Sampling every millisecond gives a short fork enough samples. */
  static final String SETTINGS =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <configuration version="2.0">
        <event name="jdk.ExecutionSample">
          <setting name="enabled">true</setting>
          <setting name="period">1 ms</setting>
        </event>
        <event name="jdk.ObjectAllocationSample">
          <setting name="enabled">true</setting>
          <setting name="throttle">1000/s</setting>
          <setting name="stackTrace">true</setting>
        </event>
      </configuration>
      """;

  private static final Pattern PLATFORM =
      Pattern.compile("(java|javax|jdk|sun|com\\.sun|org\\.openjdk\\.jmh)\\..*");

  /** A hidden class's name ends in numbers that differ from run to run, and from JDK to JDK. */
  private static final Pattern ADDRESS = Pattern.compile("(\\$\\d+)?[+./]0x[^;]*");

  /** Returns a profile to which recordings can be added. */
  static StackProfile empty() {
    return new StackProfile(new HashMap<>(), new HashMap<>());
  }

  /** Tells whether a method is the JDK's or JMH's, and so not one that the user changed. */
  static boolean isPlatform(String method) {
    return method.equals(UNSAMPLED) || PLATFORM.matcher(method).matches();
  }

  double samples() {
    return time.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  void add(Path recording) throws IOException {
    Set<Long> threads = new HashSet<>();
    try (RecordingFile events = new RecordingFile(recording)) {
      while (events.hasMoreEvents()) {
        RecordedEvent event = events.readEvent();
        String kind = event.getEventType().getName();
        if (kind.equals("jdk.ExecutionSample")) {
          List<RecordedFrame> frames = measured(event);
          if (!frames.isEmpty()) {
            time.merge(names(frames), 1.0, Double::sum);
          }
        } else if (kind.equals("jdk.ObjectAllocationSample")
            // A thread's first sample weighs all that it allocated before the recording.
            && !threads.add(event.getThread().getId())) {
          addAllocation(event);
        }
      }
    }
  }

  private void addAllocation(RecordedEvent event) {
    List<RecordedFrame> frames = measured(event);
    if (!frames.isEmpty()) {
      RecordedFrame site =
          frames.stream()
              .filter(frame -> !isPlatform(name(frame)))
              .findFirst()
              .orElse(frames.get(0));
      String type = shortName(event.getClass("objectClass").getName());
      // Lines move between versions, so a site is a method and a type.
      allocation.merge(
          name(site) + ALLOCATES + type, (double) event.getLong("weight"), Double::sum);
    }
  }

  /** Returns the frames from the innermost out to JMH's loop; none for setup code and for JMH. */
  private static List<RecordedFrame> measured(RecordedEvent event) {
    RecordedStackTrace stack = event.getStackTrace();
    List<RecordedFrame> frames = stack == null ? List.of() : stack.getFrames();
    for (int k = 0; k < frames.size(); k++) {
      String name = name(frames.get(k));
      if (name.equals(LOOP)) {
        return frames.subList(0, Math.max(1, k));
      }
      if (name.contains("_jmhTest.") || name.startsWith("jdk.jfr.")) {
        return List.of();
      }
    }
    // The benchmark's own threads count, and are told by the user's code in them.
    return frames.stream().allMatch(frame -> isPlatform(name(frame))) ? List.of() : frames;
  }

  private static List<String> names(List<RecordedFrame> frames) {
    List<String> names = new ArrayList<>(frames.stream().map(StackProfile::name).toList());
    // The JVM's glue between a lambda and its caller is no method of anyone's.
    names.removeIf(name -> name.contains("$$Lambda") && frames.size() > 1);
    Collections.reverse(names);
    return names;
  }

  private static String name(RecordedFrame frame) {
    String method = frame.getMethod().getName();
    return method.endsWith("_jmhStub")
        ? LOOP
        : withoutAddress(frame.getMethod().getType().getName())
            + "."
            // The compiler numbers a class's lambdas, so a new one renames the others.
            + (method.startsWith("lambda$") ? StringUtils.stripEnd(method, "$0123456789") : method);
  }

  /** Returns a type's name as source code has it, and alike in every run. */
  static String shortName(String type) {
    return ClassUtils.getShortCanonicalName(withoutAddress(type).replace("$$", "$"));
  }

  private static String withoutAddress(String type) {
    return ADDRESS.matcher(type).replaceFirst("");
  }
}
