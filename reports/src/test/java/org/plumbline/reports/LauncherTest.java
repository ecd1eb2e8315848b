package org.plumbline.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.reports.cli.CommandRun;

/** Runs the launcher in a small checkout, with scripts in place of Java and Maven. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherTest {
  private static final String BUILD =
      "echo built | tee -a builds; mkdir -p reports/target; echo jar > reports/target/plumbline.jar";

  @TempDir Path folder;
  private Path checkout;
  private Path jar;
  private int runs;
  private List<String> shell = List.of("sh", "link");
  private String options = "-Xmx1g -Da=*";

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.toRealPath().resolve("my checkout");
    jar = checkout.resolve("reports/target/plumbline.jar");
    Files.createDirectories(checkout.resolve("reports/src/main"));
    for (String file : List.of("pom.xml", "reports/pom.xml", "reports/src/main/A.java")) {
      Files.createFile(checkout.resolve(file));
    }
    Files.copy(Checkout.root().resolve("plumbline"), checkout.resolve("plumbline"));
    Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("plumbline"));
    javaOfVersion("17.0.15+6");
    tool("javac", "");
    tool("mvn", BUILD);
  }

  @Test
  void buildsOnceAndPassesArgumentsAsTheyAre() throws Exception {
    CommandRun first = run("fit", "my table.csv", "*", "");
    assertThat(first.out())
        .endsWith(
            "|--add-modules=jdk.incubator.vector|-Xmx1g|-Da=*|-jar|"
                + jar
                + "|fit|my table.csv|*||");
    assertThat(first.err()).contains("built");
    assertThat(first.status()).isEqualTo(3);
    assertThat(run("fit").err()).isEmpty();
  }

  @Test
  void buildsAgainAfterASourceChanged() throws Exception {
    run();
    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
    assertThat(run().err()).contains("built");
  }

  @Test
  void twoAtOnceShareOneBuild() throws Exception {
    tool("mvn", "sleep 0.3; " + BUILD);
    Process first = start();
    Process second = start();
    assertThat(List.of(first.waitFor(), second.waitFor())).containsOnly(3);
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);
  }

  @Test
  void aKilledBuildLeavesNeitherItsLockNorItsJarInUse() throws Exception {
    tool("mvn", BUILD + "; kill -9 $(cat .plumbline-build.lock)");
    run();
    tool("mvn", BUILD);
    assertThat(run().assertStatus(3).err()).contains("built");
  }

  @Test
  void aFailedBuildIsNeverRun() throws Exception {
    tool("mvn", BUILD + "; exit 1");
    run().assertRefused("the build failed");
    assertThat(jar).doesNotExist();
  }

  @Test
  void namesAnOldOrMissingJava() throws Exception {
    for (String version : List.of("1.8.0_402-b06", "11.0.2+9")) {
      javaOfVersion(version);
      run().assertRefused(version, "17 or newer");
    }
    Files.delete(folder.resolve("my jdk/bin/java"));
    run().assertRefused("JAVA_HOME", "my jdk");
  }

  @Test
  void aJvmThatCannotStartIsNoFaultFound() throws Exception {
    run("compare");
    Files.createFile(folder.resolve("no memory"));
    run("compare").assertRefused("could not start", "no room for the heap");
    run("audit").assertRefused("could not start");
  }

  @Test
  void anArchiveDoesNotVouchForAJvmUnderOtherLimits() throws Exception {
    options = "";
    run("compare").assertStatus(3);
    Files.createFile(folder.resolve("no memory"));
    shell = List.of("sh", "-c", "ulimit -d 4000000 && exec sh link \"$@\"", "sh");
    run("compare").assertRefused("could not start");
  }

  @Test
  void anArchiveDoesNotVouchForAnotherJarWithTheSameDate() throws Exception {
    run("compare");
    Path jar = checkout.resolve("reports/target/plumbline.jar");
    FileTime date = Files.getLastModifiedTime(jar);
    Files.setLastModifiedTime(Files.writeString(jar, "the next release"), date);
    run("compare");
    assertThat(Files.readAllLines(folder.resolve("dumps"))).hasSize(2);
  }

  @Test
  void needsNoLinks() throws Exception {
    tool("ln", "exit 1");
    assertThat(run().assertStatus(3).err()).contains("built");
  }

  @Test
  void aLockThatCannotBeMadeEndsTheWait() throws Exception {
    tool("sleep", "");
    Files.createDirectory(checkout.resolve(".plumbline-build.lock"));
    run().assertRefused("cannot be written");
  }

  @Test
  void theClassDataArchiveIsMadeOnceAndAgainWhenDamaged() throws Exception {
    String first = run("compare").out();
    assertThat(first).startsWith("-XX:SharedArchiveFile=");
    Path archive = Path.of(first.substring(first.indexOf('=') + 1, first.indexOf('|')));
    run("check");
    assertThat(Files.readAllLines(folder.resolve("dumps"))).hasSize(1);
    Files.writeString(archive, "cla");
    assertThat(run("compare").out()).isEqualTo(first);
    assertThat(archive).hasContent("classes");
  }

  @Test
  void anArchiveThatCannotBeMadeChangesNothingElse() throws Exception {
    Files.createFile(folder.resolve("no archive"));
    run("compare");
    CommandRun second = run("compare").assertStatus(3);
    assertThat(second.out()).doesNotContain("SharedArchiveFile").endsWith("|compare|");
    assertThat(second.err()).isEmpty();
    assertThat(Files.readAllLines(folder.resolve("dumps"))).hasSize(1);
  }

  private void javaOfVersion(String version) throws IOException {
    tool(
        "java",
        """
        [ "$1" != -fullversion ] || { echo 'openjdk full version "VERSION"' >&2; exit; }
        [ ! -e 'no memory' ] || { echo 'no room for the heap'; exit 1; }
        case "$*" in
          *--dry-run* | *Rehearsal*) ;;
          -Xshare:dump*) echo >>dumps; [ ! -e 'no archive' ] && echo classes >"${3#*=}" ;;
          *) printf '%s|' "$@"; exit 3 ;;
        esac
        """
            .replace("VERSION", version));
  }

  private void tool(String name, String script) throws IOException {
    Path file = Files.createDirectories(folder.resolve("my jdk/bin")).resolve(name);
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private Process start(String... args) throws IOException {
    List<String> command = new ArrayList<>(shell);
    command.addAll(List.of(args));
    ProcessBuilder launcher = new ProcessBuilder(command).directory(folder.toFile());
    Path jdk = folder.resolve("my jdk");
    launcher
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                jdk.toString(),
                "PATH",
                jdk + "/bin:" + System.getenv("PATH"),
                "PLUMBLINE_OPTS",
                options));
    runs++;
    return launcher
        .redirectOutput(output("out").toFile())
        .redirectError(output("err").toFile())
        .start();
  }

  private CommandRun run(String... args) throws IOException, InterruptedException {
    int status = start(args).waitFor();
    return new CommandRun(status, Files.readString(output("out")), Files.readString(output("err")));
  }

  private Path output(String stream) {
    return folder.resolve(stream + runs);
  }
}
