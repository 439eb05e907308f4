package example.core;

import android.util.Xml;
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXNotRecognizedException;
import org.xml.sax.helpers.DefaultHandler;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserFactory;

/** XML, by libcore's org.apache.harmony.xml. */
public class Markup extends Checks {
  private static final String FEED = "<!DOCTYPE a SYSTEM 'absent.dtd'><a xmlns:x='y'><x:b/>c</a>";
  private static final String XERCES = "http://apache.org/xml/features/disallow-doctype-decl";

  @Override
  void check() throws Exception {
    Names names = new Names();
    SAXParserFactory.newInstance().newSAXParser().parse(source(FEED), names);
    Xml.parse(FEED, names);
    gives("abab", () -> names.seen);
    fails(SAXException.class, () -> Xml.parse("<a>", names));
    fails(
        SAXNotRecognizedException.class,
        () -> SAXParserFactory.newInstance().setFeature(XERCES.substring(7), true));
    fails(
        ParserConfigurationException.class,
        () -> DocumentBuilderFactory.newInstance().setFeature(XERCES, true));

    gives("c", () -> document(FEED).getDocumentElement().getTextContent());
    gives("c", () -> XPathFactory.newInstance().newXPath().evaluate("/a", document(FEED)));
    gives("<a b=\"c\"><d/></a>", () -> written(document("<a b='c'><d></d></a>")));

    XmlPullParser parser = XmlPullParserFactory.newInstance().newPullParser();
    parser.setFeature(Xml.FEATURE_RELAXED, true);
    parser.setInput(new StringReader("<a b=c/ >"));
    gives(XmlPullParser.START_TAG, parser::next);
    gives(true, () -> Xml.newPullParser().getFeature(XmlPullParser.FEATURE_PROCESS_NAMESPACES));
  }

  private static InputSource source(String xml) {
    return new InputSource(new StringReader(xml));
  }

  private static Document document(String xml) throws Exception {
    return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(source(xml));
  }

  private static Object written(Document document) throws Exception {
    StringWriter text = new StringWriter();
    Transformer transformer = TransformerFactory.newInstance().newTransformer();
    transformer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
    transformer.transform(new DOMSource(document), new StreamResult(text));
    return text;
  }

  private static final class Names extends DefaultHandler {
    final StringBuilder seen = new StringBuilder();

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
      seen.append(localName);
    }
  }
}
