package org.plumbline.reports.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  @ParameterizedTest
  @CsvSource({
    "1.5, 1.50, 1.5",
    "0.012345, 0.0123, 0.012345",
    "-12345.6, -12346, -12345.6",
    "100, 100, 100",
    "9.996, 10.0, 9.996",
    "999999.9, 1.00e6, 1e6",
    "0.00099999, 0.00100, 9.9999e-4",
    "1e-10, 1.00e-10, 1e-10",
    "1.7e308, 1.70e308, 1.7e308",
    "-0.0, 0, 0",
    "NaN, n/a, n/a",
    "-Infinity, -inf, -inf"
  })
  void roundsToDigits(double value, String significant, String compact) {
    assertThat(Numbers.significant(value)).isEqualTo(significant);
    assertThat(Numbers.compact(value)).isEqualTo(compact);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 s",
    "1.23e-8, 12.3 ns",
    "4.5e-4, 450 us",
    "0.9999, 1.00 s",
    "59.99, 1 min 0 s",
    "125, 2 min 5 s",
    "3599.9, 1 h 0 min",
    "12000, 3 h 20 min"
  })
  void choosesATimeUnit(double seconds, String expected) {
    assertThat(Numbers.duration(seconds)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "0.123, 12.3%",
    "0.5, 50%",
    "0.00012, 0.012%",
    "1, 100%",
    "-0.05, -5%",
    "NaN, n/a",
    "0.9998, 99.98%"
  })
  void writesPercentages(double share, String expected) {
    assertThat(Numbers.percent(share)).isEqualTo(expected);
  }

  @Test
  void aNarrowIntervalKeepsItsEndsApart() {
    assertThat(Numbers.interval(1.05, 1.02, 1.08)).isEqualTo("1.05 (1.02 to 1.08)");
    assertThat(Numbers.interval(1.0002, 1.0001, 1.0003)).isEqualTo("1.0002 (1.0001 to 1.0003)");
  }

  @Test
  void countsThings() {
    assertThat(Numbers.count(1, "fork")).isEqualTo("1 fork");
    assertThat(Numbers.count(1200, "fork")).isEqualTo("1,200 forks");
  }
}
