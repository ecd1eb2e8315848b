package org.plumbline.benchmarks.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @TempDir Path folder;

  @Test
  void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("model.json"), "old");
    AtomicFiles.Content failing =
        out -> {
          out.append("half").flush();
          throw new IOException("No space left on device");
        };
    assertThatIOException()
        .isThrownBy(() -> AtomicFiles.write(file, failing))
        .withMessageContainingAll("model.json", "No space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("model.json");
  }

  @Test
  void aFailureThatALibraryWrappedNamesTheFileToo() {
    AtomicFiles.Content failing =
        out -> {
          throw new IllegalStateException(new IOException("No space left on device"));
        };
    assertThatIOException()
        .isThrownBy(() -> AtomicFiles.write(folder.resolve("page.html"), failing))
        .withMessageContainingAll("page.html", "No space left");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void keepsLinksAndPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("model.json"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    AtomicFiles.write(link, "σ");
    assertThat(link).isSymbolicLink();
    assertThat(Files.readString(file)).isEqualTo("σ");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }
}
