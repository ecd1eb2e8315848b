package org.plumbline.reports.cli;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** Answers {@code --version}. {@link Commands} gives it to every command. */
final class Version implements IVersionProvider {
  /** Returns the version in the jar's manifest; loose classes have none. */
  static String number() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  @Override
  public String[] getVersion() {
    return new String[] {"plumbline " + number(), "Java " + Environment.current().jdk()};
  }
}
