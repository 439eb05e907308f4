package pinchpoint.desktop.display;

import android.graphics.Bitmap;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes a screenshot as a PNG. Android's encoder tries every filter on each row, and is slow. */
final class Png {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  private static final byte[] EIGHT_BIT_RGB = {8, 2, 0, 0, 0};
  private static final byte AS_IT_IS = 0;
  private static final byte AS_ABOVE = 2;

  private Png() {}

  /** The bitmap must be opaque. */
  static byte[] of(Bitmap bitmap) {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    png.writeBytes(SIGNATURE);
    ByteBuffer header = ByteBuffer.allocate(8 + EIGHT_BIT_RGB.length);
    header.putInt(bitmap.getWidth()).putInt(bitmap.getHeight()).put(EIGHT_BIT_RGB);
    addChunk(png, "IHDR", header.array());
    addChunk(png, "IDAT", deflatedRows(bitmap));
    addChunk(png, "IEND", new byte[0]);
    return png.toByteArray();
  }

  private static byte[] deflatedRows(Bitmap bitmap) {
    int width = bitmap.getWidth();
    int[] pixels = new int[width];
    int[] above = null;
    byte[] row = new byte[1 + 3 * width];
    byte[] repeated = new byte[row.length];
    row[0] = AS_IT_IS;
    repeated[0] = AS_ABOVE;
    byte[] buffer = new byte[1 << 16];
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    for (int y = 0; y < bitmap.getHeight(); y++) {
      bitmap.getPixels(pixels, 0, width, 0, y, width, 1);
      if (Arrays.equals(pixels, above)) {
        deflater.setInput(repeated);
      } else {
        above = pixels.clone();
        unpack(pixels, row);
        deflater.setInput(row);
      }
      while (!deflater.needsInput()) {
        deflated.write(buffer, 0, deflater.deflate(buffer));
      }
    }
    deflater.finish();
    while (!deflater.finished()) {
      deflated.write(buffer, 0, deflater.deflate(buffer));
    }
    deflater.end();
    return deflated.toByteArray();
  }

  private static void unpack(int[] pixels, byte[] row) {
    int at = 1;
    for (int pixel : pixels) {
      row[at++] = (byte) (pixel >> 16);
      row[at++] = (byte) (pixel >> 8);
      row[at++] = (byte) pixel;
    }
  }

  private static void addChunk(ByteArrayOutputStream png, String type, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
    chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
    CRC32 checksum = new CRC32();
    checksum.update(chunk.array(), 4, 4 + data.length);
    png.writeBytes(chunk.putInt((int) checksum.getValue()).array());
  }
}
