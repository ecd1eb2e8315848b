import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * log Σ exp(x) and its gradient, the softmax, behind the protocol of {@code plumbline check}.
 *
 * <pre>
 * ./plumbline check --at-file examples/check/point.txt -- java examples/check/LogSumExp.java
 * </pre>
 */
public final class LogSumExp {
  public static void main(String[] args) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      // A request is always {"x":[1.5,-2.0]}, so it takes no JSON library.
      String numbers = line.substring(line.indexOf('[') + 1, line.indexOf(']'));
      double[] x = Arrays.stream(numbers.split(",")).mapToDouble(Double::parseDouble).toArray();
      double top = Arrays.stream(x).max().orElseThrow();
      double sum = Arrays.stream(x).map(each -> Math.exp(each - top)).sum();
      double value = top + Math.log(sum);
      double[] gradient = Arrays.stream(x).map(each -> Math.exp(each - top) / sum).toArray();
      System.out.println(
          "{\"value\":" + value + ",\"gradient\":" + Arrays.toString(gradient) + "}");
    }
  }
}
