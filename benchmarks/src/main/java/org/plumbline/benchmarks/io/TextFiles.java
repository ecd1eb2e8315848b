package org.plumbline.benchmarks.io;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;

/**
 * The one place where a user's bytes become text: UTF-8, or the UTF-16 that a byte-order mark
 * announces. Anything else is refused, and every failure names its source.
 */
public final class TextFiles {
  private TextFiles() {}

  /** Returns a file's whole text, and refuses one of more than so many bytes. */
  public static String read(Path file, int mostBytes) throws IOException {
    if (Files.size(file) <= mostBytes) {
      // A pipe has no size, so the read is bounded too.
      try (InputStream in = bytes(file)) {
        byte[] bytes = in.readNBytes(mostBytes + 1);
        if (bytes.length <= mostBytes) {
          return IOUtils.toString(open(file.toString(), new ByteArrayInputStream(bytes)));
        }
      }
    }
    throw new IllegalArgumentException(file + " is larger than " + (mostBytes >> 20) + " MiB");
  }

  /** Opens a file, which may be a pipe. */
  public static BufferedReader open(Path file) throws IOException {
    return open(file.toString(), bytes(file));
  }

  private static InputStream bytes(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a file");
    }
    return Files.newInputStream(file);
  }

  /** Opens a stream, which {@code source} names in messages. */
  public static BufferedReader open(String source, InputStream bytes) throws IOException {
    BOMInputStream unmarked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
            .get();
    Charset charset =
        Charset.forName(Objects.requireNonNullElse(unmarked.getBOMCharsetName(), "UTF-8"));
    return new BufferedReader(
        new ProxyReader(new InputStreamReader(unmarked, charset.newDecoder())) {
          @Override
          protected void handleIOException(IOException e) throws IOException {
            throw new IOException(
                e instanceof CharacterCodingException
                    ? source + " is not " + charset + " text; save it as UTF-8"
                    : "cannot read " + source + ": " + FileErrors.reason(e));
          }
        });
  }
}
