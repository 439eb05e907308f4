package pinchpoint.desktop.phone;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Small, valid files of the kinds that a phone's owner has. */
final class SampleFormats {
  // MPEG-2 layer III at 8 kbit/s and 16 kHz, in mono. With zeros after it, a frame is silent.
  private static final int FRAME_HEADER = 0xfff318c0;
  private static final int FRAME_BYTES = 36;
  private static final int FRAME_MS = 36;
  private static final DateTimeFormatter EXIF_DATE =
      DateTimeFormatter.ofPattern("yyyy:MM:dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private SampleFormats() {}

  /** Puts a camera's tags after the JPEG's first marker. */
  static byte[] withExif(byte[] jpeg, Instant taken) {
    String date = EXIF_DATE.format(taken);
    ByteBuffer tiff = ByteBuffer.allocate(256).put(ascii("MM")).putShort((short) 42).putInt(8);
    ByteBuffer texts = tiff.duplicate().position(128);
    tiff.putShort((short) 5);
    putText(tiff, texts, 0x10f, "Pinchpoint");
    putText(tiff, texts, 0x110, "Desktop");
    tiff.putShort((short) 0x112).putShort((short) 3).putInt(1).putInt(1 << 16);
    putText(tiff, texts, 0x132, date);
    tiff.putShort((short) 0x8769)
        .putShort((short) 4)
        .putInt(1)
        .putInt(tiff.position() + 8)
        .putInt(0)
        .putShort((short) 2);
    putText(tiff, texts, 0x9003, date);
    putText(tiff, texts, 0x9011, "+00:00");
    return ByteBuffer.allocate(jpeg.length + 10 + tiff.capacity())
        .put(jpeg, 0, 2)
        .putShort((short) 0xffe1)
        .putShort((short) (8 + tiff.capacity()))
        .put(ascii("Exif\0\0"))
        .put(tiff.array())
        .put(jpeg, 2, jpeg.length - 2)
        .array();
  }

  /**
   * Silence. The tags are names of ID3 frames and their texts in turn, and the cover may be null.
   */
  static byte[] mp3(int seconds, byte[] cover, String... tags) {
    int frames = seconds * 1000 / FRAME_MS;
    ByteBuffer file =
        ByteBuffer.allocate(1024 + (cover == null ? 0 : cover.length) + frames * FRAME_BYTES)
            .put(ascii("ID3\3\0\0"))
            .putInt(0);
    for (int i = 0; i < tags.length; i += 2) {
      file.put(ascii(tags[i])).putInt(1 + tags[i + 1].length()).put(ascii("\0\0\0" + tags[i + 1]));
    }
    if (cover != null) {
      file.put(ascii("APIC"))
          .putInt(14 + cover.length)
          .put(ascii("\0\0\0image/jpeg\0\3\0"))
          .put(cover);
    }
    int size = file.position() - 10;
    file.putInt(6, size & 0x7f | size << 1 & 0x7f00 | size << 2 & 0x7f0000);
    for (int i = 0; i < frames; i++) {
      file.putInt(FRAME_HEADER).position(file.position() + FRAME_BYTES - 4);
    }
    return Arrays.copyOf(file.array(), file.position());
  }

  static byte[] pdf(String title) {
    String page = "BT /F 24 Tf 72 740 Td (" + title + ") Tj ET";
    List<String> objects =
        List.of(
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5"
                + " 0 R>>>>>>",
            "<</Length " + page.length() + ">>\nstream\n" + page + "\nendstream",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>");
    StringBuilder file = new StringBuilder("%PDF-1.4\n");
    StringBuilder index = new StringBuilder("xref\n0 6\n0000000000 65535 f \n");
    for (int i = 0; i < objects.size(); i++) {
      index.append(String.format(Locale.ROOT, "%010d 00000 n \n", file.length()));
      file.append(i + 1).append(" 0 obj\n").append(objects.get(i)).append("\nendobj\n");
    }
    return ascii(
        file
            + ""
            + index
            + "trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n"
            + file.length()
            + "\n%%EOF\n");
  }

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }

  private static void putText(ByteBuffer entries, ByteBuffer texts, int tag, String text) {
    entries
        .putShort((short) tag)
        .putShort((short) 2)
        .putInt(text.length() + 1)
        .putInt(texts.position());
    texts.put(ascii(text + "\0"));
  }
}
