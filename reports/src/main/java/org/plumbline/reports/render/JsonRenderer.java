package org.plumbline.reports.render;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.temporal.Temporal;

/**
 * Writes a command's results as JSON, with {@code "format": 1} first. Numbers that are not finite
 * become null, enums are in lower case, and paths and dates are strings. For a value that may be
 * absent use a nullable component, not an Optional.
 */
public final class JsonRenderer {
  private static final int FORMAT = 1;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .addModule(
              new SimpleModule()
                  .addSerializer(Path.class, ToStringSerializer.instance)
                  .addSerializer(Temporal.class, ToStringSerializer.instance))
          .build();

  private JsonRenderer() {}

  /** Writes a record, a map or an object node, and closes the writer. */
  public static void render(Object results, Writer out) throws IOException {
    ObjectNode root = MAPPER.createObjectNode().put("format", FORMAT);
    root.setAll(
        results instanceof ObjectNode tree ? tree : MAPPER.<ObjectNode>valueToTree(results));
    try (JsonGenerator json =
        new FiniteNumbers(MAPPER.createGenerator(out).useDefaultPrettyPrinter())) {
      MAPPER.writeTree(json, root);
      json.writeRaw('\n');
    }
  }

  private static final class FiniteNumbers extends JsonGeneratorDelegate {
    FiniteNumbers(JsonGenerator json) {
      super(json, false);
    }

    @Override
    public void writeNumber(double value) throws IOException {
      if (Double.isFinite(value)) {
        super.writeNumber(value);
      } else {
        writeNull();
      }
    }

    @Override
    public void writeNumber(float value) throws IOException {
      writeNumber((double) value);
    }
  }
}
