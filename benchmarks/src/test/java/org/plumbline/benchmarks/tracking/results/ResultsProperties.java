package org.plumbline.benchmarks.tracking.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.plumbline.benchmarks.tracking.Damage;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;

class ResultsProperties {
  @Provide
  Arbitrary<String> damaged() {
    return Damage.to(Stream.concat(Fixtures.ALL.stream(), HarnessesTest.ALL.stream()).toList());
  }

  @Property(seed = "1", tries = 2000)
  void anyFileIsComparedOrRefusedByName(@ForAll("damaged") String text) {
    ResultSet read;
    try {
      read = ResultSet.of("input", Results.parse("input", text));
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal)
          .isExactlyInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith("input");
      return;
    }
    CompareOptions options = CompareOptions.DEFAULT.withFailAbove(0);
    assertThat(Comparison.of(read, read, options).changes())
        .noneMatch(change -> change.verdict().isFault() && change.problems().isEmpty());
    ResultSet sound = ResultSet.of("sound", JmhResults.parse("sound", Fixtures.JSON));
    assertThat(Comparison.of(sound, read, options).changes())
        .hasSizeGreaterThanOrEqualTo(read.results().size());
  }
}
