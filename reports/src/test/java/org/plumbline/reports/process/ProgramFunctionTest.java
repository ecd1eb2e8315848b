package org.plumbline.reports.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramFunctionTest {
  private static final String PLAIN = "{'value':1,'gradient':[2,3]";
  private static final double[] START = {0, 0};
  private static final double[] OTHER = {1, 1};

  private final List<String> requests = new ArrayList<>();

  @Test
  void aProgramThatOptsInToNothingGetsOnlyThePoint() {
    ProgramFunction f = replying(PLAIN + "}");
    f.value(OTHER);
    assertThat(requests).containsExactly("[x] null false", "[x] null false");
  }

  @Test
  void aReplyServesEachQuantityOnce() {
    ProgramFunction f = replying(PLAIN + "}");
    f.gradient(START);
    f.value(START);
    assertThat(requests).hasSize(1);
    f.gradient(START);
    assertThat(requests).hasSize(2);
  }

  @Test
  void oneThatOptsInIsToldWhatIsWanted() {
    ProgramFunction f =
        replying(PLAIN + ",'hvp':[4,5],'protocol':{'want':['value','hvp'],'binary':true}}");
    f.value(OTHER);
    assertThat(f.hessianVector(OTHER, START)).containsExactly(4, 5);
    f.gradient(START);
    assertThat(requests)
        .containsExactly(
            "[x] null false",
            "[want, x] value true",
            "[vector, want, x] hvp true",
            "[x] null true");
  }

  @Test
  void outsideTheDomainEveryNumberIsNan() {
    ProgramFunction f = replying("{'values':[1],'jacobian':[[2,3]]}", "{'value':null}");
    assertThat(f.jacobian(START)).isDeepEqualTo(new double[][] {{2, 3}});
    assertThat(f.values(OTHER)).containsExactly(Double.NaN);
    assertThat(f.jacobian(OTHER)[0]).containsExactly(Double.NaN, Double.NaN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'values':[1]}                                         | needs a "jacobian"
          {'values':[],'jacobian':[]}                            | "values" is empty
          {'values':[1,null],'jacobian':[]}                      | "values"[1] at the point is NaN
          {'values':[1],'jacobian':[[1]]}                        | "jacobian"[0] must have length 2
          {'values':[1],'jacobian':[[1,2],[3,4]]}                | "jacobian" must have length 1
          {'value':1,'hessian':[[1,0],[0,1]]}                    | no "gradient"
          {'value':1,'protocol':{'want':['slope']}}              | not one of [value,
          {'value':1,'protocol':{'wants':[]}}                    | 'wants', not one of
          {'value':1,'protocol':{'inputs':[{'shape':[2]}]}}      | each of "inputs" is like
          {'value':1,'protocol':{'inputs':[{'name':'w'}]}}       | hold 1 numbers, but there are 2
          """)
  void aBadFirstReplyIsNamed(String reply, String cause) {
    assertThatExceptionOfType(ProgramException.class)
        .isThrownBy(() -> replying(reply).jacobian(START))
        .withMessageContaining(cause);
  }

  /** The last reply is given from then on. */
  private ProgramFunction replying(String... replies) {
    return new ProgramFunction(
        (request, binary) -> {
          String reply = replies[Math.min(requests.size(), replies.length - 1)];
          requests.add(new TreeSet<>(request.keySet()) + " " + request.get("want") + " " + binary);
          return new Reply("p", Reply.object(reply.replace('\'', '"')));
        },
        START);
  }
}
