package org.plumbline.benchmarks.tracking.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StackProfileTest {
  @Test
  void aLambdaHasOneNameInEveryRunOfJava17And25() {
    assertThat(StackProfile.shortName("p.L$$Lambda$88+0x00007ff914007a08.1790421142"))
        .isEqualTo(StackProfile.shortName("p.L$$Lambda.0x0000000076045210"))
        .isEqualTo("L.Lambda");
    assertThat(StackProfile.shortName("[[I")).isEqualTo("int[][]");
  }
}
