package org.plumbline.benchmarks.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Words for the file system's exceptions, many of which carry only a path. */
public final class FileErrors {
  private FileErrors() {}

  /** Returns the cause, without the file's name. */
  public static String reason(IOException failure) {
    if (!(failure instanceof FileSystemException file)) {
      return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }
    if (file.getReason() != null) {
      return file.getReason();
    }
    if (file instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (file instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (file instanceof NotDirectoryException) {
      return "not a folder";
    }
    return file instanceof FileAlreadyExistsException ? "already exists" : "cannot be used";
  }
}
