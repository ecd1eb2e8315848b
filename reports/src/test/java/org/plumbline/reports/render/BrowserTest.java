package org.plumbline.reports.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;

/** Opens every page in the folder that plumbline.pages names, which .ci/commands fills. */
@EnabledIfSystemProperty(named = "plumbline.pages", matches = ".+")
class BrowserTest {
  /** A chart counts as drawn if something inside its axes has a colour, unlike the grey grid. */
  private static final String FLAWS =
      """
      const flaws = [];
      const root = document.documentElement;
      if (root.scrollWidth > root.clientWidth) flaws.push('the page scrolls sideways');
      if (document.scripts.length) flaws.push('the page has a script');
      if (!document.querySelector('header .verdict')?.innerText) flaws.push('no verdict');
      const figures = [...document.querySelectorAll('figure')];
      if (!figures.length) flaws.push('no chart');
      const spread = rgb => Math.max(...rgb) - Math.min(...rgb);
      const coloured = paint => spread((paint.match(/\\d+/g) ?? [0]).map(Number)) > 40;
      for (const figure of figures) {
        const name = figure.querySelector('figcaption').innerText;
        const svg = figure.querySelector('svg');
        if (!svg || svg.getBoundingClientRect().width < 300) {
          flaws.push(name + ': missing or too small');
          continue;
        }
        const marks = [...svg.querySelectorAll('.marks *')].map(e => getComputedStyle(e));
        if (!marks.some(mark => coloured(mark.fill) || coloured(mark.stroke))) flaws.push(name + ': empty');
        const texts = [...svg.querySelectorAll('text')].filter(text => text.textContent);
        if (texts.length < 2) flaws.push(name + ': no labels');
        for (const text of texts) {
          const [box, frame] = [text, svg].map(e => e.getBoundingClientRect());
          if (box.left < frame.left - 2 || box.right > frame.right + 2) flaws.push(name + ': cuts ' + text.textContent);
        }
      }
      return flaws;
      """;

  private static Chromium browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    browser = new Chromium();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> files =
        Files.walk(Path.of(System.getProperty("plumbline.pages")).toAbsolutePath())) {
      return files.filter(file -> file.toString().endsWith(".html")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aReportShowsItsChartsOffline(Path page) throws Exception {
    assertThat(flaws(page)).as(page.toString()).isEmpty();
  }

  @Test
  void everyKindOfChartIsShownAndMarkupStaysText() throws Exception {
    String markup = "</title><img src=absent.png>";
    assertThat(flaws(page(SampleReport.with(markup)))).isEmpty();
    assertThat(browser.evaluate("return document.title").asText()).endsWith(markup);
  }

  @Test
  void aChartWithoutDataIsNoticed() throws Exception {
    XyChart empty =
        XyChart.builder("Nothing", Axis.linear("x"), Axis.linear("y"))
            .add(Series.points("a", new double[] {1}, new double[] {Double.NaN}))
            .build();
    Document document = Document.of("T", Tone.GOOD, "V", Section.builder("S").add(empty).build());
    assertThat(flaws(page(document))).anyMatch(flaw -> flaw.endsWith("Nothing: empty"));
  }

  @Test
  void aBadPageIsNoticed() throws Exception {
    Path page =
        Files.writeString(
            folder.resolve("bad.html"),
            "<script>broken(</script><img src=absent.png><p style='width:999px'>a");
    assertThat(String.join("\n", flaws(page)))
        .contains("SyntaxError", "request: ", "sideways", "no chart");
  }

  private Path page(Document document) throws IOException {
    Path page = folder.resolve("page.html");
    AtomicFiles.write(page, out -> HtmlRenderer.render(document, out));
    return page;
  }

  private static List<String> flaws(Path page) throws IOException, InterruptedException {
    List<String> flaws = new ArrayList<>(browser.open(page));
    // A desktop, a phone, and A4 within its margins.
    for (int width : new int[] {1200, 380, 695}) {
      browser.show(width, width == 695 ? "print" : "screen");
      browser.evaluate(FLAWS).forEach(flaw -> flaws.add("at " + width + " px, " + flaw.asText()));
    }
    return flaws;
  }
}
