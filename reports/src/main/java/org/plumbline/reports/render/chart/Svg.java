package org.plumbline.reports.render.chart;

import java.awt.geom.Rectangle2D;
import java.io.StringWriter;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.plumbline.reports.document.PlainText;
import org.w3c.dom.Element;

/** An SVG element, through the JDK's DOM. Attributes are given as names and values in turn. */
record Svg(Element element) {
  private static final String NAMESPACE = "http://www.w3.org/2000/svg";
  private static final double SMALLEST_TEXT = 0.7;

  static Svg root() {
    try {
      return new Svg(
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .newDocument()
              .createElementNS(NAMESPACE, "svg"));
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Adds a child, and returns it. */
  Svg add(String name, Object... attributes) {
    Element child = element.getOwnerDocument().createElementNS(NAMESPACE, name);
    element.appendChild(child);
    return new Svg(child).set(attributes);
  }

  Svg set(Object... attributes) {
    for (int k = 0; k < attributes.length; k += 2) {
      element.setAttribute(attributes[k].toString(), words(attributes[k + 1]));
    }
    return this;
  }

  Svg content(String text) {
    element.setTextContent(PlainText.line(text));
    return this;
  }

  /** Adds text that is centred on y, with its "start", "middle" or "end" at x. */
  Svg text(String text, double x, double y, String anchor, String colour) {
    return add("text", "x", x, "y", y + 4.5, "text-anchor", anchor, "fill", colour).content(text);
  }

  /** Shrinks this text to the room as far as it stays legible, and cuts what is still too much. */
  Svg fit(double room) {
    String text = TextWidth.shorten(element.getTextContent(), room / SMALLEST_TEXT);
    return content(text).set("font-size", TextWidth.sizeToFit(text, room));
  }

  Svg box(Rectangle2D box, String colour) {
    return add("rect", "fill", colour).at(box);
  }

  Svg at(Rectangle2D box) {
    return set(
        "x", box.getX(), "y", box.getY(), "width", box.getWidth(), "height", box.getHeight());
  }

  Svg stroke(String path, String colour, double width) {
    return add("path", "d", path, "fill", "none", "stroke", colour, "stroke-width", width);
  }

  /** Joins the parts of a path or of another list, with numbers to two decimals. */
  static String words(Object... parts) {
    return Stream.of(parts)
        .map(part -> part instanceof Double value ? Math.rint(100 * value) / 100 : part)
        .map(Object::toString)
        .collect(Collectors.joining(" "));
  }

  String toXml() {
    try {
      Transformer serializer = TransformerFactory.newDefaultInstance().newTransformer();
      serializer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      StringWriter text = new StringWriter();
      serializer.transform(new DOMSource(element), new StreamResult(text));
      return text + "\n";
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
  }
}
