package org.plumbline.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SeedsTest {
  @Test
  void samePathRepeatsItsStream() {
    assertThat(Seeds.stream(1, 2, 3).nextLong()).isEqualTo(Seeds.stream(1, 2, 3).nextLong());
  }

  @Test
  void nearbySeedsAndPathsShareNoStream() {
    Set<Long> firstDraws = new HashSet<>();
    for (int seed = 0; seed < 20; seed++) {
      for (int step = 0; step < 20; step++) {
        firstDraws.add(Seeds.stream(seed, step).nextLong());
        firstDraws.add(Seeds.stream(seed, step, 0).nextLong());
      }
    }
    assertThat(firstDraws).hasSize(800);
  }
}
