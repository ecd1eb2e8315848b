package org.plumbline.core.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;

class DatasetTest {
  private static final Dataset EACH_ROW_TWICE =
      Dataset.of(
          List.of(Variable.numeric("x")), List.of(Variable.numeric("y")), 100, (r, c) -> r % 50);

  private static List<Double> inputs(Dataset data) {
    return IntStream.range(0, data.rows()).mapToObj(r -> data.value(r, 0)).toList();
  }

  private static List<Double> inputs(Patterns patterns) {
    return IntStream.range(0, patterns.count()).mapToObj(p -> patterns.input(p, 0)).toList();
  }

  @Test
  void aSplitKeepsRepeatedRowsOnOneSideAndFollowsItsSeed() {
    Dataset.Split split = EACH_ROW_TWICE.split(0.2, 1);
    assertThat(inputs(split.test())).hasSize(20).doesNotContainAnyElementsOf(inputs(split.train()));
    assertThat(split.train().rows()).isEqualTo(80);
    assertThat(inputs(EACH_ROW_TWICE.split(0.2, 2).test())).isNotEqualTo(inputs(split.test()));
  }

  @Test
  void foldsHoldOutEveryRowOnceAndRepeatedRowsTogether() {
    Patterns all = Scaling.of(EACH_ROW_TWICE, OutputKind.LINEAR).patterns(EACH_ROW_TWICE);
    Folds folds = Folds.of(all, 5, 1);
    List<Double> heldOut = new ArrayList<>();
    for (int fold = 0; fold < 5; fold++) {
      assertThat(inputs(folds.training(fold)))
          .hasSize(80)
          .doesNotContainAnyElementsOf(inputs(folds.heldOut(fold)));
      heldOut.addAll(inputs(folds.heldOut(fold)));
    }
    assertThat(heldOut).containsExactlyInAnyOrderElementsOf(inputs(all));
  }

  @Test
  void tinyHugeAndConstantColumnsAreStandardized() {
    Dataset data =
        Dataset.of(
            new double[][] {{1e-300, -1e100, 7}, {3e-300, 1e100, 7}}, new double[][] {{0}, {4}});
    Scaling scaling = Scaling.of(data, OutputKind.LINEAR);
    assertThat(scaling.inputs().get(0).scale()).isCloseTo(1e-300, withinPercentage(1e-10));
    assertThat(scaling.patterns(data).input(0, 1)).isEqualTo(-1);
    assertThat(scaling.patterns(data).input(0, 2)).isZero();
    assertThat(scaling.targets().get(0))
        .isEqualTo(new ScaledVariable(Variable.numeric("y1"), 2, 2, 0, 4));
  }

  @Test
  void valuesPastTheLimitAndSplitsWithoutTrainingRowsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Dataset.of(new double[][] {{1e300}}, new double[][] {{1}}))
        .withMessageContaining("'x1'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EACH_ROW_TWICE.split(0.999, 1))
        .withMessageContaining("leaves none");
  }

  @Test
  void aColumnOutOfRangeIsNotReadFromTheOtherSide() {
    assertThatIndexOutOfBoundsException().isThrownBy(() -> EACH_ROW_TWICE.value(0, 2));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> EACH_ROW_TWICE.target(0, -1));
  }
}
