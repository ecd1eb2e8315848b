package org.plumbline.reports.race;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.core.optimize.Optimizer;

/** The optimizers and problems that users' jars offer through ServiceLoader. */
final class Plugins implements AutoCloseable {
  private static final String LOADER_NAME = "plumbline-plugins";

  private final List<Path> jars;
  private final URLClassLoader loader;

  /** The jars share one class loader, so one of them may be a library that another needs. */
  Plugins(List<Path> jars) throws IOException {
    this.jars = List.copyOf(jars);
    URL[] places = new URL[jars.size()];
    for (int i = 0; i < places.length; i++) {
      requireJar(jars.get(i));
      places[i] = jars.get(i).toUri().toURL();
    }
    loader = new URLClassLoader(LOADER_NAME, places, Plugins.class.getClassLoader());
  }

  List<Optimizer> optimizers(List<Optimizer> builtIn) {
    return load(Optimizer.class, Optimizer::name, builtIn);
  }

  List<RaceProblem> problems(List<RaceProblem> builtIn) {
    return load(RaceProblem.class, RaceProblem::name, builtIn);
  }

  /** Returns the refusal of these jars, for the given cause. */
  IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(
        String.join(", ", jars.stream().map(Path::toString).toList()) + ": " + cause);
  }

  /** Returns the refusal of these jars if their code was running when the failure came. */
  Optional<IllegalArgumentException> blame(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .flatMap(cause -> Stream.of(cause.getStackTrace()))
        .filter(frame -> LOADER_NAME.equals(frame.getClassLoaderName()))
        .findFirst()
        .map(
            frame ->
                refusal(frame.getClassName() + "." + frame.getMethodName() + " threw " + failure));
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private <T> List<T> load(Class<T> service, Function<T, String> nameOf, List<T> builtIn) {
    List<T> found = new ArrayList<>();
    try {
      ServiceLoader.load(service, loader).forEach(found::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw refusal(e.getMessage() + (e.getCause() == null ? "" : " (" + e.getCause() + ")"));
    }
    Set<String> names = new HashSet<>();
    for (T each : Stream.concat(builtIn.stream(), found.stream()).toList()) {
      String name = nameOf.apply(each);
      if (name == null || name.isBlank() || !names.add(name.toLowerCase(Locale.ROOT))) {
        throw refusal(each.getClass().getName() + " needs a name of its own, not '" + name + "'");
      }
    }
    return found;
  }

  private static void requireJar(Path jar) throws IOException {
    if (!Files.exists(jar)) {
      throw new NoSuchFileException(jar.toString());
    }
    if (!Files.isDirectory(jar)) {
      try {
        new JarFile(jar.toFile()).close();
      } catch (ZipException e) {
        throw new IOException(jar + ": not a jar file (" + e.getMessage() + ")", e);
      }
    }
  }
}
