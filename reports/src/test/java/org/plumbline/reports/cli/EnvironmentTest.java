package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
  @Test
  void armProcessorsAreToldApartAndOthersKeepTheirName() {
    assertThat(
            Environment.cpuName(
                List.of("CPU implementer\t: 0x41", "CPU part\t: 0xd0c", "CPU part\t: 0xd0c")))
        .isEqualTo("implementer 0x41 part 0xd0c");
    assertThat(Environment.cpuName(List.of("model name\t: ARMv8", "CPU part\t: 0xd40")))
        .isEqualTo("ARMv8 part 0xd40");
    assertThat(
            Environment.cpuName(List.of("model\t: 85", "model name\t: Xeon", "model name\t: Xeon")))
        .isEqualTo("Xeon");
  }
}
