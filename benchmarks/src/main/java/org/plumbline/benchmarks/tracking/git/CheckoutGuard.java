package org.plumbline.benchmarks.tracking.git;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;

/**
 * Refuses a command that takes its code from the user's checkout, or from a copy installed earlier.
 * Every revision would then run the same code, and any regression would pass.
 */
final class CheckoutGuard {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)}?|(?<![^\\s=:])~(?=/)");
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s;&|<>()`])++");
  private static final Pattern INSTALLED = Pattern.compile(".*(?:site|dist)-packages.(.*)");
  private static final Pattern PROGRAM =
      Pattern.compile("(?:^|[;&|(`'\"])\\s*([\\w.+-]++)(?![=/])");
  private static final Pattern SETS_PATH = Pattern.compile("\\bPATH=");

  /** What surrounds a path in -I/usr/include, @options.txt and lib/*.jar. */
  private static final Pattern AROUND_PATH = Pattern.compile("^(?:-\\w*|@)(?=/)|(?<=/)[^/]*[*?].*");

  private static final Pattern DATA =
      Pattern.compile(
          "(?i).*\\.(csv|tsv|txt|md|log|dat|jsonl|ndjson|parquet|arrow|feather|avro|npy|npz|h5|hdf5"
              + "|mat|db|sqlite|fasta|fastq|png|jpe?g|wav|mp[34]|pdf)(\\.(gz|bz2|xz|zst))?");

  /** Data, unless it is under version control: then it may be a project that names the code. */
  private static final Pattern DATA_OR_PROJECT = Pattern.compile("(?i).*\\.(json|xml)(\\.gz)?");

  private static final String SAME_CODE = ", so every revision would run the same code. ";

  /** Where languages other than Python look for code. A command uses these without naming them. */
  private static final List<String> CODE_PATHS =
      List.of("CLASSPATH", "LD_LIBRARY_PATH", "NODE_PATH", "PERL5LIB", "RUBYLIB");

  private final Repository repository;
  private final ProcessRunner runner;
  private final List<Path> imported = new ArrayList<>();
  private final long started = System.currentTimeMillis();

  CheckoutGuard(Repository repository, ProcessRunner runner) {
    this.repository = repository;
    this.runner = runner;
  }

  /** Checks the paths and programs that a command names. A build may keep a cache there. */
  void checkPaths(BuildRecipe recipe, Path folder) throws IOException, InterruptedException {
    for (Path path : paths(recipe.build(), folder)) {
      if (isInCheckout(path) && repository.tracks(path)) {
        throw named("--build", path);
      }
    }
    List<Path> results = paths(recipe.results() == null ? "" : recipe.results().place(), folder);
    String command = StringUtils.defaultString(recipe.command());
    for (String name : CODE_PATHS) {
      command += command.isEmpty() || command.contains(name + "=") ? "" : " \"$" + name + "\"";
    }
    for (Path path : paths(command, folder)) {
      if (isInCheckout(path) && !results.contains(path) && !isData(path)) {
        throw named("--run", path);
      }
    }
  }

  /** Tells whether a file is data, or a folder holds nothing else. Revisions may share data. */
  private boolean isData(Path path) throws IOException, InterruptedException {
    boolean tracked = repository.tracks(path);
    try (Stream<Path> files = Files.walk(path)) {
      return files
          .filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
          .map(Path::toString)
          .allMatch(
              name ->
                  DATA.matcher(name).matches()
                      || (!tracked && DATA_OR_PROJECT.matcher(name).matches()));
    }
  }

  /** Checks that the PATH gives no earlier copy of a program that the built revision holds. */
  void checkPrograms(String command, Path folder) throws IOException {
    if (SETS_PATH.matcher(command).find()) {
      return;
    }
    for (MatchResult word : PROGRAM.matcher(command).results().toList()) {
      Path installed = find(word.group(1), searchPath(folder)).orElse(null);
      if (installed == null
          || !Files.isRegularFile(installed)
          || isTemporary(installed)
          || installed.toFile().lastModified() >= started) {
        continue;
      }
      List<Path> namesakes;
      try (Stream<Path> files = Files.walk(folder)) {
        namesakes = files.filter(file -> file.endsWith(word.group(1))).toList();
      }
      for (Path own : namesakes) {
        if (Files.isRegularFile(own)
            && Files.isExecutable(own)
            && !isInEnvironment(own, folder)
            && Files.mismatch(own, installed) >= 0) {
          throw new IllegalArgumentException(
              "--run starts "
                  + installed
                  + " instead of the revision's own program"
                  + SAME_CODE
                  + "Write ./"
                  + folder.relativize(own));
        }
      }
    }
  }

  /**
   * Runs the command once, to learn what Python imports for it. Given a prefix for its cache,
   * Python compiles each source that it imports into a tree there, under the source's own path.
   */
  void traceImports(ProcessBuilder command, double timeout)
      throws IOException, InterruptedException {
    Path cache = Files.createDirectory(runner.file("python-cache"));
    command.environment().put("PYTHONPYCACHEPREFIX", cache.toString());
    command.environment().remove("PYTHONDONTWRITEBYTECODE");
    runner.run(command, timeout);
    for (File compiled : FileUtils.listFiles(cache.toFile(), new String[] {"pyc"}, true)) {
      String name = StringUtils.substringBefore(compiled.getName(), ".") + ".py";
      Path source = cache.relativize(compiled.toPath().resolveSibling(name));
      source = requireNonNull(cache.getRoot()).resolve(source);
      if (Files.exists(source)) {
        imported.add(source.toRealPath());
      }
    }
  }

  /** Checks that Python's sources are those of the revision that has just been built. */
  void checkImports(Path folder) throws IOException, InterruptedException {
    for (Path source : imported) {
      if ((isInCheckout(source) && repository.tracks(source))
          || differsFromRevision(source, folder)) {
        throw new IllegalArgumentException(
            "Python imports "
                + source
                + " instead of the revision's own file"
                + SAME_CODE
                + "Start --run with PYTHONPATH=. or PYTHONPATH=src, or give --build 'pip install .'");
      }
    }
  }

  private boolean differsFromRevision(Path source, Path folder) throws IOException {
    Matcher installed = INSTALLED.matcher(source.toString());
    if (!installed.matches() || isTemporary(source) || !Files.exists(source)) {
      return false;
    }
    for (Path packages : List.of(folder, folder.resolve("src"))) {
      Path own = packages.resolve(installed.group(1));
      if (Files.isRegularFile(own) && Files.mismatch(own, source) >= 0) {
        return true;
      }
    }
    return false;
  }

  private boolean isInCheckout(Path path) throws IOException {
    Path checkout = repository.checkout().orElse(null);
    return checkout != null
        && path.startsWith(checkout)
        && !isTemporary(path)
        && !isInEnvironment(path, checkout);
  }

  /** A virtual environment is a tool, wherever it lies. */
  private static boolean isInEnvironment(Path path, Path top) {
    return Stream.iterate(path, each -> !each.equals(top), Path::getParent)
        .flatMap(each -> Stream.of(each.resolve("pyvenv.cfg"), each.resolve("conda-meta")))
        .anyMatch(Files::exists);
  }

  private boolean isTemporary(Path path) throws IOException {
    return path.startsWith(runner.file("").toRealPath());
  }

  /** Returns the real paths of a command's words, as files or as programs on the PATH. */
  private static List<Path> paths(@Nullable String command, Path folder) throws IOException {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.put("PWD", folder.toString());
    List<File> places = new ArrayList<>(List.of(folder.toFile()));
    places.addAll(searchPath(folder));
    List<Path> paths = new ArrayList<>();
    for (MatchResult word : WORD.matcher(StringUtils.defaultString(command)).results().toList()) {
      String text =
          VARIABLE
              .matcher(word.group().replaceAll("[\"']", ""))
              .replaceAll(
                  name ->
                      Matcher.quoteReplacement(
                          variables.getOrDefault(Objects.toString(name.group(1), "HOME"), "")));
      // A quoted word may be one path with spaces, or a command for a harness such as hyperfine.
      for (String part :
          ArrayUtils.add(StringUtils.split(text, " =," + File.pathSeparator), text)) {
        List<File> searched = part.contains("/") ? places.subList(0, 1) : places;
        String name =
            DATA.matcher(part).matches() ? part : AROUND_PATH.matcher(part).replaceAll("");
        find(name, searched).ifPresent(paths::add);
      }
    }
    return paths;
  }

  private static List<File> searchPath(Path folder) {
    return Stream.of(
            StringUtils.split(System.getenv().getOrDefault("PATH", ""), File.pathSeparator))
        .map(entry -> resolve(folder.toFile(), entry))
        .toList();
  }

  /** Returns the real path of a name in the first place that has it. */
  private static Optional<Path> find(String name, List<File> places) throws IOException {
    Optional<File> file =
        places.stream().map(place -> resolve(place, name)).filter(File::exists).findFirst();
    return file.isPresent() ? Optional.of(file.get().toPath().toRealPath()) : Optional.empty();
  }

  private static File resolve(File folder, String name) {
    return new File(name).isAbsolute() ? new File(name) : new File(folder, name);
  }

  private static IllegalArgumentException named(String option, Path path) {
    return new IllegalArgumentException(
        option
            + " uses "
            + path
            + ", which is in your checkout"
            + SAME_CODE
            + "Name the revision's files by relative paths, and move what all revisions share out of the checkout");
  }
}
