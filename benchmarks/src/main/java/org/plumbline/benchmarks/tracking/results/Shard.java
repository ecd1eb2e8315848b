package org.plumbline.benchmarks.tracking.results;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Part {@code index}, from 1, of a suite that is split into {@code count}. */
public record Shard(int index, int count) {
  /** The whole suite. */
  public static final Shard WHOLE = new Shard(1, 1);

  private static final Pattern TEXT = Pattern.compile("\\s*(\\d{1,6})\\s*/\\s*(\\d{1,6})\\s*");
  private static final Pattern FILE = Pattern.compile("shard-(\\d{1,6})-of-(\\d{1,6})\\.json");

  /** Checks that the part exists. */
  public Shard {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException(
          "the shard " + index + "/" + count + " does not exist: I/N needs I from 1 to N");
    }
  }

  /** Reads {@code I/N}. */
  public static Shard parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("the shard \"" + text + "\" is not I/N, such as 2/8");
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  /** Returns the name under which a folder is checked to hold every part. */
  public String fileName() {
    return "shard-" + index + "-of-" + count + ".json";
  }

  /** A part lost from both sides would otherwise pass unseen. */
  static void requireAll(Path folder, List<Path> files) {
    Set<String> names = new HashSet<>();
    Set<Integer> counts = new HashSet<>();
    for (Path file : files) {
      Matcher name = FILE.matcher(String.valueOf(file.getFileName()));
      if (name.matches()) {
        names.add(name.group());
        counts.add(Integer.parseInt(name.group(2)));
      }
    }
    if (counts.size() > 1) {
      throw new IllegalArgumentException(
          folder + " mixes the shards of runs that were split differently; remove the stale ones");
    }
    for (int count : counts) {
      for (int index = 1; index <= count; index++) {
        String name = new Shard(index, count).fileName();
        if (!names.contains(name)) {
          throw new IllegalArgumentException(folder + " lacks " + name + "; did that job fail?");
        }
      }
    }
  }
}
