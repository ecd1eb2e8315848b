package org.plumbline.reports.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;

/** Test cases in the XML of Ant's and Surefire's JUnit reports, which CI servers read. */
public final class JunitRenderer {
  private JunitRenderer() {}

  /** Writes one suite, for a writer that encodes UTF-8. */
  public static void render(String suite, List<TestCase> cases, Writer out) throws IOException {
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", suite);
      xml.writeAttribute("tests", Integer.toString(cases.size()));
      xml.writeAttribute("failures", count(cases, Tone.BAD));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("skipped", count(cases, Tone.CAUTION));
      for (TestCase each : cases) {
        xml.writeCharacters("\n  ");
        write(suite, each, xml);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.writeCharacters("\n");
      xml.flush();
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  private static void write(String suite, TestCase each, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", suite);
    xml.writeAttribute("name", PlainText.line(each.name()));
    xml.writeAttribute("time", "0");
    String message = PlainText.line(each.message());
    if (each.tone() == Tone.BAD || each.tone() == Tone.CAUTION) {
      xml.writeStartElement(each.tone() == Tone.BAD ? "failure" : "skipped");
      xml.writeAttribute("message", message);
    } else {
      xml.writeStartElement("system-out");
    }
    xml.writeCharacters(message);
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static String count(List<TestCase> cases, Tone tone) {
    return Long.toString(cases.stream().filter(each -> each.tone() == tone).count());
  }
}
