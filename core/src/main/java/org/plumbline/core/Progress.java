package org.plumbline.core;

/** Hears how far a long job has come. It may be called from several threads. */
@FunctionalInterface
public interface Progress {
  /** Ignores every update. */
  Progress NONE = (task, done, total) -> {};

  /** Reports that {@code done} of the {@code total} steps of the named task are finished. */
  void update(String task, long done, long total);
}
