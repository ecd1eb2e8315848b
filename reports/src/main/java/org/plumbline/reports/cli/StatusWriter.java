package org.plumbline.reports.cli;

import java.io.PrintWriter;
import java.io.Writer;

/** Standard error with one line that can be redrawn, and that gives way to any other output. */
final class StatusWriter extends PrintWriter {
  private int shown;

  StatusWriter(Writer err) {
    super(err, true);
  }

  /** Replaces the status line. */
  void showStatus(String line) {
    synchronized (lock) {
      String padded = "\r" + line + " ".repeat(Math.max(0, shown - line.length()));
      super.write(padded, 0, padded.length());
      shown = line.length();
      flush();
    }
  }

  /** Wipes the status line, if there is one. */
  void clearStatus() {
    synchronized (lock) {
      if (shown > 0) {
        showStatus("");
        super.write('\r');
      }
      flush();
    }
  }

  @Override
  public void write(String text, int offset, int length) {
    synchronized (lock) {
      clearStatus();
      super.write(text, offset, length);
    }
  }
}
