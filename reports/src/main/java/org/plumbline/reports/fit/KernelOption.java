package org.plumbline.reports.fit;

import java.util.Optional;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.document.Constants;
import picocli.CommandLine.Option;

/** The {@code --kernel} option of a command that can choose a kernel from its amount of work. */
final class KernelOption {
  enum Choice {
    AUTO,
    SCALAR,
    VECTOR
  }

  @Option(
      names = "--kernel",
      paramLabel = "NAME",
      description = "scalar, vector, or auto (default), which takes the scalar one for short jobs.")
  private Choice choice = Choice.AUTO;

  Optional<KernelKind> forced() {
    return choice == Choice.AUTO
        ? Optional.empty()
        : Optional.of(KernelKind.valueOf(choice.name()));
  }

  static String describe(KernelKind kernel) {
    return Constants.word(kernel) + (kernel.lanes() > 1 ? ", " + kernel.lanes() + " lanes" : "");
  }
}
