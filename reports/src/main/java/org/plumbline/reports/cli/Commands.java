package org.plumbline.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Runs a picocli command in this process, under the conventions that all of them share.
 *
 * <pre>
 * &#64;Command(name = "demo", description = "Shows the parts.",
 *     footer = {"%nExample:", "  plumbline demo --html demo.html"})
 * public final class DemoCommand implements Callable&lt;Integer&gt; {
 *   &#64;Mixin private OutputOptions output;
 *   &#64;Mixin private SeedOption seed;
 *
 *   public Integer call() throws IOException {
 *     Result result = work(seed.value(), output.progress());
 *     output.emit(DemoReport.document(result), () -&gt; result);
 *     return ExitStatus.OK;
 *   }
 * }
 * </pre>
 *
 * <p>To refuse input, throw IllegalArgumentException, IOException or UncheckedIOException with a
 * message that names the file, the place and the cause: it is printed once, with no stack trace,
 * and the status is 2. A missing or forbidden file is put into words here, so just let it throw.
 * Every command gets {@code --help} and {@code --version}, enums match in any case, an argument
 * that starts with {@code @} is taken as it is, all that follows a {@code PROGRAM} belongs to it,
 * and each {@link Destination} is checked before the command starts. Print through {@link
 * OutputOptions} or {@code spec.commandLine().getOut()}, never System.out.
 */
public final class Commands {
  /** A command that only holds others. */
  public interface CommandGroup {
    /** Returns their classes, in the order of the help. */
    List<Class<?>> commands();
  }

  private Commands() {}

  /** Runs the command on standard output and error, in UTF-8, and returns its exit status. */
  public static int run(Object command, String... args) {
    return run(
        command,
        new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        args);
  }

  /** Runs the command (an instance or a class) on the given writers and returns its exit status. */
  public static int run(Object command, Writer out, Writer err, String... args) {
    PrintWriter results = out instanceof PrintWriter given ? given : new PrintWriter(out, true);
    PrintWriter messages = new PrintWriter(err, true);
    try {
      CommandLine line = new CommandLine(command);
      if (command instanceof CommandGroup group) {
        needed(group.commands(), args).forEach(line::addSubcommand);
      }
      applyConventions(line.getCommandSpec());
      line.setOut(results)
          .setErr(messages)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setUsageHelpWidth(100)
          .setUsageHelpLongOptionsMaxWidth(28);
      int status = execute(line.parseArgs(args));
      if (results.checkError()) {
        messages.println("plumbline: standard output was closed, or its disk is full");
        return ExitStatus.BAD_INPUT;
      }
      return status;
    } catch (ParameterException e) {
      messages.println("plumbline: " + usageMessage(e));
      return ExitStatus.BAD_INPUT;
    } catch (RuntimeException | Error e) {
      Failures.report(e, messages);
      return ExitStatus.BAD_INPUT;
    } finally {
      messages.flush();
      results.flush();
    }
  }

  private static int execute(ParseResult parsed) {
    Integer helped = CommandLine.executeHelpRequest(parsed);
    if (helped != null) {
      return helped;
    }
    Destinations.check(parsed);
    return new CommandLine.RunLast().execute(parsed);
  }

  /** Reading the options of every command takes longer than many a command's own work. */
  private static List<Class<?>> needed(List<Class<?>> all, String[] args) {
    for (Class<?> each : all) {
      if (args.length > 0
          && each != CompletionCommand.class
          && each.getAnnotation(CommandLine.Command.class).name().equals(args[0])) {
        return List.of(each);
      }
    }
    return all;
  }

  private static void applyConventions(CommandSpec spec) {
    spec.parser()
        .stopAtPositional(
            spec.positionalParameters().stream()
                .anyMatch(p -> p.paramLabel().startsWith("PROGRAM")));
    if (spec.findOption("--help") == null) {
      spec.mixinStandardHelpOptions(true);
    }
    spec.versionProvider(new Version());
    spec.subcommands().values().forEach(sub -> applyConventions(sub.getCommandSpec()));
  }

  private static String usageMessage(ParameterException e) {
    String message =
        String.valueOf(e.getMessage()).replaceFirst("^Error: ", "").replaceFirst("\\.$", "");
    if (e instanceof UnmatchedArgumentException unmatched) {
      List<String> suggestions = unmatched.getSuggestions();
      if (!suggestions.isEmpty()) {
        message += " (did you mean " + suggestions.get(0) + "?)";
      }
    }
    return message + ". See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
  }
}
