package org.plumbline.reports;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the repository's root, from which an IDE runs tests while Maven runs them in a module. */
public final class Checkout {
  private Checkout() {}

  /** Returns the root. */
  public static Path root() {
    Path here = Path.of("").toAbsolutePath();
    return Files.isDirectory(here.resolve("reports")) ? here : here.getParent();
  }
}
