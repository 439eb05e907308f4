package pinchpoint.desktop.libcore;

import java.io.IOException;
import java.io.StringReader;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.harmony.xml.ExpatReader;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXNotSupportedException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Android's SAX reader, with the JDK's parser in place of Expat, which is native code. */
final class SaxReader extends ExpatReader {
  private static final String PREFIXES = "http://xml.org/sax/features/namespace-prefixes";

  SaxReader(ExpatReader configured) {
    setNamespaceProcessingEnabled(configured.isNamespaceProcessingEnabled());
    try {
      setFeature(PREFIXES, configured.getFeature(PREFIXES));
    } catch (SAXException unknown) {
      throw new IllegalStateException(unknown);
    }
  }

  @Override
  public void parse(InputSource input) throws IOException, SAXException {
    if (isNamespaceProcessingEnabled() && getFeature(PREFIXES)) {
      throw new SAXNotSupportedException(
          "The 'namespace-prefix' feature is not supported while the 'namespaces' feature is"
              + " enabled.");
    }
    SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
    factory.setNamespaceAware(isNamespaceProcessingEnabled());
    XMLReader reader;
    try {
      reader = factory.newSAXParser().getXMLReader();
    } catch (ParserConfigurationException unusable) {
      throw new SAXException(unusable);
    }
    reader.setContentHandler(getContentHandler());
    reader.setDTDHandler(getDTDHandler());
    reader.setProperty("http://xml.org/sax/properties/lexical-handler", getLexicalHandler());
    // Expat only throws, and fetches nothing that the app's resolver does not hand it.
    reader.setErrorHandler(new DefaultHandler());
    reader.setEntityResolver(
        (publicId, systemId) -> {
          InputSource found =
              getEntityResolver() == null
                  ? null
                  : getEntityResolver().resolveEntity(publicId, systemId);
          return found == null ? new InputSource(new StringReader("")) : found;
        });
    reader.parse(input);
  }
}
