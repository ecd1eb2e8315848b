package org.plumbline.reports.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.cli.CommandRun;

class FitCommandsTest {
  @TempDir static Path folder;
  private static Path table;
  private static Path model;
  private static Path heldOut;
  private static JsonNode fitted;

  @BeforeAll
  static void fitOnce() throws IOException {
    table =
        write(
            "table.csv",
            "x,kind,y",
            60,
            r -> r / 20.0 + "," + "abc".charAt(r % 3) + "," + (Math.sin(r / 10.0) + r % 3));
    model = folder.resolve("model.json");
    heldOut = folder.resolve("held-out.csv");
    Path json = folder.resolve("fit.json");
    fit(
            table,
            model,
            "--test",
            0.25,
            "--test-out",
            heldOut,
            "--json",
            json,
            "--max-iterations",
            200)
        .assertStatus(0);
    fitted = CommandRun.json(json);
  }

  private static Path write(String name, String header, int rows, IntFunction<String> row)
      throws IOException {
    return Files.write(
        folder.resolve(name),
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row)).toList());
  }

  private static CommandRun fit(Path rows, Path saved, Object... options) {
    Stream<Object> fixed = Stream.of(rows, "--model", saved, "--hidden", 4);
    return CommandRun.of(new FitCommand(), Stream.concat(fixed, Stream.of(options)).toArray());
  }

  private static CommandRun predict(Path saved, String text, String... options) throws IOException {
    Path rows = Files.writeString(folder.resolve("new.csv"), text);
    return CommandRun.of(
        new PredictCommand(), Stream.concat(Stream.of(saved, rows), Stream.of(options)).toArray());
  }

  @Test
  void theJsonHasTheContractsKeys() {
    assertThat(fitted.get("rows").asInt()).isEqualTo(60);
    assertThat(fitted.get("inputs")).hasToString("[\"x\",\"kind\"]");
    assertThat(fitted.get("targets")).hasToString("[\"y\"]");
    assertThat(fitted.get("mu").asDouble()).isPositive();
    assertThat(fitted.get("converged").isBoolean()).isTrue();
    assertThat(fitted.get("trainRmse").get(0).asDouble()).isBetween(0.0, 0.1);
    assertThat(fitted.get("kernel").asText()).isEqualTo("scalar");
  }

  @Test
  void predictReproducesTheTestError() throws IOException {
    List<String> rows = Files.readAllLines(heldOut);
    List<String> predicted =
        predict(model, Files.readString(heldOut)).assertStatus(0).out().lines().toList();
    assertThat(predicted).hasSize(16).startsWith("y");
    double squares =
        IntStream.rangeClosed(1, 15)
            .mapToDouble(
                r ->
                    Math.pow(
                        Double.parseDouble(predicted.get(r))
                            - Double.parseDouble(rows.get(r).split(",")[2]),
                        2))
            .sum();
    assertThat(Math.sqrt(squares / 15))
        .isCloseTo(fitted.get("testRmse").get(0).asDouble(), withinPercentage(1e-12));
  }

  @Test
  void predictMatchesColumnsByNameAndKeepsARowForEachRow() throws IOException {
    String plain = predict(model, "x,kind\n1.5,b\n").out();
    CommandRun run = predict(model, "note;Kind;x\nhi;b;1,5\nho;b;\nhu;z;1\n").assertStatus(0);
    assertThat(run.out()).isEqualTo(plain + "NA\nNA\n");
    assertThat(run.err()).contains("missing cell in 'x' (line 3)", "does not know (line 4)");
    assertThat(predict(model, "1.5,b\n", "--header", "no").out()).isEqualTo(plain);
    predict(model, "1.5,b\n").assertRefused("--header no");
    predict(model, "x,sort\n1.5,b\n").assertRefused("needs the column 'kind'");
    predict(table, "x,kind\n1.5,b\n").assertRefused("table.csv cannot be read as a model");
  }

  @Test
  void aColumnDoesNotStandInForOneThatDiffersInCase() throws IOException {
    Path rows = write("case.csv", "t,T", 12, r -> r / 4.0 + "," + r * r % 7);
    Path saved = folder.resolve("case.json");
    fit(rows, saved, "--mu", 1).assertStatus(0);
    predict(saved, "t\n1.5\n").assertStatus(0);
    predict(saved, "T\n1.5\n").assertRefused("needs the column 't'");
    Path inputsOnly = write("inputs.csv", "t", 12, r -> r + ".5");
    CommandRun.of(new ToleranceCommand(), saved, inputsOnly).assertRefused("needs the column 'T'");
  }

  @Test
  void predictAnswersTheEmptyRowsOfASingleColumn() throws IOException {
    Path rows = write("single.csv", "x,y", 12, r -> r / 4.0 + "," + r * r % 7);
    Path saved = folder.resolve("single.json");
    fit(rows, saved, "--mu", 1).assertStatus(0);
    CommandRun run = predict(saved, "x\n\n1.5\n\n2.5\n\"\"\n1.5\n\n# the end\n").assertStatus(0);
    assertThat(run.out().replaceAll("\\d.*", "n")).isEqualTo("y\nNA\nn\nNA\nn\nNA\nn\n");
    assertThat(run.err()).contains("no prediction for 3 rows of empty cells (from line 2)");
  }

  @Test
  void predictGivesOneRowForEachRowWhateverItHolds() throws IOException {
    String y = predict(model, "x,kind\n1.5,b\n").out().split("\n")[1];
    String rows =
        "title/id,x,kind/,m,/A1,1.5,b/,,/#2,1.5,b/# 3,1.5,b/# a remark/id,x,kind//-6,1.5 kg,b"
            + "/=7,1.5/Total,1.5,b/,,/Source: the lab/";
    assertThat(predict(model, rows.replace('/', '\n'), "--key", "ID").assertStatus(0).out())
        .isEqualTo(
            "id,y/,NA/A1,Y/,NA/\"#2\",Y/\"# 3\",Y/\"# a remark\",NA/id,NA/,NA/-6,NA/'=7,NA/Total,Y/"
                .replace("Y", y)
                .replace('/', '\n'));
  }

  @Test
  void predictNotesInputsFarOutsideTheTrainingRange() throws IOException {
    CommandRun run = predict(model, "x,kind\n3.5,b\n30,b\n-200,a\n", "--missing", "-200");
    assertThat(run.out()).hasLineCount(4).endsWith("NA\n");
    assertThat(run.err()).contains("1 row with 'x' far outside the training range (line 3)");
  }

  @Test
  void predictNamesACodeAlthoughAnImportedModelKnowsNoRange() throws IOException {
    String json = Files.readString(model).replaceAll(",\\s+\"low\"[^}]+", "");
    Path imported = Files.writeString(folder.resolve("imported.json"), json);
    Path rows = write("codes.csv", "x,kind", 40, r -> (r % 10 == 1 ? -200 : r / 20.0) + ",a");
    assertThat(predict(imported, Files.readString(rows)).err())
        .contains("4 rows with -200 in 'x'", "--missing -200", "line 3");
    assertThat(predict(imported, Files.readString(table)).err()).isEmpty();
  }

  @Test
  void aModelRemembersItsCodesForMissingCells() throws IOException {
    Path rows = write("coded.csv", "x,y", 40, r -> (r % 10 == 1 ? -200 : r / 4.0) + "," + r / 8.0);
    Path saved = folder.resolve("coded.json");
    Path again = folder.resolve("coded-again.json");
    fit(rows, saved, "--mu", 1, "--missing", -200).assertStatus(0);
    CommandRun.of(new FitCommand(), rows, "--from", saved, "--model", again, "--mu", 1, "--bits", 6)
        .assertStatus(0);
    for (Path each : List.of(saved, again)) {
      assertThat(predict(each, "x\n-200.0\n1.5\n7\n", "--missing", "7").out())
          .matches("y\nNA\n0\\.\\d+\nNA\n");
      assertThat(CommandRun.of(new ToleranceCommand(), each, rows).assertStatus(0).err())
          .contains("cost 4 rows");
    }
  }

  @Test
  void toleranceStopsAtAWildValueUnlessTheModelLearnedIt() throws IOException {
    Path rows =
        write("wild.csv", "x,kind,y", 40, r -> r / 20.0 + ",a," + (r == 3 ? -200 : r / 9.0));
    CommandRun.of(new ToleranceCommand(), model, rows).assertRefused("--missing -200");
    CommandRun.of(new ToleranceCommand(), model, rows, "--keep", "y").assertStatus(0);
    Path saved = folder.resolve("wild.json");
    fit(rows, saved, "--mu", 1, "--keep", "y").assertStatus(0);
    CommandRun.of(new ToleranceCommand(), saved, rows).assertStatus(0);
  }

  @Test
  void toleranceWarnsOfRowsThatItCannotUse() throws IOException {
    Path rows = write("gaps.csv", "x,kind,y", 4, r -> r + "," + "abcz".charAt(r) + ",1");
    assertThat(
            CommandRun.of(new ToleranceCommand(), model, rows, "--draws", 100)
                .assertStatus(0)
                .err())
        .contains("unknown categories cost 1 row");
  }

  @Test
  void yesNoTargetsGetALabelAndAProbability() throws IOException {
    Path rows = write("yes.csv", "x,big,odd", 20, r -> r + (r > 9 ? ",yes" : ",no") + "," + r % 2);
    Path saved = folder.resolve("yes.json");
    assertThat(fit(rows, saved, "--target", "big", "--target", "odd", "--mu", 0.1).out())
        .contains("tanh tanh", "100%");
    assertThat(predict(saved, "x\n19\n").out()).startsWith("big,P(big=yes),odd\nyes,0.9");
  }

  @Test
  void aDeepClassifierOfCodesIsFittedScoredAndRetrained() throws IOException {
    Path rows = write("codes.csv", "x,z,code", 90, r -> r / 9.0 + "," + r % 7 + "," + (8 + r / 30));
    Path saved = folder.resolve("codes.json");
    Path json = folder.resolve("codes-fit.json");
    String options = "--hidden 5 --activation relu --categorical code --mu 0.01 --test 0.2 --json";
    Object[] all = Stream.concat(Stream.of(options.split(" ")), Stream.of(json)).toArray();
    assertThat(fit(rows, saved, all).assertStatus(0).out())
        .contains("2-4-5-3", "The accuracy on 18 held-out rows", "log loss", "Confusion matrix");
    JsonNode result = CommandRun.json(json);
    int right =
        IntStream.range(0, 3)
            .map(k -> result.at("/confusion/0/counts/" + k + "/" + k).asInt())
            .sum();
    assertThat(result.at("/testAccuracy/0").asDouble()).isEqualTo(right / 18.0).isGreaterThan(0.85);
    assertThat(predict(saved, "x,z\n9,1\n").out())
        .startsWith("code,P(code=8),P(code=9),P(code=10)\n10,");

    Path chip = folder.resolve("chip.json");
    Object[] again = {rows, "--from", saved, "--model", chip, "--bits", 4, "--mu", 0.01};
    CommandRun.of(new FitCommand(), again).assertStatus(0);
    fit(rows, chip, "--from", saved).assertRefused("cannot go with --hidden");
    CommandRun.of(
            new ToleranceCommand(),
            saved,
            chip,
            rows,
            "--noise",
            "0,1",
            "--bits",
            4,
            "--draws",
            100,
            "--json",
            json)
        .assertStatus(0);
    JsonNode study = CommandRun.json(json);
    double exact = study.at("/testAccuracy/0").asDouble();
    assertThat(study.at("/levels/0/accuracy/0").asDouble())
        .isCloseTo(exact, withinPercentage(1e-9));
    assertThat(study.at("/levels/1/accuracy/0").asDouble()).isLessThan(exact - 0.1);
    assertThat(study.at("/models/1/rounding/0/accuracy/0").asDouble()).isGreaterThan(0.9);
    assertThat(study.at("/layers")).hasSize(3);
  }

  /** Monte Carlo with noise in the hidden layer alone measures that layer's share. */
  @Test
  void aLayersShareOfTheDamageIsWhatItsNoiseCauses() throws IOException {
    Path json = folder.resolve("layers.json");
    double[] rises = new double[2];
    for (int factor = 0; factor < 2; factor++) {
      CommandRun.of(
              new ToleranceCommand(),
              model,
              table,
              "--noise",
              0.01,
              "--output-factor",
              factor,
              "--json",
              json)
          .assertStatus(0);
      JsonNode study = CommandRun.json(json);
      rises[factor] =
          Math.pow(study.at("/levels/0/rmse/0").asDouble(), 2)
              - Math.pow(study.at("/rmse/0").asDouble(), 2);
    }
    // The mean of 1,000 squared normal draws has a standard error of 4.5%.
    assertThat(CommandRun.json(json).at("/layers/0/share").asDouble())
        .isCloseTo(rises[0] / rises[1], withinPercentage(10));
  }

  @Test
  void toleranceMeetsItsClosedFormAndTheStoredRounding() throws IOException {
    Path rounded = folder.resolve("bits.json");
    Path json = folder.resolve("tolerance.json");
    fit(table, rounded, "--mu", 0.01, "--bits", 5, "--noise", "0.02,0.01").assertStatus(0);
    CommandRun.of(
            new ToleranceCommand(),
            model,
            rounded,
            heldOut,
            "--noise",
            "0,0.02",
            "--bits",
            5,
            "--json",
            json)
        .assertStatus(0);
    JsonNode result = CommandRun.json(json);
    assertThat(result.at("/rmse/0")).isEqualTo(fitted.at("/testRmse/0"));
    double exact = result.at("/rmse/0").asDouble();
    assertThat(result.at("/levels/0/rmse/0").asDouble()).isCloseTo(exact, withinPercentage(1e-9));
    JsonNode level = result.at("/levels/1");
    double width = level.at("/high/0").asDouble() - level.at("/low/0").asDouble();
    assertThat(level.at("/rmse/0").asDouble())
        .isGreaterThan(exact + 5 * width)
        .isLessThan(level.at("/percentile95/0").asDouble())
        .isBetween(
            level.at("/predictedRmse/0").asDouble() - width,
            level.at("/predictedRmse/0").asDouble() + width);
    assertThat(result.at("/models/1/rounding/0/rmse")).isEqualTo(result.at("/models/1/rmse"));
    assertThat(result.at("/rounding/0/rmse/0").asDouble()).isGreaterThan(exact);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --optimizer newton --noise 0.1   | newton cannot train for noise
          --optimizer sgd                  | unknown optimizer 'sgd'
          --mu NaN                         | --mu must be
          --test 20                        | such as 0.2
          --noise -1                       | --noise must be
          --noise 0,05                     | decimal comma
          --multiplicative                 | needs one value of --noise
          --noise 0.1,0.1,0.1              | one for each of the 2 layers
          --output softmax                 | a softmax needs
          --bits 1                         | from 2 to 32
          --skip -1                        | --skip must be
          --mu 1 --folds 3                 | cannot go with --mu
          --target z                       | the columns are 'x', 'kind', 'y'
          --target y --ignore 3            | both a target and ignored
          """)
  void aRefusedFitLeavesTheModelWhole(String options, String cause) throws IOException {
    String before = Files.readString(model);
    fit(table, model, (Object[]) options.split(" ")).assertRefused(cause);
    assertThat(model).hasContent(before);
  }

  @Test
  void anInterruptedFitLeavesTheModelWhole() throws IOException {
    String before = Files.readString(model);
    Thread.currentThread().interrupt();
    CommandRun run = fit(table, model, "--threads", 2);
    assertThat(Thread.interrupted()).isTrue();
    run.assertRefused("interrupted");
    assertThat(model).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 1", "3, 1e100, 1e-300", "6, 1e-300, 1e100", "6, 1, 0"})
  void degenerateTablesGiveFiniteModels(int rows, double inputSize, double targetSize)
      throws IOException {
    Path file =
        write("edge.csv", "x,y", rows, r -> inputSize / (r + 1) + "," + targetSize / (r + 2));
    Path saved = folder.resolve("edge.json");
    CommandRun run = fit(file, saved, "--max-iterations", 50).assertStatus(0);
    assertThat(run.out()).doesNotContain("n/a", "NaN", "nfinity");
    assertThat(run.err()).contains("training rows for 13 weights");
    assertThat(Double.parseDouble(predict(saved, "x\n-1e100\n").out().split("\n")[1])).isFinite();
  }
}
