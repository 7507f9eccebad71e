package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files that belong to one child JVM alone. All but the log are among the system's temporary
 * files, because local MapReduce cannot shuffle under a path with a space, as a warehouse may have.
 *
 * @param s3 what the JVM reaches S3 by, if at all
 */
record Workspace(Path root, Path logFile, @Nullable S3Connector s3) {
  static Workspace create(Path logFile) throws IOException {
    return create(logFile, null);
  }

  static Workspace create(Path logFile, @Nullable S3Connector s3) throws IOException {
    Workspace workspace = new Workspace(Files.createTempDirectory("pixels-engine"), logFile, s3);
    Files.createDirectory(workspace.configuration());
    Files.createDirectory(workspace.temporary());
    return workspace;
  }

  Path configuration() {
    return root.resolve("conf");
  }

  Path temporary() {
    return root.resolve("tmp");
  }

  /** Deletes all but the log. */
  void delete() {
    FileUtils.deleteQuietly(root.toFile());
  }

  /** Writes settings in Hadoop's format, where the JVM will find them on its class path. */
  void writeSiteFile(String name, Map<String, String> settings) throws IOException {
    try (Writer file = Files.newBufferedWriter(configuration().resolve(name))) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(file);
      xml.writeStartElement("configuration");
      for (Map.Entry<String, String> setting : settings.entrySet()) {
        xml.writeStartElement("property");
        writeElement(xml, "name", setting.getKey());
        writeElement(xml, "value", setting.getValue());
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static void writeElement(XMLStreamWriter xml, String name, String text)
      throws XMLStreamException {
    xml.writeStartElement(name);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }
}
