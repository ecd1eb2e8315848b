package org.plumbline.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the Java in README.md and docs/. A snippet holds statements, or methods and classes. It
 * may have import lines, and may use what earlier snippets of its page declare.
 */
class SnippetsTest {
  private static final Pattern SNIPPET =
      Pattern.compile("^ *```java\\n(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern IMPORT = Pattern.compile("^ *import [^;]+;", Pattern.MULTILINE);
  private static final Pattern MEMBER =
      Pattern.compile("^(@\\w+|(public|private|static|void) )", Pattern.MULTILINE);
  private static final List<String> USUAL_PACKAGES =
      List.of(
          "java.io",
          "java.nio.file",
          "java.util",
          "java.util.function",
          "java.util.stream",
          "org.junit.jupiter.api",
          "org.apache.commons.rng");

  @TempDir Path classes;

  @Test
  void everySnippetCompiles() throws IOException {
    Path root = Checkout.root();
    List<JavaFileObject> pages = new ArrayList<>();
    try (Stream<Path> top = Files.list(root);
        Stream<Path> manual = Files.walk(root.resolve("docs"))) {
      for (Path page :
          Stream.concat(top, manual).filter(p -> p.toString().endsWith(".md")).toList()) {
        pages.add(source(root.relativize(page).toString(), Files.readString(page)));
      }
    }
    assertThat(errors(pages)).isEmpty();
  }

  @Test
  void aBrokenSnippetIsFoundOnItsLine() throws IOException {
    String page =
        "```java\nlong seed = 1;\n```\nText.\n```java\nSeeds.stream(seed);\nSeeds.river(seed);\n```\n";
    assertThat(errors(List.of(source("page.md", page))))
        .singleElement()
        .asString()
        .contains("page.md:7", "river");
  }

  /** Each snippet keeps its line numbers, and lies inside the scope of the one before. */
  private static JavaFileObject source(String name, String markdown) throws IOException {
    StringBuilder imports = new StringBuilder(usualImports());
    StringBuilder body = new StringBuilder();
    StringBuilder closing = new StringBuilder();
    Matcher snippet = SNIPPET.matcher(markdown);
    for (int end = 0; snippet.find(); end = snippet.end(1)) {
      body.append(markdown.substring(end, snippet.start(1)).replaceAll("[^\\n]", ""));
      IMPORT.matcher(snippet.group(1)).results().forEach(line -> imports.append(line.group()));
      String code = IMPORT.matcher(snippet.group(1)).replaceAll("");
      body.append("new Object() {")
          .append(
              MEMBER.matcher(code).find()
                  ? code + "void run() throws Exception {"
                  : "void run() throws Exception {" + code);
      closing.append("}};");
    }
    String type = "Page_" + name.replaceAll("\\W", "_");
    String text = imports + "class " + type + " { void run() {" + body + closing + "}}";
    return new SimpleJavaFileObject(URI.create("page:///" + type), JavaFileObject.Kind.SOURCE) {
      @Override
      public String getName() {
        return name;
      }

      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  private static String usualImports() throws IOException {
    List<String> packages = new ArrayList<>(USUAL_PACKAGES);
    for (String module : List.of("core", "verification", "benchmarks")) {
      Path sources = Checkout.root().resolve(module).resolve("src/main/java");
      try (Stream<Path> files = Files.walk(sources)) {
        files
            .filter(Files::isRegularFile)
            .map(file -> sources.relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."))
            .filter(name -> !name.contains(".internal"))
            .forEach(packages::add);
      }
    }
    return packages.stream()
        .distinct()
        .map(name -> "import " + name + ".*;")
        .collect(Collectors.joining());
  }

  private List<String> errors(List<JavaFileObject> pages) {
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = List.of("-proc:none", "-d", classes.toString());
    ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, pages).call();
    return found.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .map(
            each ->
                each.getSource().getName()
                    + ":"
                    + each.getLineNumber()
                    + ": "
                    + each.getMessage(Locale.ROOT))
        .toList();
  }
}
