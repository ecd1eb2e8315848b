package org.plumbline.reports.render;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.xml.sax.InputSource;

class RenderersTest {
  private static final String MARKUP = "=<script>\"a\"&{{b}}\u001b[0m|\n*c*";

  @Test
  void theTerminalGetsTheVerdictFirstAndNoDetail() {
    assertThat(TextRenderer.render(SampleReport.with("x")))
        .startsWith("1 of 2 checks is wrong: x\n")
        .contains(
            "x            Error  Verdict\nx          1.2e-13  correct\ncurvature      0.5  wrong")
        .doesNotContain("Only in files", "Curves");
  }

  @Test
  void theTerminalCountsTheRowsItLeavesOut() {
    Table table =
        Table.builder(Column.text("n")).row("a").row("b").row("c").terminalRows(1).build();
    Document document = Document.of("T", Tone.GOOD, "V", Section.builder("S").add(table).build());
    assertThat(TextRenderer.render(document)).contains("n\na\n... and 2 more rows");
    assertThat(MarkdownRenderer.render(document)).contains("| a |\n| b |\n| c |");
  }

  @Test
  void textStaysTextInEveryFormat() throws IOException {
    Document document = SampleReport.with(MARKUP);
    assertThat(html(document))
        .doesNotContain("<script", "\u001b")
        .contains("&lt;script&gt;", "{{b}}");
    assertThat(TextRenderer.render(document)).doesNotContain("\u001b");
    assertThat(MarkdownRenderer.render(document))
        .contains("| =&lt;script&gt;\"a\"&amp;{{b}}\uFFFD\\[0m\\| \\*c\\* | 1.2e-13 |");
  }

  @ParameterizedTest
  @CsvSource({
    "S_j, S_j",
    "@team, @&#8288;team",
    "#12, \\#&#8288;12",
    "GH-12 !3, GH-&#8288;12 !&#8288;3",
    ":tada:, :&#8288;tada:",
    "a\u202Eb\u2066c, a\uFFFDb\uFFFDc",
    "_a_, \\_a\\_",
    "1. a, 1\\. a",
    "1.5 a, 1.5 a",
    "- a, \\- a",
    "---, \\---",
    "-1, -1",
    "# a, \\# a",
    "a://b, a\\://b",
    "`a`, \\`a\\`"
  })
  void aMarkdownParagraphOpensNothingElse(String text, String expected) {
    Document document =
        Document.of("T", Tone.GOOD, "V", Section.builder("S").paragraph(text).build());
    assertThat(MarkdownRenderer.render(document)).endsWith("\n\n" + expected + "\n");
  }

  @Test
  void aPageHasEveryChartAndNoIdTwice() throws IOException {
    Document document = SampleReport.with("Curves");
    String page = html(document);
    assertThat(matches("(role=\"img\")", page)).hasSize(document.blocks(Chart.class).size());
    List<String> ids = matches(" id=\"([^\"]*)\"", page);
    assertThat(ids)
        .doesNotHaveDuplicates()
        .containsAll(matches("(?:url\\(|href=\")#([^)\"]*)", page));
  }

  @Test
  void aPageIsTheSameInAnyLocale() throws IOException {
    String usual = html(SampleReport.with("x"));
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      assertThat(html(SampleReport.with("x"))).isEqualTo(usual);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void figuresAreWellFormedAndHoldNoFormula() throws Exception {
    Map<String, String> files = FigureRenderer.render(SampleReport.with(MARKUP));
    assertThat(files.keySet()).allMatch(name -> name.matches("\\d\\d[a-z0-9-]*\\.(svg|csv)"));
    assertThat(files.get("04-profile.csv"))
        .startsWith("kind,name,ratio,share,low,high\nseries,a,1.0,0.6,,\n");
    for (Map.Entry<String, String> file : files.entrySet()) {
      if (file.getKey().endsWith(".svg")) {
        InputSource svg = new InputSource(new StringReader(file.getValue()));
        assertThat(
                DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(svg)
                    .getDocumentElement()
                    .getNamespaceURI())
            .isEqualTo("http://www.w3.org/2000/svg");
      } else {
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(file.getValue())) {
          assertThat(csv.stream().flatMap(row -> row.getFields().stream()))
              .noneMatch(field -> field.startsWith("="));
        }
      }
    }
  }

  @Test
  void jsonStartsWithItsFormatAndHasOnlyFiniteNumbers() throws IOException {
    record Results(double ratio, double[] values, Tone tone, Path file) {}
    StringWriter json = new StringWriter();
    JsonRenderer.render(
        new Results(
            Double.NaN, new double[] {0.1, Double.POSITIVE_INFINITY}, Tone.GOOD, Path.of("a.csv")),
        json);
    assertThat(json.toString())
        .isEqualToIgnoringWhitespace(
            "{\"format\":1,\"ratio\":null,\"values\":[0.1,null],\"tone\":\"good\",\"file\":\"a.csv\"}");
  }

  private static String html(Document document) throws IOException {
    StringWriter page = new StringWriter();
    HtmlRenderer.render(document, page);
    return page.toString();
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
