package org.plumbline.reports.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Collections;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.port.ReferenceCase;

/** Whatever a case file holds, it is either audited or refused in one line that names it. */
class CaseFileProperties {
  private static final String CLEAN = Examples.file(Examples.smallCase());

  @Property(seed = "21", tries = 100)
  void anyText(@ForAll @StringLength(max = 40) String text) {
    isAuditedOrRefused(text);
  }

  @Property(seed = "22", tries = 150)
  void aFileWithAPieceReplaced(
      @ForAll @IntRange(max = 3000) int place,
      @ForAll @IntRange(max = 30) int removed,
      @ForAll("values") String piece) {
    int from = place % CLEAN.length();
    String text = new StringBuilder(CLEAN).replace(from, from + removed, piece).toString();
    isAuditedOrRefused(text);
  }

  @Property(seed = "23", tries = 200)
  void aFieldWithAnyValue(@ForAll("fields") String field, @ForAll("values") String value) {
    ObjectNode changed = Examples.smallCase();
    (changed.has(field) ? changed : changed.withObject("/expected"))
        .putRawValue(field, new RawValue(value));
    isAuditedOrRefused(Examples.file(changed));
  }

  @Provide
  Arbitrary<String> fields() {
    return Arbitraries.oneOf(
        Arbitraries.of(Examples.smallCase().propertyStream().map(Map.Entry::getKey).toList()),
        Arbitraries.of("error", "gradient", "penalties", "S_j", "P_p"));
  }

  @Provide
  Arbitrary<String> values() {
    Arbitrary<String> atom =
        Arbitraries.of(
            "",
            "0",
            "-1",
            "1",
            "1e308",
            "1e999",
            "4.9e-324",
            "2147483647",
            "99999999999999999999",
            "NaN",
            "null",
            "true",
            "\"tanh\"",
            "\"\\u001b\\n\"",
            "{}",
            "{\"squared\": 1}",
            "[".repeat(2000));
    Arbitrary<String> list =
        atom.flatMap(
            entry ->
                Arbitraries.of(0, 1, 5, 10)
                    .map(count -> Collections.nCopies(count, entry).toString()));
    return Arbitraries.oneOf(atom, list);
  }

  private static void isAuditedOrRefused(String text) {
    CaseFile file;
    try {
      file = CaseFile.parse("fuzz.json", text);
    } catch (IllegalArgumentException e) {
      assertThat(e.getMessage())
          .startsWith("fuzz.json")
          .doesNotContainPattern("\\p{Cntrl}|jackson|Exception|`")
          .hasSizeLessThan(300);
      return;
    }
    for (ReferenceCase each : file.cases()) {
      assertThat(each.audit(new CoreFormulas(KernelKind.SCALAR))).hasSize(each.values().size());
    }
  }
}
