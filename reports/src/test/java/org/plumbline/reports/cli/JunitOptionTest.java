package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

class JunitOptionTest {
  @Command(name = "gate")
  static final class Gating implements Callable<Integer> {
    @Mixin JunitOption junit;

    @Parameters(paramLabel = "PROGRAM")
    List<String> program;

    @Override
    public Integer call() throws IOException {
      junit.write(
          ExitStatus.UNDECIDED,
          String.join(" ", program),
          List.of(
              new TestCase("<a & \"b\">\0", Tone.GOOD, "same"),
              new TestCase("c", Tone.CAUTION, "]]> undecided")));
      return ExitStatus.UNDECIDED;
    }
  }

  @TempDir Path folder;

  @Test
  void anUndecidedRunIsNotGreenAndTextStaysText() throws Exception {
    CommandRun.of(new Gating(), "--junit", folder.resolve("a.xml"), "f").assertStatus(3);
    assertThat(find("concat(/*/@tests, /*/@failures, /*/@skipped)")).isEqualTo("311");
    assertThat(find("//testcase[failure]/@name")).isEqualTo("verdict");
    assertThat(find("//testcase[2]/@name")).isEqualTo("<a & \"b\">\uFFFD");
    assertThat(find("//skipped")).isEqualTo("]]> undecided");
  }

  @Test
  void optionsAfterAProgramBelongToIt() throws Exception {
    Path other = folder.resolve("b.xml");
    CommandRun.of(new Gating(), "--junit", folder.resolve("a.xml"), "f", "--junit", other, "-h");
    assertThat(find("//failure")).isEqualTo("f --junit " + other + " -h");
    assertThat(other).doesNotExist();
  }

  private String find(String path) throws Exception {
    var xml = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(path, xml.parse(folder.resolve("a.xml").toFile()));
  }
}
