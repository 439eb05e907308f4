package pinchpoint.desktop.phone;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The length of an MP3 or WAV file, and its ID3 tags by their frames' names. */
public record SoundTags(Long durationMs, Map<String, String> texts, byte[] cover) {
  private static final int[] MPEG1_KBITS = {
    0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320
  };
  private static final int[] MPEG2_KBITS = {
    0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160
  };
  private static final List<Charset> ENCODINGS =
      List.of(
          StandardCharsets.ISO_8859_1,
          StandardCharsets.UTF_16,
          StandardCharsets.UTF_16BE,
          StandardCharsets.UTF_8);
  private static final SoundTags NONE = new SoundTags(null, Map.of(), null);
  private static final int HEAD_BYTES = 1 << 20;

  public static SoundTags of(File file) {
    try (FileChannel channel = FileChannel.open(file.toPath())) {
      return of(channel, 0, channel.size());
    } catch (IOException unreadable) {
      return NONE;
    }
  }

  /** A file of another format has no length and no tags. */
  public static SoundTags of(FileChannel channel, long start, long length) throws IOException {
    long size = Math.min(length, channel.size() - start);
    ByteBuffer head = ByteBuffer.allocate((int) Math.max(0, Math.min(size, HEAD_BYTES)));
    channel.read(head, start);
    try {
      return parse(head.flip(), size);
    } catch (IndexOutOfBoundsException | ArithmeticException broken) {
      return NONE;
    }
  }

  public String get(String frame) {
    return texts.get(frame);
  }

  private static SoundTags parse(ByteBuffer head, long size) {
    if (text(head, 0, 4).equals("RIFF")) {
      return new SoundTags(
          (size - 44) * 1000 / Integer.reverseBytes(head.getInt(28)), Map.of(), null);
    }
    Map<String, String> texts = new HashMap<>();
    byte[] cover = null;
    int end = text(head, 0, 3).equals("ID3") ? 10 + sevenBits(head.getInt(6)) : 0;
    for (int at = 10; at + 10 < end && head.get(at) != 0 && head.get(3) >= 3; ) {
      String frame = text(head, at, 4);
      int length = head.get(3) == 3 ? head.getInt(at + 4) : sevenBits(head.getInt(at + 4));
      String body = text(head, at + 10, length);
      if (frame.startsWith("T")) {
        String value =
            new String(head.array(), at + 11, length - 1, ENCODINGS.get(body.charAt(0)))
                .replace("\0", "");
        texts.put(
            frame.replace("TDRC", "TYER"),
            frame.matches("TRCK|TDRC") ? value.replaceFirst("\\D.*", "") : value);
      } else if (frame.equals("APIC")) {
        int image =
            body.contains("\u0089PNG") ? body.indexOf("\u0089PNG") : body.indexOf("\u00ff\u00d8");
        cover = body.substring(image).getBytes(StandardCharsets.ISO_8859_1);
      }
      at += 10 + length;
    }
    int header = head.getInt(end);
    int[] rates = (header >> 19 & 1) == 1 ? MPEG1_KBITS : MPEG2_KBITS;
    return new SoundTags(
        header >>> 21 == 0x7ff ? (size - end) * 8 / rates[header >> 12 & 15] : null, texts, cover);
  }

  private static int sevenBits(int packed) {
    return packed & 0x7f | packed >> 1 & 0x3f80 | packed >> 2 & 0x1fc000 | packed >> 3 & 0xfe00000;
  }

  private static String text(ByteBuffer bytes, int at, int length) {
    return new String(bytes.array(), at, length, StandardCharsets.ISO_8859_1);
  }
}
