package pinchpoint.desktop.libcore;

import android.util.Xml;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.apache.harmony.xml.ExpatReader;
import org.apache.harmony.xml.parsers.DocumentBuilderFactoryImpl;
import org.apache.harmony.xml.parsers.SAXParserFactoryImpl;
import org.robolectric.util.ReflectionHelpers;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Android's own parsers, whose features and defaults are not the JDK's. */
public final class XmlParsers {
  private XmlParsers() {}

  public static DocumentBuilderFactory forDom() {
    return new DocumentBuilderFactoryImpl();
  }

  public static SAXParserFactory forSax() {
    return new SAXParserFactoryImpl() {
      @Override
      public SAXParser newSAXParser() throws ParserConfigurationException {
        SAXParser parser = super.newSAXParser();
        ExpatReader configured = ReflectionHelpers.getField(parser, "reader");
        ReflectionHelpers.setField(parser, "reader", new SaxReader(configured));
        return parser;
      }
    };
  }

  public static void parse(String xml, ContentHandler handler) throws SAXException {
    try {
      parse(new StringReader(xml), handler);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public static void parse(Reader in, ContentHandler handler) throws IOException, SAXException {
    parse(new InputSource(in), handler);
  }

  public static void parse(InputStream in, Xml.Encoding encoding, ContentHandler handler)
      throws IOException, SAXException {
    InputSource source = new InputSource(in);
    source.setEncoding(encoding.name().replace('_', '-'));
    parse(source, handler);
  }

  private static void parse(InputSource source, ContentHandler handler)
      throws IOException, SAXException {
    XMLReader reader = new SaxReader(new ExpatReader());
    reader.setContentHandler(handler);
    reader.parse(source);
  }
}
