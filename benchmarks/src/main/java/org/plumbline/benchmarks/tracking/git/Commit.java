package org.plumbline.benchmarks.tracking.git;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.benchmarks.io.Excerpts;

/**
 * A git commit.
 *
 * @param hash in full
 * @param parents their full hashes, the first parent first
 */
public record Commit(String hash, List<String> parents, String author, String subject) {
  /** Returns the start of the hash. */
  public String shortHash() {
    return StringUtils.left(hash, 10);
  }

  /** Returns the start of the hash, and the subject. */
  public String label() {
    return shortHash() + " " + Excerpts.quote(subject);
  }
}
