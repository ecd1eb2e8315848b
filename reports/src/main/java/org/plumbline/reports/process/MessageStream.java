package org.plumbline.reports.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The protocol's bytes: one JSON object on a line. A key may hold {@code {"float64":N}} in place of
 * an array, and its N little-endian doubles then follow the line, in the order of the keys.
 *
 * <p>One thread may read while another writes.
 */
final class MessageStream {
  /** The longest message, in bytes: room for a million numbers at full precision, twice over. */
  static final int LONGEST = 64 << 20;

  private static final String BINARY = "float64";
  private static final int BUFFER = 1 << 16;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private final InputStream in;
  private final OutputStream out;
  private final byte[] received = new byte[BUFFER];
  private final byte[] sent = new byte[BUFFER];
  private final ByteBuffer incoming = littleEndian(received).limit(0);
  private volatile boolean midMessage;

  MessageStream(InputStream in, OutputStream out) {
    this.in = in;
    this.out = new BufferedOutputStream(out, BUFFER);
  }

  /** Returns whether a part of a message has come, and the rest has not. */
  boolean isMidMessage() {
    return midMessage;
  }

  /**
   * Returns the next object, or null at the end. Blank lines are skipped.
   *
   * @throws ProgramException with the cause alone, if something else comes
   */
  @Nullable ObjectNode read() throws IOException {
    String line = "";
    while (line.isEmpty()) {
      midMessage = false;
      if (!incoming.hasRemaining() && !fill()) {
        return null;
      }
      midMessage = true;
      line = readLine().strip();
    }
    ObjectNode message = Reply.object(line);
    long room = LONGEST / Double.BYTES;
    for (Map.Entry<String, JsonNode> field : message.properties()) {
      JsonNode count = field.getValue().get(BINARY);
      if (count != null) {
        if (!count.isInt() || count.intValue() < 0 || count.intValue() > room) {
          throw new ProgramException(
              "\"float64\" must be a count of numbers that fit in " + (LONGEST >> 20) + " MB");
        }
        room -= count.intValue();
        field.setValue(new POJONode(readDoubles(count.intValue())));
      }
    }
    midMessage = false;
    return message;
  }

  /** Writes and flushes an object. In text, a number that is not finite is written as null. */
  void write(Map<String, ?> message, boolean binary) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      for (Map.Entry<String, ?> field : message.entrySet()) {
        json.writeFieldName(field.getKey());
        if (binary && field.getValue() instanceof double[] array) {
          json.writeStartObject();
          json.writeNumberField(BINARY, array.length);
          json.writeEndObject();
        } else {
          writeText(json, field.getValue());
        }
      }
      json.writeEndObject();
    }
    out.write('\n');
    for (Object value : message.values()) {
      if (binary && value instanceof double[] array) {
        writeDoubles(array);
      }
    }
    out.flush();
  }

  /** Writes and flushes a line that is JSON already. */
  void writeLine(byte[] line) throws IOException {
    out.write(line);
    out.write('\n');
    out.flush();
  }

  private static void writeText(JsonGenerator json, Object value) throws IOException {
    if (value instanceof double[][] rows) {
      json.writeStartArray();
      for (double[] row : rows) {
        writeText(json, row);
      }
      json.writeEndArray();
    } else if (value instanceof double[] numbers) {
      json.writeStartArray();
      for (double number : numbers) {
        writeNumber(json, number);
      }
      json.writeEndArray();
    } else if (value instanceof Double number) {
      writeNumber(json, number);
    } else {
      json.writeObject(value);
    }
  }

  private static void writeNumber(JsonGenerator json, double number) throws IOException {
    if (Double.isFinite(number)) {
      json.writeNumber(number);
    } else {
      json.writeNull();
    }
  }

  private void writeDoubles(double[] array) throws IOException {
    for (int done = 0; done < array.length; done += BUFFER / Double.BYTES) {
      int count = Math.min(array.length - done, BUFFER / Double.BYTES);
      littleEndian(sent).asDoubleBuffer().put(array, done, count);
      out.write(sent, 0, count * Double.BYTES);
    }
  }

  private String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    do {
      int end = incoming.position();
      while (end < incoming.limit() && received[end] != '\n') {
        end++;
      }
      line.write(received, incoming.position(), end - incoming.position());
      if (line.size() > LONGEST) {
        throw new ProgramException("it printed a line of over " + (LONGEST >> 20) + " MB");
      }
      if (incoming.position(end).hasRemaining()) {
        incoming.get();
        break;
      }
    } while (fill());
    return line.toString(UTF_8);
  }

  private double[] readDoubles(int length) throws IOException {
    double[] numbers = new double[length];
    int done = 0;
    while (done < length) {
      if (incoming.remaining() < Double.BYTES && !fill()) {
        throw new ProgramException(
            "its output ended after " + done + " of " + length + " binary numbers");
      }
      int count = Math.min(length - done, incoming.remaining() / Double.BYTES);
      incoming.asDoubleBuffer().get(numbers, done, count);
      incoming.position(incoming.position() + count * Double.BYTES);
      done += count;
    }
    return numbers;
  }

  /** Adds to the bytes that are still unread, and returns false at the end of the input. */
  private boolean fill() throws IOException {
    incoming.compact();
    int count = in.read(received, incoming.position(), incoming.remaining());
    incoming.position(incoming.position() + Math.max(count, 0)).flip();
    return count > 0;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
