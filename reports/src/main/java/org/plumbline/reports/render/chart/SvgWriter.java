package org.plumbline.reports.render.chart;

import java.awt.Font;
import java.awt.geom.Rectangle2D;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.batik.svggen.SVGIDGenerator;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.title.TextTitle;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.XyChart;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Turns a chart into SVG text, through Batik. */
final class SvgWriter {
  private static final int TITLE_LINE = 20;

  /** What Java measures sans-serif text with on Linux, macOS and Windows. */
  private static final String FONTS = "'DejaVu Sans', 'Lucida Grande', Arial, sans-serif";

  private SvgWriter() {}

  /** Synchronized because Batik's number formats are static and not thread-safe. */
  static synchronized String write(Chart chart, String idPrefix, boolean titled) {
    Drawing drawing = drawing(chart);
    JFreeChart figure = drawing.toChart();
    String title = PlainText.line(chart.title());
    int height = drawing.fullHeight();
    if (titled) {
      Font bold = Palette.FONT.deriveFont(Font.BOLD, 14);
      figure.setTitle(new TextTitle(title, bold));
      height += TITLE_LINE * (1 + (int) (Pen.width(title, bold) / Drawing.WIDTH));
    }
    try {
      SVGGraphics2D graphics = new SVGGraphics2D(context(idPrefix), false);
      figure.draw(graphics, new Rectangle2D.Double(0, 0, Drawing.WIDTH, height));
      Element root = graphics.getRoot();
      root.setAttribute("viewBox", "0 0 " + Drawing.WIDTH + " " + height);
      root.setAttribute("width", Integer.toString(Drawing.WIDTH));
      root.setAttribute("height", Integer.toString(height));
      NodeList elements = root.getElementsByTagName("*");
      int count = elements.getLength();
      for (int k = 0; k < count; k++) {
        ((Element) elements.item(k)).removeAttribute("font-family");
      }
      root.setAttribute("font-family", FONTS);
      // Batik gives its empty first definitions the same id in every chart.
      root.removeChild(root.getElementsByTagName("defs").item(0));
      root.setAttribute("role", "img");
      root.setAttribute("aria-label", title);
      Transformer serializer = TransformerFactory.newDefaultInstance().newTransformer();
      serializer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      StringWriter text = new StringWriter();
      serializer.transform(new DOMSource(root), new StreamResult(text));
      return text + "\n";
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IllegalStateException("cannot write the chart " + title, e);
    }
  }

  private static SVGGeneratorContext context(String idPrefix) throws ParserConfigurationException {
    SVGGeneratorContext context =
        SVGGeneratorContext.createDefault(
            DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument());
    context.setComment(null);
    context.setPrecision(2);
    context.setIDGenerator(
        new SVGIDGenerator() {
          @Override
          public String generateID(String kind) {
            return idPrefix + super.generateID(kind);
          }
        });
    return context;
  }

  private static Drawing drawing(Chart chart) {
    if (chart instanceof XyChart xy) {
      return new XyDrawing(xy).drawing();
    } else if (chart instanceof IntervalChart intervals) {
      return new IntervalDrawing(intervals).drawing();
    } else if (chart instanceof ContourChart map) {
      return new ContourDrawing(map).drawing();
    } else if (chart instanceof FlameGraph flames) {
      return new FlameDrawing(flames).drawing();
    }
    return new MatrixDrawing((MatrixChart) chart).drawing();
  }
}
