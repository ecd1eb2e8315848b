package org.plumbline.core.optimize;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One of NIST's nonlinear regression problems (StRD), from one of its two starts. */
record NistRun(String name, Regression objective, double[] start, double[] certified) {
  private static final String MODELS =
      """
      Misra1a b1*(1-exp(-b2*x))
      Misra1b b1*(1-(1+b2*x/2)^-2)
      Misra1c b1*(1-(1+2*b2*x)^-0.5)
      Misra1d b1*b2*x/(1+b2*x)
      Chwirut1 exp(-b1*x)/(b2+b3*x)
      Chwirut2 exp(-b1*x)/(b2+b3*x)
      Lanczos3 b1*exp(-b2*x)+b3*exp(-b4*x)+b5*exp(-b6*x)
      Gauss1 b1*exp(-b2*x)+b3*exp(-(x-b4)^2/b5^2)+b6*exp(-(x-b7)^2/b8^2)
      Gauss2 b1*exp(-b2*x)+b3*exp(-(x-b4)^2/b5^2)+b6*exp(-(x-b7)^2/b8^2)
      DanWood b1*x^b2
      Kirby2 (b1+b2*x+b3*x*x)/(1+b4*x+b5*x*x)
      Nelson b1-b2*x*exp(-b3*z)
      Roszman1 b1-b2*x-atan(b3/(x-b4))/pi
      ENSO b1+b2*cos(pi*x/6)+b3*sin(pi*x/6)+b5*cos(2*pi*x/b4)+b6*sin(2*pi*x/b4)\
      +b8*cos(2*pi*x/b7)+b9*sin(2*pi*x/b7)
      Rat42 b1/(1+exp(b2-b3*x))
      MGH10 b1*exp(b2/(x+b3))
      Eckerle4 b1/b2*exp(-0.5*((x-b3)/b2)^2)
      Bennett5 b1*(b2+x)^(-1/b3)
      """;

  static List<NistRun> all(Path folder) throws IOException {
    List<NistRun> runs = new ArrayList<>();
    for (String line : MODELS.lines().toList()) {
      String name = line.split(" ")[0];
      List<String> lines = Files.readAllLines(folder.resolve(name + ".dat"));
      List<double[]> parameters =
          lines.subList(40, 60).stream()
              .filter(each -> each.matches("\\s*b\\d+ *=.*"))
              .map(each -> numbers(each.split("=")[1]))
              .toList();
      double[][] rows =
          lines.stream()
              .skip(60)
              .filter(each -> !each.isBlank())
              .map(NistRun::numbers)
              .toArray(double[][]::new);
      for (double[] row : rows) {
        row[0] = name.equals("Nelson") ? Math.log(row[0]) : row[0];
      }
      Regression objective = Regression.of(line.split(" ")[1], parameters.size(), rows);
      for (int s = 0; s < 2; s++) {
        runs.add(
            new NistRun(
                name + "/" + (s + 1), objective, column(parameters, s), column(parameters, 2)));
      }
    }
    return runs;
  }

  double digits(Result result) {
    return objective.digits(result.point(), certified);
  }

  static double[] numbers(String text) {
    return Arrays.stream(text.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
  }

  private static double[] column(List<double[]> rows, int column) {
    return rows.stream().mapToDouble(row -> row[column]).toArray();
  }
}
