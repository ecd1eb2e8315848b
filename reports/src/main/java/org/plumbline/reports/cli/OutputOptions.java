package org.plumbline.reports.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.core.Progress;
import org.plumbline.reports.document.Block;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.render.FigureRenderer;
import org.plumbline.reports.render.HtmlRenderer;
import org.plumbline.reports.render.JsonRenderer;
import org.plumbline.reports.render.MarkdownRenderer;
import org.plumbline.reports.render.TextRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The options {@code --json}, {@code --markdown}, {@code --html} and {@code --figures}, as a
 * picocli mixin, and a command's way to the console. {@link Commands} has an example.
 */
public final class OutputOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Destination
  @Option(names = "--json", paramLabel = "FILE", description = "Write the results as JSON.")
  private @Nullable Path json;

  @Destination
  @Option(names = "--markdown", paramLabel = "FILE", description = "Write the report as Markdown.")
  private @Nullable Path markdown;

  @Destination
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write the report, with its charts, as one offline page.")
  private @Nullable Path html;

  @Destination(folder = true)
  @Option(
      names = "--figures",
      paramLabel = "DIR",
      description = "Write each chart as SVG, with its data as CSV.")
  private @Nullable Path figures;

  /**
   * Prints the document on standard output and its warnings on standard error, and writes the files
   * that were asked for.
   *
   * @param results gives the JSON document, and is called only for {@code --json}: a record, a map
   *     or a Jackson object node, written as {@link JsonRenderer} describes
   */
  public void emit(Document document, Supplier<?> results) throws IOException {
    print(document);
    if (json != null) {
      AtomicFiles.write(json, out -> JsonRenderer.render(results.get(), out));
    }
    writeReports(document);
  }

  /** Does the same for a command that writes {@link #jsonFile} by itself. */
  public void emit(Document document) throws IOException {
    print(document);
    writeReports(document);
  }

  /** Refuses an option that points at a file which the command writes by itself. */
  public void reserve(Path file) {
    Path reserved = file.toAbsolutePath().normalize();
    for (Path given : Arrays.asList(json, markdown, html)) {
      if (given != null && given.toAbsolutePath().normalize().equals(reserved)) {
        throw new IllegalArgumentException(
            given + " is a file that this command writes by itself; choose another name");
      }
    }
  }

  /** Returns where {@code --json} points. */
  public Optional<Path> jsonFile() {
    return Optional.ofNullable(json);
  }

  /** Returns whether charts will be drawn, so that work done only for them can be skipped. */
  public boolean wantsCharts() {
    return html != null || figures != null;
  }

  /** Returns a new listener that shows progress on standard error. */
  public Progress progress() {
    return ConsoleProgress.on(err());
  }

  /** Returns standard output, for results. */
  public PrintWriter out() {
    return command.commandLine().getOut();
  }

  /** Returns standard error, for notes such as the expected time. */
  public PrintWriter err() {
    return command.commandLine().getErr();
  }

  /** Prints a warning at once. One that belongs in the report goes into the document instead. */
  public void warn(String message) {
    err().println("warning: " + PlainText.line(message));
  }

  /** Writes the document as a page at a place of the command's choosing. */
  public void writeHtml(Document document, Path file) throws IOException {
    AtomicFiles.write(file, out -> HtmlRenderer.render(document, out));
  }

  private void print(Document document) {
    document.blocks(Block.Warning.class).forEach(warning -> warn(warning.text()));
    out().print(TextRenderer.render(document));
    out().flush();
  }

  private void writeReports(Document document) throws IOException {
    if (markdown != null) {
      AtomicFiles.write(markdown, MarkdownRenderer.render(document));
    }
    if (html != null) {
      writeHtml(document, html);
    }
    if (figures != null) {
      Map<String, String> files = FigureRenderer.render(document);
      for (Map.Entry<String, String> file : files.entrySet()) {
        AtomicFiles.write(figures.resolve(file.getKey()), file.getValue());
      }
      if (files.isEmpty()) {
        warn("this report has no charts, so nothing was written to " + figures);
      }
    }
  }
}
