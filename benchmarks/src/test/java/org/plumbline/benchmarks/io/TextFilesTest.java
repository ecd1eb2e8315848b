package org.plumbline.benchmarks.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  private static final String TEXT = "größe,µs\n1,2\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), '\ufeff' + TEXT, Charset.forName(encoding));
    assertThat(read(file)).isEqualTo(TEXT);
  }

  @Test
  void withoutAMarkTheTextIsUtf8() throws IOException {
    assertThat(read(Files.writeString(folder.resolve("a"), TEXT))).isEqualTo(TEXT);
    assertThat(read(Files.writeString(folder.resolve("b"), ""))).isEmpty();
  }

  @Test
  void anotherEncodingIsRefusedByName() throws IOException {
    Path file = Files.writeString(folder.resolve("latin.csv"), TEXT, ISO_8859_1);
    assertThatThrownBy(() -> read(file)).hasMessage(file + " is not UTF-8 text; save it as UTF-8");
  }

  @Test
  void aFolderIsRefusedByName() {
    assertThatThrownBy(() -> read(folder)).hasMessage(folder + " is a folder, not a file");
  }

  @Test
  void refusesAFilePastTheLimit() throws IOException {
    Path file = Files.write(folder.resolve("large"), new byte[(1 << 20) + 1]);
    assertThatThrownBy(() -> read(file)).hasMessage(file + " is larger than 1 MiB");
  }

  private static String read(Path file) throws IOException {
    return TextFiles.read(file, 1 << 20);
  }
}
